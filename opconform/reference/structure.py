"""Intervals for steps that move or sum elements, each described by what it does to a plain array."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from opconform.reference.bounds import epsilon, keeping_signs, settled, underflow
from opconform.reference.value import (
    ALL_FLAGS,
    EXTREME_STEP,
    UNJUDGED,
    Flags,
    Mode,
    Value,
    add_flag,
    greatest,
    least,
    replaced,
)
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, SIGNED, Array

ArrayFunction = Callable[..., Any]


def moved(move: ArrayFunction, *operands: Value) -> Value:
    """A step that only copies elements. `move` must work for any dtype, and fill gaps with zeros."""
    data = move(*[operand.data for operand in operands])
    low = high = flags = None
    for operand in operands:
        if low is None and operand.low is not operand.high:
            low, high = move(*[o.low for o in operands]), move(*[o.high for o in operands])
        if flags is None and operand.flags is not None:
            flags = np.asarray(
                move(*[np.zeros(o.shape, np.uint8) if o.flags is None else o.flags for o in operands])
            )
    return Value(operands[0].dtype, data, low, high, flags)


def gathered_flags(add_up: ArrayFunction, x: Value) -> Flags:
    """The flags of each result, given a sum (or a maximum) over the elements that it depends on."""
    if x.flags is None:
        return None
    flags, present = None, int(np.bitwise_or.reduce(x.flags, None))
    for flag in ALL_FLAGS:
        if present & int(flag):
            flags = add_flag(flags, flag, np.asarray(add_up(x.flagged(flag).astype(np.float64)) > 0.0))
    return flags


def selected(select: ArrayFunction, add_up: ArrayFunction, x: Value) -> Value:
    """A step that picks one of several elements by size, as a maximum does. `add_up` sums the candidates."""
    low, high = (None, None) if x.exact else (select(x.low), select(x.high))
    return Value(x.dtype, select(x.data), low, high, gathered_flags(add_up, x))


def summed(mode: Mode, add_up: ArrayFunction, x: Value) -> Value:
    """A step that adds elements, in any order. `add_up` must work for float64 and integers."""
    flags = gathered_flags(add_up, x)
    if not x.floating:
        return _integer_sum(add_up(x.data), add_up(np.abs(x.data.astype(np.float64))), x.dtype, flags)
    data = np.asarray(add_up(x.data))
    low, high = (data, data) if x.exact else (add_up(x.low), add_up(x.high))
    sizes = _finite_sizes(x)
    total, terms = add_up(sizes), add_up((sizes > 0).astype(np.float64))
    if mode.outermost and _whole(x, sizes):
        terms = _unless_exact(terms, total, x.dtype)
    y = _floating_sum(mode, x.dtype, data, low, high, total, terms, flags)
    if x.exact or not np.count_nonzero(y.low <= 0.0):
        return y
    # Terms that cannot be negative have no negative sum, and a later sqrt or log relies on that.
    low = np.where(add_up((x.low < 0).astype(np.float64)) > 0, y.low, np.maximum(y.low, 0.0))
    return Value(y.dtype, y.data, low, y.high, y.flags)


def contracted(mode: Mode, multiply_add: ArrayFunction, a: Value, b: Value, extra_error: Any = 0.0) -> Value:
    """A step that adds products of an element of `a` and one of `b`, as matmul and convolution do."""
    from_operands = (
        gathered_flags(lambda present: multiply_add(present, np.ones(b.shape)), a),
        gathered_flags(lambda present: multiply_add(np.ones(a.shape), present), b),
    )
    present = [flags for flags in from_operands if flags is not None]
    flags = np.asarray(reduce(np.bitwise_or, present)) if present else None
    if not a.floating:
        sizes = multiply_add(np.abs(a.data.astype(np.float64)), np.abs(b.data.astype(np.float64)))
        return _integer_sum(multiply_add(a.data, b.data), sizes, a.dtype, flags)
    data = np.asarray(multiply_add(a.data, b.data))
    sizes_a, sizes_b = _finite_sizes(a), _finite_sizes(b)
    (middle_a, radius_a), (middle_b, radius_b) = _centred(a), _centred(b)
    middle, spread = data if a.exact and b.exact else multiply_add(middle_a, middle_b), extra_error
    if not a.exact:
        spread = spread + multiply_add(radius_a, sizes_b)
    if not b.exact:
        spread = spread + multiply_add(sizes_a, radius_b)
    terms = multiply_add((sizes_a > 0).astype(np.float64), (sizes_b > 0).astype(np.float64))
    total = multiply_add(sizes_a, sizes_b)
    if mode.outermost and _whole(a, sizes_a) and _whole(b, sizes_b):
        terms = _unless_exact(terms, total, a.dtype)
    return _floating_sum(mode, a.dtype, data, middle - spread, middle + spread, total, terms, flags)


def _whole(x: Value, sizes: Array) -> bool:
    return x.exact and not np.count_nonzero(np.floor(sizes) != sizes)


def _unless_exact(terms: Array, total: Array, dtype: str) -> Array:
    """Whole numbers add exactly, in any order, while the dtype can hold every partial sum."""
    return np.where(total <= 1 / FLOAT_FORMATS[dtype].roundoff, 0.0, terms)


def _finite_sizes(x: Value) -> Array:
    """Magnitudes, with zero for a term that is certainly NaN or infinite: that one decides the sum alone."""
    if x.flags is None:
        return x.magnitude
    return replaced(x.magnitude, np.isnan(x.data) | (np.isinf(x.low) & (x.low == x.high)), 0.0)


def _centred(x: Value) -> tuple[Array, Array]:
    """The middle of each interval, and how far it reaches from there."""
    if x.exact:
        return x.data, np.zeros(x.shape)
    middle = np.where(np.isfinite(x.low) & np.isfinite(x.high), x.low / 2 + x.high / 2, x.data)
    return middle, np.where(np.isfinite(middle), np.maximum(x.high - middle, middle - x.low), 0.0)


def _integer_sum(data: Array, total: Array, dtype: str, flags: Flags) -> Value:
    if dtype in SIGNED:
        flags = add_flag(flags, UNJUDGED, np.asarray(total >= float(INTEGER_RANGES[dtype][1] + 1)))
    return Value(dtype, np.asarray(data).astype(NUMPY_DTYPES[dtype]), flags=flags)


def _floating_sum(
    mode: Mode, dtype: str, data: Array, low: Array, high: Array, total: Array, terms: Array, flags: Flags
) -> Value:
    """`terms` counts those that are not zero, and `total` adds their magnitudes."""
    rounding = replaced((terms + 1.0) * (epsilon(dtype) / 2) * total, terms == 0.0, 0.0)
    low, high, tiny = low - rounding, high + rounding, terms * underflow(mode, dtype)
    wider = low - tiny, high + tiny
    if data.size:
        reach, largest = total + rounding, FLOAT_FORMATS[dtype].largest
        if not greatest(reach) <= largest:
            flags = add_flag(flags, UNJUDGED | EXTREME_STEP, np.asarray(~(reach <= largest)))
        # Only a sum of terms of one sign keeps clear of zero by its whole bound.
        if not least(wider[0] * wider[1]) > 0:
            wider = keeping_signs(low, high, *wider)
    return settled(dtype, data, *wider, flags)
