"""Ops whose outputs are as long as the data makes them. Each refuses data that leaves this in doubt."""

import numpy as np

from opconform.reference.registry import primitive
from opconform.reference.structure import depending_on, moved
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.spec.dtypes import Array
from opconform.spec.open_dims import UncertainSizeError


def _is_not_zero(op: str, x: Value) -> Array:
    may_be_either = (x.low != x.high) & (x.low <= 0) & (x.high >= 0)
    if may_be_either.any() or x.flagged(UNJUDGED).any():
        raise UncertainSizeError(op, "an element may or may not be zero, as a subnormal number may")
    return x.data != 0


def _indices(array: Array) -> Value:
    return Value("int64", array.astype(np.int64))


@primitive
def nonzero(mode: Mode, x: Value) -> Value:
    return depending_on(_indices(np.argwhere(_is_not_zero("nonzero", x)).T), x)


@primitive
def compress(mode: Mode, x: Value, condition: Value, axis: int | None = None) -> Value:
    kept = np.flatnonzero(_is_not_zero("compress", condition))
    return depending_on(moved(lambda array: array.take(kept, axis), x), condition)


def _slice_keys(array: Array, axis: int) -> Array:
    """One for each slice along the axis, ordered as the slices are.

    NumPy's own `axis` makes a record with a field for each element, which is slow for large slices.
    """
    if array.ndim == 1:
        return array
    if not array.size:
        return np.zeros(array.shape[axis])
    ranks = np.unique(np.moveaxis(array, axis, 0).ravel(), return_inverse=True)[1]
    # Big-endian numbers sort as their bytes do.
    return ranks.astype(">u4").view(f"V{4 * array.size // array.shape[axis]}")


@primitive
def unique(mode: Mode, x: Value, sorted: bool, axis: int | None = None) -> tuple[Value, Value, Value, Value]:
    if np.isnan(x.data).any():
        raise UncertainSizeError("unique", "libraries differ on whether one NaN equals another")
    if (x.low != x.high).any() or x.flagged(UNJUDGED).any():
        raise UncertainSizeError("unique", "an element is inexact or subnormal, and so may equal another")
    if axis is None:
        x, axis = moved(np.ravel, x), 0
    _, first, inverse, counts = np.unique(_slice_keys(x.data, axis), True, True, True)
    order = np.arange(first.size) if sorted else np.argsort(first)
    y = moved(lambda array: array.take(first[order], axis), x)
    places = (first[order], np.argsort(order)[inverse.ravel()], counts[order])
    indices, inverse_indices, occurrences = (depending_on(_indices(each), x) for each in places)
    return depending_on(y, x), indices, inverse_indices, occurrences
