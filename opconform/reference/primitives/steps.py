"""Functions that jump: rounding, signs, and division with a remainder."""

from collections.abc import Callable

import numpy as np

from opconform.reference.bounds import (
    QUOTIENT,
    ROUNDED,
    Accuracy,
    exactly,
    extremes,
    integer_step,
    monotonic,
    straddles,
)
from opconform.reference.registry import elementwise, primitive
from opconform.reference.value import DEQUANTISED, EXTREME_STEP, UNJUDGED, Mode, Value
from opconform.spec.dtypes import FLOAT_FORMATS, Array

# No error but that a subnormal result may flush to zero.
UNROUNDED = Accuracy(0)


def _whole(function: Callable[..., Array], x: Value) -> Value:
    return exactly(function, x) if x.floating else x


@elementwise
@primitive
def floor(mode: Mode, x: Value) -> Value:
    return _whole(np.floor, x)


@elementwise
@primitive
def ceil(mode: Mode, x: Value) -> Value:
    return _whole(np.ceil, x)


@elementwise
@primitive
def trunc(mode: Mode, x: Value) -> Value:
    return _whole(np.trunc, x)


def round_half_away(x: Array) -> Array:
    # Adding a half first would itself round, just below a half and among large odd numbers.
    whole = np.trunc(x)
    return np.where(np.abs(x - whole) >= 0.5, whole + np.sign(x), whole)


@elementwise
@primitive
def round_(mode: Mode, x: Value) -> Value:
    y = _whole(np.rint if mode.conventions["rounding"] == "half_even" else round_half_away, x)
    if not (mode.approximate and x.floating):
        return y
    # An exact tie is the convention's.
    requantised = x.flagged(DEQUANTISED) & ~((x.low == x.high) & (np.abs(x.data) % 1 == 0.5))
    if not np.count_nonzero(requantised):
        return y
    return Value(y.dtype, y.data, *rounded_twice(x, y, requantised), y.flags)


def rounded_twice(real: Value, nearest: Value, where: Array) -> tuple[Array, Array]:
    """The ends of `nearest`, widened to the whole numbers within one step of `real`.

    Integer kernels requantise with a fixed-point scale, and round twice, by at most half a step each time.
    """
    low = np.maximum(np.ceil(real.low - 1), nearest.data - 1)
    high = np.minimum(np.floor(real.high + 1), nearest.data + 1)
    return (
        np.where(where, np.minimum(nearest.low, low), nearest.low),
        np.where(where, np.maximum(nearest.high, high), nearest.high),
    )


@elementwise
@primitive
def sign(mode: Mode, x: Value) -> Value:
    return exactly(np.sign, x)


@elementwise
@primitive
def floor_divide(mode: Mode, a: Value, b: Value) -> Value:
    if not a.floating:
        return integer_step(np.floor_divide, a, b).with_flag(UNJUDGED, b.data == 0)
    quotient = monotonic(mode, np.divide, QUOTIENT, a, b)
    y = exactly(np.floor, quotient)
    # A small whole quotient needs no rounding, so 6 // 3 may not be 1.
    certain = (a.low == a.high) & (b.low == b.high) & (quotient.high - quotient.low < 1)
    certain = certain & (np.fmod(a.data, b.data) == 0)
    y = Value(y.dtype, y.data, np.where(certain, y.data, y.low), np.where(certain, y.data, y.high), y.flags)
    # With an infinite operand, the array API allows both Python's answer and floor(a / b).
    infinite = np.isinf(a.data) | np.isinf(b.data)
    return y.with_flag(UNJUDGED, infinite | straddles(b, 0) | (straddles(a, 0) & (b.data == 0)))


def _left_over(
    mode: Mode,
    function: Callable[..., Array],
    whole: Callable[..., Array],
    accuracy: Accuracy,
    a: Value,
    b: Value,
) -> Value:
    """What remains of `a` once the quotient is made `whole`. It is linear until that jumps."""
    if not a.floating:
        return integer_step(function, a, b).with_flag(UNJUDGED, b.data == 0)
    quotient, least, most = extremes(np.divide, a, b)
    y = monotonic(mode, function, accuracy, a, b)
    y = y.with_flag(EXTREME_STEP, np.abs(quotient) > FLOAT_FORMATS[a.dtype].largest)
    # One step outward, since the reference's own quotient is rounded.
    jumps = whole(np.nextafter(least, -np.inf)) != whole(np.nextafter(most, np.inf))
    return y.with_flag(UNJUDGED, (((a.low < a.high) | (b.low < b.high)) & jumps) | straddles(b, 0))


@elementwise
@primitive
def remainder(mode: Mode, a: Value, b: Value) -> Value:
    # Moving fmod's result to the divisor's side takes an addition.
    return _left_over(mode, np.remainder, np.floor, ROUNDED, a, b)


@elementwise
@primitive
def fmod(mode: Mode, a: Value, b: Value) -> Value:
    return _left_over(mode, np.fmod, np.trunc, UNROUNDED, a, b)
