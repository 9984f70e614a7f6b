"""Writing into a cache of keys or values."""

import numpy as np

from opconform.reference.registry import helper, primitive
from opconform.reference.structure import moved
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Array, Shape


def _slots(room: int, write_indices: Value | None, shape: Shape, axis: int) -> Array:
    """For each element of an update of this shape, its place along the axis of the cache."""
    starts = 0 if write_indices is None else (write_indices.data % room).reshape(-1, *(1,) * (len(shape) - 1))
    return np.broadcast_to((starts + np.indices(shape, sparse=True)[axis]) % room, shape)


@primitive
def kv_cache_update(
    _: Mode,
    past_cache: Value,
    update: Value,
    axis: int,
    mode: str = "linear",
    write_indices: Value | None = None,
) -> Value:
    """A valid linear update never reaches the end, so both modes may wrap."""
    slots = _slots(past_cache.shape[axis], write_indices, update.shape, axis)

    def overwrite(cache: Array, new: Array) -> Array:
        result = cache.copy()
        np.put_along_axis(result, slots, new, axis)
        return result

    return moved(overwrite, past_cache, update)


@helper
def kv_cache_slots(mode: Mode, cache: Value, write_indices: Value | None, shape: Shape, axis: int) -> Value:
    """The part of a cache that an update of this shape overwrites."""
    slots = _slots(cache.shape[axis], write_indices, shape, axis)
    return moved(lambda array: np.take_along_axis(array, slots, axis), cache)
