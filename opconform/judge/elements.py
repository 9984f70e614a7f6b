"""Which elements of an answer are wrong, and which cannot be judged."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from opconform.reference.value import KINK, NAN_INPUT, SPECIAL, UNJUDGED, Value, replaced
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, Array, dtype_name

# A bound within this many smallest normal numbers only says that the result underflows.
UNDERFLOW_MARGIN = 16


class Misses(NamedTuple):
    """Masks of the judged elements that are outside the strict interval."""

    strict: Array
    # Those that the approximate level does not admit either, by verdict: `wrong_value` and `special`.
    ordinary: Array
    special: Array


def misses(got: Array, expected: Value, judged: Array, loose: Callable[[], Value]) -> Misses | None:
    """None if every judged element passes. Only otherwise is `loose` asked for the approximate level."""
    strict = outside(got, expected) & judged
    if not np.count_nonzero(strict):
        return None
    wider, wrong = loose(), strict
    if wider is not expected:
        wrong = strict & outside(got, wider)
        if wider.flags is not None:
            wrong &= ~wider.flagged(UNJUDGED)
    special = wrong & expected.flagged(SPECIAL)
    return Misses(strict, wrong ^ special, special)


def outside(got: Array, expected: Value, is_admitted: bool = False) -> Array:
    """Where `got` is not in the interval, unjudged elements included.

    `is_admitted` says that the interval's ends are already those that `admitted` gives.
    """
    floating = expected.floating
    got = got.astype(np.float64, copy=False) if floating else got
    inside = (got >= expected.low) & (got <= expected.high)
    # Nearly always, all are inside already.
    if floating and np.count_nonzero(inside) < inside.size:
        if not is_admitted:
            low, high = admitted(expected)
            inside = (got >= low) & (got <= high)
        inside = inside | (np.isnan(got) & np.isnan(expected.data))
    return np.asarray(~inside)


def admitted(expected: Value) -> tuple[Array, Array]:
    """The least and the greatest right answer."""
    low, high = expected.low, expected.high
    if low is high or not expected.floating or not np.count_nonzero(near := (low <= 0.0) & (high >= 0.0)):
        return low, high
    # The reference keeps an underflowed result on its side of zero; a kernel need not.
    near &= low < high
    tiny = FLOAT_FORMATS[expected.dtype].flushed_below
    return np.where(near & (low > -tiny), -tiny, low), replaced(high, near & (high < tiny), tiny)


def unjudged(expected: Value, given: Sequence[Array]) -> Array:
    """Elements with no right answer, or whose bound has swamped the result.

    A bound swamps a result when it is larger than the result, and is not small beside the case's other
    numbers either: a sum that cancels to nearly zero is still worth checking.
    """
    flagged, wide = expected.flagged(UNJUDGED), _wide(expected)
    if wide is None or not expected.floating:
        return flagged if wide is None else flagged | wide
    inputs = [size for array in given if dtype_name(array) in FLOATS and (size := _largest_finite(array))]
    scale = max(_largest_finite(expected.data), min(inputs, default=1.0))
    swamps = _room(expected) > 4 * math.sqrt(FLOAT_FORMATS[expected.dtype].roundoff) * scale
    return flagged | (wide & swamps & ~expected.flagged(KINK))


def doubtful(expected: Value) -> Array:
    """The elements that may be `unjudged`, depending on the case's other numbers."""
    flagged, wide = expected.flagged(UNJUDGED), _wide(expected)
    return flagged if wide is None else flagged | wide


def _wide(expected: Value) -> Array | None:
    """Where the bound is larger than the result. None stands for nowhere."""
    if expected.exact:
        return None
    if expected.dtype == "bool":
        return np.asarray(expected.low != expected.high)
    if not expected.floating:
        width = expected.high.astype(np.float64) - expected.low
        return np.asarray(width > 2 * np.maximum(np.abs(expected.data.astype(np.float64)), 1))
    # Only an interval with zero inside it can be wider than its result.
    if not np.count_nonzero((expected.low < 0.0) & (expected.high > 0.0)):
        return None
    least = UNDERFLOW_MARGIN * FLOAT_FORMATS[expected.dtype].smallest_normal
    wide = _room(expected) > np.maximum(np.abs(expected.data), least)
    return wide if np.count_nonzero(wide) else None


def _room(expected: Value) -> Array:
    """To the nearer end, so that an interval which is endless on one side still judges the other."""
    return np.minimum(expected.high - expected.data, expected.data - expected.low)


def may_be_refused(expected: Value) -> bool:
    """Whether an element has no right answer, so that raising an error is a fair response.

    For an integer that is division by zero or overflow. For a float it is a NaN that the formula makes, as
    softmax does of a row of -inf. A NaN that is only passed on is no ground, and nor is a wide bound.
    """
    undefined = expected.flagged(UNJUDGED)
    if expected.floating:
        undefined = undefined & np.isnan(expected.data) & ~expected.flagged(NAN_INPUT)
    return bool(undefined.any())


def _largest_finite(array: Array) -> float:
    sizes = np.abs(array if array.itemsize > 2 else array.astype(np.float32))
    return float(sizes.max(initial=0.0, where=np.isfinite(sizes)))
