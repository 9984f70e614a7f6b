"""Intervals for steps that move or sum elements, each described by what it does to a plain array."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from opconform.reference.bounds import in_float64, integer_interval, underflow
from opconform.reference.disturbing import collapsed, dequantised, disturbed_sum
from opconform.reference.flushed_ties import with_flushed_ties
from opconform.reference.precision import accumulated_in, as_factor, computed_in
from opconform.reference.samples import terms_cancel
from opconform.reference.summation import Terms, floating_sum
from opconform.reference.value import (
    ALL_FLAGS,
    EXTREME_STEP,
    UNJUDGED,
    Flags,
    Mode,
    Value,
    add_flag,
    greatest,
    replaced,
)
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, SIGNED, Array

ArrayFunction = Callable[..., Any]


def moved(move: ArrayFunction, *operands: Value) -> Value:
    """A step that only copies elements. `move` must work for any dtype, and fill gaps with zeros."""
    data = move(*[operand.data for operand in operands])
    low = high = flags = numbers = None
    for operand in operands:
        if numbers is None and operand.numbers_in_scan is not None:
            numbers = np.asarray(move(*map(_numbers_in_scan, operands)))
        if low is None and operand.low is not operand.high:
            low, high = move(*[o.low for o in operands]), move(*[o.high for o in operands])
        if flags is None and operand.flags is not None:
            flags = np.asarray(
                move(*[np.zeros(o.shape, np.uint8) if o.flags is None else o.flags for o in operands])
            )
    y = Value(operands[0].dtype, data, low, high, flags)
    y.numbers_in_scan = numbers
    return y


def _numbers_in_scan(x: Value) -> Array:
    return np.zeros(x.shape, np.int64) if x.numbers_in_scan is None else x.numbers_in_scan


def rearranged(move: ArrayFunction, x: Value) -> Value:
    """The same for a step after which no sum meets an element twice, so that drawn terms stay independent."""
    return moved(move, x).sampled_as(x)


def gathered_flags(add_up: ArrayFunction, x: Value) -> Flags:
    """The flags of each result, given a sum (or a maximum) over the elements that it depends on."""
    if x.flags is None:
        return None
    flags, present = None, int(np.bitwise_or.reduce(x.flags, None))
    for flag in ALL_FLAGS:
        if present & int(flag):
            flags = add_flag(flags, flag, np.asarray(add_up(x.flagged(flag).astype(np.float64)) > 0.0))
    return flags


def depending_on(result: Value, *operands: Value) -> Value:
    """Any element of the result may rest on any of theirs, as it does on indices that a formula computed."""
    for operand in operands:
        if (flags := gathered_flags(np.sum, operand)) is not None:
            result = result.with_flag(np.uint8(flags), np.asarray(True))
        if not (operand.floating or operand.exact):
            result = result.with_flag(UNJUDGED, np.asarray((operand.low != operand.high).any()))
    return result


def selected(select: ArrayFunction, add_up: ArrayFunction, x: Value) -> Value:
    """A step that picks one of several elements by size, as a maximum does. `add_up` sums the candidates."""
    low, high = (None, None) if x.exact else (select(x.low), select(x.high))
    y = Value(x.dtype, select(x.data), low, high, gathered_flags(add_up, x))
    return with_flushed_ties(y, select, x)


def summed(mode: Mode, add_up: ArrayFunction, x: Value) -> Value:
    """A step that adds elements, in any order. `add_up` must work for float64 and integers."""
    if mode.noise and x.floating:
        x = collapsed(mode, x)
        y = Value(x.dtype, add_up(x.data), flags=dequantised(x))
        return disturbed_sum(mode, y, add_up(np.ones(x.shape)), lambda: add_up(np.square(x.data)))
    flags = gathered_flags(add_up, x)
    if not x.floating:
        y = _integer_sum(add_up(x.data), add_up(np.abs(x.data.astype(np.float64))), x.dtype, flags)
        return y if x.exact else integer_interval(y, add_up(x.low * 1.0), add_up(x.high * 1.0))
    if mode.sums_met is not None:
        mode.sums_met.add("sum")
    data = np.asarray(add_up(x.data))
    low, high = (data, data) if x.exact else (add_up(x.low), add_up(x.high))
    sizes = _finite_sizes(x)
    if x.factors:
        factors = [np.abs(1 / factor if inverted else factor) for factor, inverted in x.factors]
        factors = [replaced(factor, ~np.isfinite(factor), 0.0) for factor in factors]
        flags = _unless_scaled_late(mode, x.dtype, lambda *parts: add_up(math.prod(parts)), flags, *factors)
    count = add_up(np.sign(sizes))
    if mode.averaging and mode.accumulator in ("float32", "tf32"):
        # Welford's method rounds the running mean at a term of zero too.
        count = np.sign(count) * (sizes.size // max(data.size, 1))
    terms = Terms(
        count,
        add_up(sizes),
        mode.outermost and _whole(x, sizes),
        lambda: add_up(np.square(sizes)),
        lambda: terms_cancel(x.sample),
    )
    y = floating_sum(mode, x.dtype, data, low, high, terms, flags)
    if not np.count_nonzero(y.low <= 0.0) or (x.exact and mode.outermost):
        return y
    # Terms that cannot be negative sum to no less than their mean, which a later log or quotient relies on.
    floor = np.fmax(
        np.fmin(low / np.maximum(terms.nonzero, 1) / 2 - underflow(mode, computed_in(mode, x.dtype)), y.high),
        0.0,
    )
    floor = np.where(np.isfinite(floor), floor, 0.0)
    low = np.where(add_up((x.low < 0).astype(np.float64)) > 0, y.low, np.maximum(y.low, floor))
    return Value(y.dtype, y.data, low, y.high, y.flags)


def contracted(mode: Mode, multiply_add: ArrayFunction, a: Value, b: Value, extra_error: Any = 0.0) -> Value:
    """A step that adds products of an element of `a` and one of `b`, as matmul and convolution do."""
    if mode.noise and a.floating:
        return _disturbed_products(mode, multiply_add, collapsed(mode, a), collapsed(mode, b), extra_error)
    computed = not (mode.outermost or (a.exact and b.exact))
    a, b = as_factor(mode, a), as_factor(mode, b)
    from_operands = (
        gathered_flags(lambda present: multiply_add(present, np.ones(b.shape)), a),
        gathered_flags(lambda present: multiply_add(np.ones(a.shape), present), b),
    )
    present = [flags for flags in from_operands if flags is not None]
    flags = np.asarray(reduce(np.bitwise_or, present)) if present else None
    if not a.floating:
        return _integer_products(multiply_add, a, b, flags)
    if mode.sums_met is not None:
        mode.sums_met.add("dot")
    data = np.asarray(multiply_add(a.data, b.data))
    sizes_a, sizes_b = _finite_sizes(a), _finite_sizes(b)
    if computed:
        flags = _unless_scaled_late(mode, a.dtype, multiply_add, flags, sizes_a, sizes_b)
    low, high = _exact_products(multiply_add, data, a, b, sizes_a, sizes_b)
    terms = Terms(
        multiply_add(np.sign(sizes_a), np.sign(sizes_b)),
        multiply_add(sizes_a, sizes_b),
        mode.outermost and _whole(a, sizes_a) and _whole(b, sizes_b),
        lambda: multiply_add(np.square(sizes_a), np.square(sizes_b)),
        lambda: terms_cancel(a.sample, b.sample),
    )
    return floating_sum(mode, a.dtype, data, low - extra_error, high + extra_error, terms, flags)


def _disturbed_products(
    mode: Mode, multiply_add: ArrayFunction, a: Value, b: Value, extra_error: Any
) -> Value:
    def squares() -> Array:
        return np.asarray(multiply_add(np.square(a.data), np.square(b.data)))

    y = Value(a.dtype, multiply_add(a.data, b.data), flags=dequantised(a, b))
    count = a.shape[-1] if multiply_add is np.matmul else multiply_add(np.ones(a.shape), np.ones(b.shape))
    return disturbed_sum(mode, y, count, squares, extra_error / 2, of_products=True)


def _unless_scaled_late(mode: Mode, dtype: str, add_up: ArrayFunction, flags: Flags, *sizes: Array) -> Flags:
    """A kernel may sum first and scale down afterwards, as flash attention does with softmax's weights.

    So a sum has no right answer if it overflows once the factors below 1 are left out of its terms.
    """
    largest = FLOAT_FORMATS[accumulated_in(mode, dtype)].largest
    if math.prod(max(greatest(each), 1.0) * each.size if each.size else 0 for each in sizes) <= largest:
        return flags
    unscaled = add_up(*[np.where(each > 0.0, np.maximum(each, 1.0), 0.0) for each in sizes])
    return add_flag(flags, UNJUDGED | EXTREME_STEP, np.asarray(unscaled > largest))


def _exact_products(
    multiply_add: ArrayFunction, data: Array, a: Value, b: Value, sizes_a: Array, sizes_b: Array
) -> tuple[Array, Array]:
    """The least and the greatest that the operands' intervals allow, before any rounding."""
    if a.exact and b.exact:
        return data, data
    (middle_a, radius_a), (middle_b, radius_b) = _centred(a), _centred(b)
    middle, spread = multiply_add(middle_a, middle_b), 0.0
    if not a.exact:
        spread = spread + multiply_add(radius_a, sizes_b)
    if not b.exact:
        spread = spread + multiply_add(sizes_a, radius_b)
    return middle - spread, middle + spread


