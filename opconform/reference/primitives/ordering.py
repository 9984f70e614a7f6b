"""Ops that order the elements along an axis. No standard gives NaN a place, so its lane is unjudged."""

from typing import Literal

import numpy as np

from opconform.reference.flushed_ties import with_flushed_ties
from opconform.reference.primitives.reductions import reducing
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import depending_on, gathered_flags, moved
from opconform.reference.value import KINK, UNJUDGED, Flags, Mode, Value, add_flag, merged_flags
from opconform.spec.dtypes import Array


@primitive
def sort(mode: Mode, x: Value, axis: int, descending: bool) -> Value:
    def in_order(array: Array) -> Array:
        return np.flip(np.sort(array, axis), axis) if descending else np.sort(array, axis)

    # Each order statistic is monotonic in every element.
    low, high = (None, None) if x.exact else (in_order(x.low), in_order(x.high))
    y = Value(x.dtype, in_order(x.data), low, high, _lane_flags(x, axis))
    return with_flushed_ties(y, reducing(np.maximum, (axis,), keepdims=True), x)


@primitive
def top_k(mode: Mode, x: Value, k: int, axis: int, largest: bool) -> tuple[Value, Value]:
    values, indices = sort(mode, x, axis, largest), _ranking(x, axis, largest, mode.conventions["tie_index"])
    return _taken(values, np.arange(k), axis), _taken(indices, np.arange(k), axis)


@primitive
def argsort(mode: Mode, x: Value, axis: int, descending: bool) -> Value:
    return _ranking(x, axis, descending, mode.conventions["tie_index"])


@primitive
def argmax(mode: Mode, x: Value, axis: int, keepdims: bool, select_last_index: bool | None = None) -> Value:
    return _taken(_ranking(x, axis, True, _tie_index(mode, select_last_index)), [0] if keepdims else 0, axis)


@primitive
def argmin(mode: Mode, x: Value, axis: int, keepdims: bool, select_last_index: bool | None = None) -> Value:
    return _taken(_ranking(x, axis, False, _tie_index(mode, select_last_index)), [0] if keepdims else 0, axis)


def _tie_index(mode: Mode, select_last_index: bool | None) -> str:
    if select_last_index is None:
        return mode.conventions["tie_index"]
    return "last" if select_last_index else "first"


@primitive
def searchsorted(mode: Mode, x1: Value, x2: Value, side: Literal["left", "right"]) -> Value:
    def place(boundaries: Array, sought: Array) -> Array:
        return np.asarray(np.searchsorted(np.sort(boundaries), sought, side), np.int64)

    flags = add_flag(x2.flags, UNJUDGED, np.isnan(x2.data))
    if x1.exact and x2.exact:
        return depending_on(Value("int64", place(x1.data, x2.data), flags=flags), x1)
    least, most = place(x1.high, x2.low), place(x1.low, x2.high)
    return depending_on(Value("int64", place(x1.data, x2.data), least, most, flags), x1)


@helper
def unsort(mode: Mode, ranked: Value, x: Value, axis: int, descending: bool) -> Value:
    """Send each element of `ranked` to where the element of that rank is in `x`, and 0 to the ranks left.

    Tied elements of `x` may each get anything between the least and the greatest that their ranks hold.
    """
    order = _ranking(x, axis, descending, "first")
    widths = [(0, size - given) for size, given in zip(x.shape, ranked.shape, strict=True)]
    padded = moved(lambda array: np.pad(array, widths), ranked)
    in_order = np.take_along_axis(x.data, order.data, axis)
    low = _over_ties(np.minimum, padded.low, in_order, axis)
    high = _over_ties(np.maximum, padded.high, in_order, axis)
    flags = add_flag(merged_flags((padded, order)), KINK, (low != padded.low) | (high != padded.high))
    ranks = np.argsort(order.data, axis)
    return moved(
        lambda array: np.take_along_axis(array, ranks, axis), Value(x.dtype, padded.data, low, high, flags)
    )


def _taken(x: Value, indices: Array | list[int] | int, axis: int) -> Value:
    return moved(lambda array: array.take(indices, axis), x)


def _lane_flags(x: Value, axis: int) -> Flags:
    flags = gathered_flags(reducing(np.add, (axis,), keepdims=True), x)
    return add_flag(flags, UNJUDGED, np.asarray(np.isnan(x.data).any(axis, keepdims=True)))


def _ranking(x: Value, axis: int, descending: bool, tie_index: str) -> Value:
    """The indices that sort `x`. Of tied elements, the first or the last comes first."""
    # Reversing an ascending order reverses its ties too; negating instead would overflow an integer.
    if descending == (tie_index == "first"):
        order = x.shape[axis] - 1 - np.argsort(np.flip(x.data, axis), axis, kind="stable")
    else:
        order = np.argsort(x.data, axis, kind="stable")
    flags = add_flag(_lane_flags(x, axis), UNJUDGED, _may_move(x, order, axis))
    ascending = Value("int64", order.astype(np.int64), flags=flags)
    return moved(lambda array: np.flip(array, axis), ascending) if descending else ascending


def _may_move(x: Value, ascending: Array, axis: int) -> Array:
    """The ranks whose element may swap with another: their intervals meet, and not as an exact tie."""
    # A library may put -0 before 0.
    blurred = (x.low != x.high) | ((x.data == 0) & np.signbit(x.data))
    if not np.count_nonzero(blurred):
        return blurred
    low, high, blurred = (
        np.take_along_axis(array, ascending, axis).swapaxes(axis, 0) for array in (x.low, x.high, blurred)
    )

    def meets_any(among: Array) -> Array:
        highest_so_far = np.fmax.accumulate(np.where(among, high, np.nan))
        lowest_to_come = np.fmin.accumulate(np.where(among, low, np.nan)[::-1])[::-1]
        meets = np.zeros(among.shape, bool)
        meets[1:] = highest_so_far[:-1] >= low[1:]
        meets[:-1] |= lowest_to_come[1:] <= high[:-1]
        return meets

    return np.where(blurred, meets_any(np.ones_like(blurred)), meets_any(blurred)).swapaxes(axis, 0)


def _over_ties(combine: np.ufunc, array: Array, in_order: Array, axis: int) -> Array:
    """Each element of `array`, combined with the others in its run of equal elements of `in_order`."""
    keys = in_order.swapaxes(axis, -1)
    starts = np.ones(keys.shape, bool)
    starts[..., 1:] = keys[..., 1:] != keys[..., :-1]
    by_run = combine.reduceat(array.swapaxes(axis, -1).ravel(), np.flatnonzero(starts))
    return by_run[np.cumsum(starts) - 1].reshape(keys.shape).swapaxes(axis, -1)
