"""The values of tensors whose shapes are given, and so may be far larger than a drawn one."""

import math

import numpy as np

from opconform.cases.drawing import USUAL, Draw
from opconform.cases.series.contents import SeededContents
from opconform.cases.series.steered import Steering
from opconform.spec.dtypes import Shape
from opconform.spec.tensor import Tensor

# A larger tensor is pieced together from this many drawn values, since drawing each would take seconds.
POOL = 999_983
# The pieces are of this prime length, so that they line up with no row.
PIECE = 65_521


class ClassContents(Steering):
    """Values of one class."""

    def __init__(self, values: str) -> None:
        super().__init__()
        self.values = values

    def tensor(self, draw: Draw, shape: Shape, low: float | None = None, high: float | None = None) -> Tensor:
        drawn: Tensor = USUAL["tensor"](draw, _at_most_a_pool(shape), low, high)
        return _spread(draw, drawn, shape)

    def integers(
        self, draw: Draw, shape: Shape, low: int, high: int, distinct: bool = False, ascending: bool = False
    ) -> Tensor:
        drawn_shape = shape if distinct or ascending else _at_most_a_pool(shape)
        return _spread(draw, USUAL["integers"](draw, drawn_shape, low, high, distinct, ascending), shape)


class AnySeededContents(SeededContents):
    """Values that a seed stands for, in a tensor of any size."""

    def _checked(self, shape: Shape) -> Shape:
        return shape


def _at_most_a_pool(shape: Shape) -> Shape:
    """An empty tensor needs no values, however long its other dims are."""
    return shape if math.prod(filter(None, shape)) <= POOL else (min(math.prod(shape), POOL),)


def _spread(draw: Draw, pool: Tensor, shape: Shape) -> Tensor:
    if pool.shape == shape:
        return pool
    flat = np.empty(math.prod(shape), pool.data.dtype)
    # The pool comes first and whole, so that its rare values are all there.
    flat[:POOL] = pool.data
    for start in range(POOL, flat.size, PIECE):
        piece, source = flat[start : start + PIECE], draw.filler.rng.integers(POOL - PIECE)
        piece[:] = pool.data[source : source + piece.size]
    return Tensor(pool.dtype, flat.reshape(shape))
