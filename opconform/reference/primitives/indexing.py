"""Ops that are steered by a tensor of indices."""

import numpy as np

from opconform.reference.limits import check_elements
from opconform.reference.literals import typed
from opconform.reference.primitives.arithmetic import divide
from opconform.reference.primitives.long_products import multiplied
from opconform.reference.registry import primitive
from opconform.reference.structure import ArrayFunction, depending_on, moved, selected, summed
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Array
from opconform.spec.functions import with_item


def _coordinates(indices: Value, batch_dims: int = 0) -> tuple[Array, ...]:
    """For indexing by NumPy. Each batch takes from its own part of the tensor."""
    batches = np.indices(indices.shape[:-1], sparse=True)[:batch_dims]
    return (*batches, *np.moveaxis(indices.data, -1, 0))


def _coordinates_along(indices: Value, axis: int) -> tuple[Array, ...]:
    """Each element's own coordinates, but for its index in place of the one on this axis."""
    return with_item(np.indices(indices.shape, sparse=True), axis, indices.data)


@primitive
def take(mode: Mode, x: Value, indices: Value, axis: int) -> Value:
    before = (slice(None),) * (axis % len(x.shape))
    return depending_on(moved(lambda array: array[(*before, indices.data)], x), indices)


@primitive
def gather_nd(mode: Mode, x: Value, indices: Value, batch_dims: int = 0) -> Value:
    return depending_on(moved(lambda array: array[_coordinates(indices, batch_dims)], x), indices)


@primitive
def gather_elements(mode: Mode, x: Value, indices: Value, axis: int) -> Value:
    return depending_on(moved(lambda array: array[_coordinates_along(indices, axis)], x), indices)


@primitive
def scatter_nd(mode: Mode, x: Value, indices: Value, updates: Value, reduction: str = "none") -> Value:
    return depending_on(_scattered(mode, x, _coordinates(indices), updates, reduction), indices)


@primitive
def scatter_elements(
    mode: Mode, x: Value, indices: Value, updates: Value, axis: int, reduction: str = "none"
) -> Value:
    return depending_on(_scattered(mode, x, _coordinates_along(indices, axis), updates, reduction), indices)


def _scattered(mode: Mode, x: Value, coordinates: tuple[Array, ...], updates: Value, reduction: str) -> Value:
    count = x.data.size
    places = np.arange(count).reshape(x.shape)[coordinates].ravel()
    # One vector of all the terms: the elements of x, and then the updates.
    terms = moved(lambda old, new: np.concatenate([old.ravel(), new.ravel()]), x, updates)

    def overwrite(array: Array) -> Array:
        result = array[:count].copy()
        result[places] = array[count:]
        return result.reshape(x.shape)

    def combining(combine: np.ufunc) -> ArrayFunction:
        def combined(array: Array) -> Array:
            result = array[:count].copy()
            combine.at(result, places, array[count:])
            return result.reshape(x.shape)

        return combined

    add_up = combining(np.add)
    if reduction == "none":
        return moved(overwrite, terms)
    if reduction in ("max", "min"):
        return selected(combining(np.maximum if reduction == "max" else np.minimum), add_up, terms)
    counts = add_up(np.ones(terms.shape, np.int64))
    if reduction == "add":
        reduced = summed(mode, add_up, terms)
    elif reduction == "mean":
        reduced = _mean(mode, add_up, terms, counts)
    else:
        reduced = multiplied(mode, combining(np.multiply), add_up, terms)
    # An element that no index names is only copied.
    return moved(lambda new, old: np.where(counts > 1, new, old), reduced, x)


def _mean(mode: Mode, add_up: ArrayFunction, terms: Value, counts: Array) -> Value:
    if terms.floating:
        return divide(mode, summed(mode, add_up, terms), typed(counts, terms.dtype))
    # In Python's integers, since the mean fits the dtype even where the sum does not.
    return selected(lambda array: (add_up(array.astype(object)) // counts).astype(array.dtype), add_up, terms)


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


@primitive
def reverse_sequence(mode: Mode, x: Value, sequence_lens: Value, batch_axis: int, time_axis: int) -> Value:
    grid = np.indices(x.shape, sparse=True)
    time, length = grid[time_axis], sequence_lens.data[grid[batch_axis]]
    sources = with_item(grid, time_axis, np.where(time < length, length - 1 - time, time))
    return depending_on(moved(lambda array: array[sources], x), sequence_lens)
