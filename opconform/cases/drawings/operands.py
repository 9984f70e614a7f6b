"""Tensors for elementwise ops whose interesting values the general classes seldom reach."""

import math

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.tensors import tensor
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, INTEGER_RANGES, NUMPY_DTYPES, Shape
from opconform.spec.tensor import Tensor


@drawing
def filled(draw: Draw, shape: Shape, value: float) -> Tensor:
    """One value throughout, such as an exponent that has a fast path."""
    return Tensor(draw.dtype, np.full_like(tensor(draw, shape).data, value))


@drawing
def tensor_with(draw: Draw, shape: Shape, points: tuple[float, ...]) -> Tensor:
    """As `tensor`, but one floating case in four also has these points and their neighbours in the dtype."""
    x = tensor(draw, shape)
    if draw.pick(range(4)) or draw.dtype not in FLOATS:
        return x
    exact = np.array(points, np.float64).astype(NUMPY_DTYPES[draw.dtype])
    # The neighbours of zero are subnormal, which the class of edges covers.
    beside = [np.nextafter(exact, np.full_like(exact, end))[exact != 0] for end in (-math.inf, math.inf)]
    chosen = draw.filler.rng.choice(np.concatenate([exact, exact, *beside]), x.data.size)
    return Tensor(draw.dtype, draw.filler.sprinkle(x.data.ravel(), chosen, 0.3).reshape(shape))


@drawing
def tensor_fitting(draw: Draw, shape: Shape, dtype: str) -> Tensor:
    """As `tensor`, but within the range of `dtype` if that is an integer one."""
    if dtype not in INTEGER_RANGES:
        return tensor(draw, shape)
    low, high = INTEGER_RANGES[dtype]
    largest = FLOAT_FORMATS[draw.dtype].largest if draw.dtype in FLOATS else math.inf
    return tensor(draw, shape, max(low, -largest), min(high, largest))
