"""Tensors for elementwise ops whose interesting values the general classes seldom reach."""

import math

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.tensors import checked_shape, tensor
from opconform.cases.seeded import MOST_LISTED
from opconform.spec.dtypes import (
    BITS,
    FLOAT_FORMATS,
    FLOATS,
    INTEGER_RANGES,
    LOW_BIT_DTYPES,
    NUMPY_DTYPES,
    Shape,
)
from opconform.spec.tensor import Tensor


@drawing
def filled(draw: Draw, shape: Shape, value: float) -> Tensor:
    """One value throughout, such as an exponent that has a fast path."""
    return Tensor(draw.dtype, np.full_like(tensor(draw, shape).data, value))


@drawing
def tensor_with(draw: Draw, shape: Shape, points: tuple[float, ...]) -> Tensor:
    """As `tensor`, but one floating case in four also has these points and their neighbours in the dtype."""
    x = tensor(draw, shape)
    if draw.pick(range(4)) or draw.dtype not in FLOAT_FORMATS:
        return x
    exact = np.array(points, np.float64).astype(NUMPY_DTYPES[draw.dtype])
    # The neighbours of zero are subnormal, which the class of edges covers.
    beside = [np.nextafter(exact, np.full_like(exact, end))[exact != 0] for end in (-math.inf, math.inf)]
    chosen = draw.filler.rng.choice(np.concatenate([exact, exact, *beside]), x.data.size)
    return Tensor(draw.dtype, draw.filler.sprinkle(x.data.ravel(), chosen, 0.3).reshape(shape))


@drawing
def tensor_fitting(draw: Draw, shape: Shape, dtype: str) -> Tensor:
    """As `tensor`, but within the range of an integer `dtype`, and often at the ties of a narrower float."""
    if dtype in FLOAT_FORMATS and draw.dtype in FLOATS:
        if dtype in LOW_BIT_DTYPES:
            return _near_roundings(draw, shape, dtype)
        if FLOAT_FORMATS[dtype].roundoff > FLOAT_FORMATS[draw.dtype].roundoff:
            return _with_ties(draw, shape, dtype)
    if dtype not in INTEGER_RANGES:
        return tensor(draw, shape)
    low, high = INTEGER_RANGES[dtype]
    largest = FLOAT_FORMATS[draw.dtype].largest if draw.dtype in FLOAT_FORMATS else math.inf
    return tensor(draw, shape, max(low, -largest), min(high, largest))


def _with_ties(draw: Draw, shape: Shape, dtype: str) -> Tensor:
    """Some elements are moved to halfway between two numbers of the dtype, and so keep their size."""
    x = tensor(draw, shape)
    if x.data.size > MOST_LISTED:
        return x
    flat = x.data.ravel()
    nearest = flat.astype(NUMPY_DTYPES[dtype])
    below = np.nextafter(nearest, np.zeros_like(nearest))
    ties = (nearest.astype(np.float64) + below.astype(np.float64)) / 2
    ties = np.where(np.isfinite(ties) & (ties != 0), ties.astype(flat.dtype), flat)
    return Tensor(draw.dtype, draw.filler.sprinkle(flat, ties, 0.3).reshape(shape))


def _near_roundings(draw: Draw, shape: Shape, dtype: str) -> Tensor:
    """Most cases have the dtype's numbers, the ties between them, and what is just past its range."""
    x = tensor(draw, shape)
    if draw.pick(range(4)) == 0 or x.data.size > MOST_LISTED:
        return x
    every = np.arange(1 << BITS[dtype], dtype=np.uint8).view(NUMPY_DTYPES[dtype]).astype(np.float64)
    numbers = np.unique(every[np.isfinite(every)])
    past = numbers[-1] + (numbers[-1] - numbers[-2]) * np.array([0.25, 0.5, 0.75, 1])
    ties = (numbers[1:] + numbers[:-1]) / 2
    points = np.concatenate(
        [numbers, ties, ties * 1.01, ties * 0.99, np.resize([*past, *-past], 2 * ties.size)]
    )
    chosen = draw.filler.rng.choice(points, x.data.size).astype(x.data.dtype)
    return Tensor(draw.dtype, draw.filler.sprinkle(x.data.ravel(), chosen, 0.7).reshape(shape))


@drawing
def left_padded(draw: Draw, shape: Shape) -> Tensor:
    """Floats whose first row starts with -inf for three quarters of its length, and the others for less."""
    values = draw.filler.fill("normal", draw.dtype, checked_shape(shape))
    if values.size and shape:
        rows, most = values.reshape(-1, shape[-1]), shape[-1] * 3 // 4
        padding = np.linspace(most, most // 8, len(rows)).astype(np.int64)
        rows[np.arange(shape[-1]) < padding[:, None]] = -math.inf
    return Tensor(draw.dtype, values.astype(NUMPY_DTYPES[draw.dtype]))
