"""Tensors of indices."""

import math

import numpy as np

from opconform.cases.chooser import NoSuchChoiceError
from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.shapes import LARGE_ELEMENTS, MAX_RANK, any_length
from opconform.cases.drawings.tensors import checked_shape, integers
from opconform.spec.dtypes import Shape
from opconform.spec.functions import with_item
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
def any_element_shape(draw: Draw, shape: Shape, axis: int, longer: bool = True) -> Shape:
    """That of indices which name single elements along an axis. The other dims are sometimes shorter."""
    size, random = shape[axis], draw.random
    is_cut = draw.pick((False, False, True)) and not draw.plain
    sizes = [random.randint(max(each - 2, min(each, 1)), each) if is_cut else each for each in shape]
    lengths = (size, size, min(size, 1 + draw.plain), random.randint(min(size, 1 + draw.plain), size))
    sizes[axis] = draw.pick((*lengths, size + 3 if longer and size else size))
    return tuple(sizes)


@drawing
def distinct_indices(draw: Draw, shape: Shape, size: int, axis: int) -> Tensor:
    """As `any_indices`, but no lane along the axis names a place twice."""
    if shape[axis] > size:
        raise NoSuchChoiceError
    order = draw.filler.rng.random(checked_shape(with_item(shape, axis, size))).argsort(axis)
    return _from_either_end(draw, order.take(range(shape[axis]), axis), size)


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
