"""Tensors whose long products stay in range, where they have a right answer."""

import math

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.tensors import tensor
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, Array, Shape
from opconform.spec.tensor import Tensor

# The share of the dtype's exponents that a product may use; the rest is for the gradient's cotangent.
RANGE_SHARE = 0.8


@drawing
def factors(draw: Draw, shape: Shape, axes: tuple[int, ...]) -> Tensor:
    """As `tensor`, but in most cases brought towards 1 until no product over `axes` can leave the range."""
    x = tensor(draw, shape)
    if draw.pick(range(8)) == 0 or draw.values == "edge":
        return x
    tamed = _floats(x, axes) if x.dtype in FLOAT_FORMATS else _integers(draw, x, axes)
    return Tensor(x.dtype, np.asarray(tamed).astype(NUMPY_DTYPES[x.dtype]))


def _exponents(x: Tensor) -> Array:
    sizes = np.abs(x.data.astype(np.float64))
    return np.abs(np.log2(np.where((sizes > 0) & (sizes < np.inf), sizes, 1.0)))


def _floats(x: Tensor, axes: tuple[int, ...]) -> Array:
    room = -RANGE_SHARE * math.log2(FLOAT_FORMATS[x.dtype].smallest_normal)
    power = room / np.maximum(_exponents(x).sum(axes, keepdims=True), room)
    data = x.data.astype(np.float64)
    return np.asarray(np.copysign(np.abs(data) ** power, data))


def _integers(draw: Draw, x: Tensor, axes: tuple[int, ...]) -> Array:
    """Elements give way to their signs, in a random order, until the product of the rest fits."""
    room, exponents = math.log2(INTEGER_RANGES[x.dtype][1]) - 0.01, _exponents(x)
    turns, share = draw.filler.rng.random(x.shape), np.ones(x.shape)
    while (too_large := (exponents * (turns < share)).sum(axes, keepdims=True) > room).any():
        share = np.where(too_large, share * 0.7, share)
    return np.where(turns < share, x.data, np.sign(x.data))
