"""Tensors of indices."""

import math

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.shapes import LARGE_ELEMENTS, MAX_RANK, any_length
from opconform.cases.drawings.tensors import integers
from opconform.spec.dtypes import Shape
from opconform.spec.tensor import Tensor

MANY_INDICES = 600


@drawing
def any_index_shape(draw: Draw, selected: Shape, most: int = MANY_INDICES) -> Shape:
    """How to arrange up to `most` indices, each of which selects a slice of the shape `selected`."""
    rank = min(draw.pick((0, 1, 1, 1, 2, 2, 3)), MAX_RANK - len(selected))
    room = min(most, max(LARGE_ELEMENTS // max(math.prod(selected), 1), 1) + 1)
    many = draw.pick(range(12)) == 0 and not draw.plain
    longest = max(any_length(draw, least=0), MANY_INDICES * many)
    sizes = [longest, *(draw.random.randint(1 + draw.plain, 3) for _ in range(2))][:rank]
    for axis, size in enumerate(sizes):
        sizes[axis] = min(size, room)
        room //= max(sizes[axis], 1)
    return tuple(draw.random.sample(sizes, rank))


@drawing
def any_indices(draw: Draw, shape: Shape, size: int) -> Tensor:
    """Indices into an axis of this size. They repeat, and in some cases count from the end."""
    return _from_either_end(draw, integers(draw, shape, 0, size - 1).data, size)


@drawing
def any_coordinates(draw: Draw, shape: Shape, sizes: Shape, distinct: bool = False) -> Tensor:
    """As `any_indices`, with one more axis that holds an index for each of `sizes`."""
    places = integers(draw, shape, 0, math.prod(sizes) - 1, distinct).data
    columns = np.unravel_index(places.ravel(), [max(size, 1) for size in sizes])
    return _from_either_end(draw, np.stack(columns, -1).reshape((*shape, len(sizes))), sizes)


def _from_either_end(draw: Draw, indices: np.ndarray, sizes: int | Shape) -> Tensor:
    negative_share = 0.0 if draw.plain else draw.pick((0.0, 0.0, 0.0, 0.5))
    negative = draw.filler.rng.random(indices.shape) < negative_share
    return Tensor(draw.dtype, np.where(negative, indices - np.array(sizes), indices).astype(draw.dtype))