def _integer_products(multiply_add: ArrayFunction, a: Value, b: Value, flags: Flags) -> Value:
    left, right = a.data.astype(np.float64), b.data.astype(np.float64)
    total = np.asarray(multiply_add(np.abs(left), np.abs(right)))
    # Only floats go to BLAS, and they hold every whole number up to here.
    if total.size and greatest(total) < 2.0**53:
        data = np.asarray(multiply_add(left, right)).astype(np.int64)
    else:
        data = multiply_add(a.data, b.data)
    y = _integer_sum(data, total, a.dtype, flags)
    if a.exact and b.exact:
        return y
    a, b = in_float64(a), in_float64(b)
    low, high = _exact_products(multiply_add, data, a, b, a.magnitude, b.magnitude)
    return integer_interval(y, np.ceil(low), np.floor(high))


def _whole(x: Value, sizes: Array) -> bool:
    return x.exact and not np.count_nonzero(np.floor(sizes) != sizes)


def _finite_sizes(x: Value) -> Array:
    """Magnitudes, with zero for a term that is certainly NaN or infinite: that one decides the sum alone."""
    if x.flags is None:
        return x.magnitude
    return replaced(x.magnitude, np.isnan(x.data) | (np.isinf(x.low) & (x.low == x.high)), 0.0)


def _centred(x: Value) -> tuple[Array, Array]:
    """The middle of each interval, and how far it reaches from there."""
    if x.exact:
        return x.data, np.zeros(x.shape)
    if x.flags is None:
        # Nothing is infinite, so this is all.
        radius = x.high / 2 - x.low / 2
        return x.low + radius, radius
    middle = np.where(np.isfinite(x.low) & np.isfinite(x.high), x.low / 2 + x.high / 2, x.data)
    return middle, np.where(np.isfinite(middle), np.maximum(x.high - middle, middle - x.low), 0.0)


def _integer_sum(data: Array, total: Array, dtype: str, flags: Flags) -> Value:
    if dtype in SIGNED:
        flags = add_flag(flags, UNJUDGED, np.asarray(total >= float(INTEGER_RANGES[dtype][1] + 1)))
    return Value(dtype, np.asarray(data).astype(NUMPY_DTYPES[dtype]), flags=flags)
