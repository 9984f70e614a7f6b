"""Intervals for elementwise steps: what the operands' intervals allow, widened by the step's own error."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product, starmap
from typing import Any

import numpy as np

from opconform.reference.disturbing import collapsed, disturbed_step
from opconform.reference.precision import computed_in
from opconform.reference.value import (
    EXTREME_STEP,
    INFINITE_INPUT,
    INFINITE_LITERAL,
    UNJUDGED,
    Flags,
    Mode,
    Value,
    add_flag,
    greatest,
    least,
    merged_flags,
    replaced,
)
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, SIGNED, Array

LARGEST = FLOAT_FORMATS["float64"].largest
# In units of `epsilon`, which makes it 2⁻¹³ in float32.
APPROXIMATE_RELATIVE = 1024
APPROXIMATE_ABSOLUTE = 4
APPROXIMATE_UNDERFLOW = 4


@dataclass(frozen=True)
class Accuracy:
    # The relative error allowed at the strict level, in units of `epsilon`; it may vary by element.
    relative: Any
    # Whether the approximate level allows more.
    transcendental: bool = False
    # Whether the function passes through zero, where approximations have an absolute error.
    crosses_zero: bool = False


ROUNDED = Accuracy(1)
QUOTIENT = Accuracy(2.5)
TRANSCENDENTAL = Accuracy(5, transcendental=True, crosses_zero=True)


def epsilon(dtype: str) -> float:
    """Twice the unit roundoff; doubled for float64, where the reference errs as much as the kernel."""
    return FLOAT_FORMATS[dtype].roundoff * (4 if dtype == "float64" else 2)


def underflow(mode: Mode, dtype: str) -> float:
    # An approximate exp is clamped at the end of float32's range or float64's, far below float16's.
    is_clamped = mode.approximate and dtype != "float16"
    return FLOAT_FORMATS[dtype].smallest_normal * (APPROXIMATE_UNDERFLOW if is_clamped else 1)


def wide_epsilon(dtype: str) -> float:
    """That of the dtype in which approximations are computed: float32, unless the data are float64."""
    return epsilon("float64" if dtype == "float64" else "float32")


def masked(data: Array, flags: Flags) -> Array:
    """Where a result is infinite because a literal of the formula is."""
    return np.asarray(False) if flags is None else np.isinf(data) & ((flags & INFINITE_LITERAL) != 0)


def settled(dtype: str, data: Array, low: Array, high: Array, flags: Flags) -> Value:
    """A floating Value from its widened interval, with overflow and NaN accounted for."""
    largest = FLOAT_FORMATS[dtype].largest
    if data.size == 0 or (
        least(low) >= -largest and greatest(high) <= largest and not math.isnan(least(data))
    ):
        return Value(dtype, data, low, high, flags)
    extreme = nan = np.isnan(data)
    maybe_nan = (np.isnan(low) != nan) | (np.isnan(high) != nan)
    falls, rises = low < -largest, high > largest
    leaves = falls | rises
    if np.count_nonzero(leaves):
        extreme, maybe_nan = nan | (leaves & ~masked(data, flags)), maybe_nan | (falls & rises)
        # An interval that leaves the dtype's range reaches infinity, but keeps its other end: a kernel may
        # overflow here, or carry on in a wider type.
        low, high = replaced(low, falls, -np.inf), replaced(high, rises, np.inf)
        above, below = low == np.inf, high == -np.inf
        if flags is not None:
            overflowed = ((flags & INFINITE_INPUT) == 0) & ~masked(data, flags)
            above, below = above & overflowed, below & overflowed
        low, high = replaced(low, above, LARGEST), replaced(high, below, -LARGEST)
    flags = add_flag(add_flag(flags, EXTREME_STEP, extreme), UNJUDGED, maybe_nan)
    # Ends that are one array would pass for an exact result.
    return Value(dtype, data, low, high.copy() if high is low else high, flags)


def widened(
    mode: Mode, dtype: str, data: Array, low: Array, high: Array, flags: Flags, accuracy: Accuracy
) -> Value:
    """The result of an inexact step whose exact results span `low` to `high`."""
    held = computed_in(mode, dtype)
    relative, tiny = accuracy.relative * epsilon(mode.rounded_to or held), underflow(mode, held)
    if mode.approximate and accuracy.transcendental:
        relative += APPROXIMATE_RELATIVE * wide_epsilon(dtype)
    absolute = APPROXIMATE_ABSOLUTE * epsilon(held) if mode.approximate and accuracy.crosses_zero else 0.0
    if mode.noise:
        # Within a primitive, operands may still have intervals.
        y = (
            Value(dtype, data, flags=flags)
            if low is high
            else collapsed(mode, Value(dtype, data, low, high, flags))
        )
        return disturbed_step(mode, y, relative, absolute, only_rounds=accuracy is ROUNDED)

    def margin(end: Array) -> Array:
        # Finite even at an infinite end, where inf - inf would be NaN.
        size = np.minimum(np.abs(end), LARGEST)
        error = size * relative
        # Ordinary results come near float16's smallest normal number, so only an underflow gets it.
        error += tiny * ~(size - error >= tiny) if held == "float16" else tiny
        return error

    below = margin(low)
    wider_low, wider_high = low - below, high + (below if low is high else margin(high))
    if absolute:
        wider_low, wider_high = wider_low - absolute, wider_high + absolute
    else:
        wider_low, wider_high = keeping_signs(low, high, wider_low, wider_high)
    y = settled(held, data, wider_low, wider_high, flags)
    y.dtype = dtype
    return y


def keeping_signs(low: Array, high: Array, wider_low: Array, wider_high: Array) -> tuple[Array, Array]:
    """Rounding never changes a sign, and a later sqrt or log relies on that."""
    # Mostly no interval reaches zero.
    if low.size and least(wider_low * wider_high) > 0:
        return wider_low, wider_high
    crossed_down = ~np.signbit(low) & (wider_low < 0.0)
    crossed_up = np.signbit(high) & (wider_high >= 0.0)
    return replaced(wider_low, crossed_down, 0.0), replaced(wider_high, crossed_up, -0.0)


def extremes(function: Callable[..., Array], *operands: Value) -> tuple[Array, Array, Array]:
    """A function's value, and its least and greatest over the corners of the operands' intervals.

    That is its whole range if it is monotonic in each operand.
    """
    centres, ends, exact = [], [], True
    for x in operands:
        centres.append(x.data)
        ends.append((x.low,) if x.low is x.high else (x.low, x.high))
        exact = exact and x.low is x.high
    data = np.asarray(function(*centres))
    if exact:
        return data, data, data
    first, second, *others = starmap(function, product(*ends))
    low, high = np.asarray(np.minimum(first, second)), np.asarray(np.maximum(first, second))
    for corner in others:
        np.minimum(low, corner, out=low)
        np.maximum(high, corner, out=high)
    return data, low, high


def monotonic(mode: Mode, function: Callable[..., Array], accuracy: Accuracy, *operands: Value) -> Value:
    """An inexact function that is monotonic in each operand."""
    return widened(mode, operands[0].dtype, *extremes(function, *operands), merged_flags(operands), accuracy)


def exactly(function: Callable[..., Array], *operands: Value, dtype: str | None = None) -> Value:
    """A function that adds no error and is monotonic in each operand, such as `floor` or `less`."""
    return Value(dtype or operands[0].dtype, *extremes(function, *operands), merged_flags(operands))


def integer_step(function: Callable[..., Array], *operands: Value) -> Value:
    """Integer arithmetic. Unsigned results wrap. Signed overflow or an inexact operand is unjudged."""
    dtype = operands[0].dtype
    data = np.asarray(function(*[operand.data for operand in operands]))
    flags = merged_flags(operands)
    if dtype in SIGNED:
        unwrapped = function(*[operand.data.astype(np.float64) for operand in operands])
        flags = add_flag(flags, UNJUDGED, ~(np.abs(unwrapped - data) < 2.0 ** (8 * data.itemsize - 1)))
    for operand in operands:
        if not operand.exact:
            flags = add_flag(flags, UNJUDGED, operand.low != operand.high)
    return Value(dtype, data, flags=flags)


def monotonic_integer_step(function: Callable[..., Array], *operands: Value) -> Value:
    """The same for a function that is monotonic in each operand, which passes their intervals on."""
    if all(x.exact for x in operands):
        return integer_step(function, *operands)
    y = integer_step(function, *[Value(x.dtype, x.data, flags=x.flags) for x in operands])
    _, low, high = extremes(function, *[in_float64(x) for x in operands])
    return integer_interval(y, low, high)


def in_float64(x: Value) -> Value:
    return Value("float64", *[part.astype(np.float64) for part in (x.data, x.low, x.high)])


def integer_interval(y: Value, low: Array, high: Array) -> Value:
    """`y` between ends that were computed in float64; unjudged where they may have wrapped or rounded."""
    first, last = INTEGER_RANGES[y.dtype]
    fits = (low >= max(first, -(2**52))) & (high <= min(last, 2**52))
    ends = [np.where(fits, np.asarray(end).astype(NUMPY_DTYPES[y.dtype]), y.data) for end in (low, high)]
    return Value(
        y.dtype, y.data, ends[0], ends[1], add_flag(y.flags, UNJUDGED, np.asarray(~fits & (low != high)))
    )


def straddles(x: Value, point: Any) -> Array:
    """Where an inexact operand may be at a point, such as a pole."""
    if x.low is x.high:
        return np.zeros(x.shape, bool)
    return (x.low <= point) & (point <= x.high) & (x.low < x.high)


def hull(data: Array, first: Value, second: Value) -> Value:
    """Anything from one value to the other."""
    low, high = np.minimum(first.low, second.low), np.maximum(first.high, second.high)
    flags = merged_flags((first, second))
    if first.floating:
        flags = add_flag(flags, UNJUDGED, np.isnan(first.data) != np.isnan(second.data))
    data = data if data.shape == low.shape else np.broadcast_to(data, low.shape)
    return Value(first.dtype, data, low, high, flags)
