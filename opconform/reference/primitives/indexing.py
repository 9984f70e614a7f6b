"""Ops that are steered by a tensor of indices."""

import numpy as np

from opconform.reference.limits import check_elements
from opconform.reference.registry import primitive
from opconform.reference.structure import depending_on, moved, summed
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Array


def _coordinates(indices: Value) -> tuple[Array, ...]:
    return tuple(np.moveaxis(indices.data, -1, 0))


@primitive
def take(mode: Mode, x: Value, indices: Value, axis: int) -> Value:
    before = (slice(None),) * (axis % len(x.shape))
    return depending_on(moved(lambda array: array[(*before, indices.data)], x), indices)


@primitive
def gather_nd(mode: Mode, x: Value, indices: Value) -> Value:
    return depending_on(moved(lambda array: array[_coordinates(indices)], x), indices)


@primitive
def scatter_nd(mode: Mode, x: Value, indices: Value, updates: Value) -> Value:
    def overwrite(array: Array, new: Array) -> Array:
        result = array.copy()
        result[_coordinates(indices)] = new
        return result

    return depending_on(moved(overwrite, x, updates), indices)


@primitive
def one_hot(mode: Mode, indices: Value, values: Value, depth: int, axis: int) -> Value:
    check_elements("the classes", depth)
    hot = np.moveaxis(np.equal.outer(indices.data % depth, np.arange(depth)), -1, axis)
    return depending_on(moved(lambda pair: np.where(hot, pair[1], pair[0]), values), indices, values)


@primitive
def segment_sum(mode: Mode, x: Value, segment_ids: Value, num_segments: int) -> Value:
    def add_up(array: Array) -> Array:
        totals = np.zeros((num_segments, *x.shape[1:]), array.dtype)
        np.add.at(totals, segment_ids.data, array)
        return totals

    return depending_on(summed(mode, add_up, x), segment_ids)
