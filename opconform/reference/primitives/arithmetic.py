"""Elementwise arithmetic."""

from collections.abc import Callable

import numpy as np

from opconform.reference.bounds import (
    QUOTIENT,
    ROUNDED,
    Accuracy,
    exactly,
    integer_step,
    monotonic,
    monotonic_integer_step,
    straddles,
)
from opconform.reference.flushed_ties import with_flushed_ties
from opconform.reference.precision import computed_in
from opconform.reference.products import regrouped
from opconform.reference.registry import elementwise, primitive
from opconform.reference.value import UNJUDGED, Mode, Value, replaced
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array


def _rounded(mode: Mode, function: Callable[..., Array], accuracy: Accuracy, a: Value, b: Value) -> Value:
    """One floating step. With `exact_steps`, it adds no error where its result needs no rounding."""
    y = monotonic(mode, function, accuracy, a, b)
    if not mode.exact_steps:
        return y
    exact = (a.low == a.high) & (b.low == b.high) & _is_held(y.data, computed_in(mode, y.dtype))
    if y.dtype == "float64":
        # The reference's own result is rounded too, unless all three numbers are short.
        exact = (
            exact & _is_held(a.data, "float32") & _is_held(b.data, "float32") & _is_held(y.data, "float32")
        )
    if function is np.divide:
        # A kernel may multiply by the reciprocal, which is exact only for a power of two.
        exact = exact & (np.abs(np.frexp(b.data)[0]) == 0.5)
    return Value(y.dtype, y.data, np.where(exact, y.data, y.low), np.where(exact, y.data, y.high), y.flags)


def _is_held(data: Array, dtype: str) -> Array:
    """Where a number is zero or a normal number of the dtype."""
    normal = (data == 0) | (np.isfinite(data) & (np.abs(data) >= FLOAT_FORMATS[dtype].smallest_normal))
    return np.asarray(normal & (data.astype(NUMPY_DTYPES[dtype]).astype(np.float64) == data))


@elementwise
@primitive
def add(mode: Mode, a: Value, b: Value) -> Value:
    return _rounded(mode, np.add, ROUNDED, a, b) if a.floating else monotonic_integer_step(np.add, a, b)


@elementwise
@primitive
def subtract(mode: Mode, a: Value, b: Value) -> Value:
    return (
        _rounded(mode, np.subtract, ROUNDED, a, b)
        if a.floating
        else monotonic_integer_step(np.subtract, a, b)
    )


@elementwise
@primitive
def multiply(mode: Mode, a: Value, b: Value) -> Value:
    if not a.floating:
        return monotonic_integer_step(np.multiply, a, b)
    return regrouped(mode, _rounded(mode, np.multiply, ROUNDED, a, b), a, b, divided=False)


def _truncating_divide(a: Array, b: Array) -> Array:
    return (a - np.fmod(a, b)) // b


@elementwise
@primitive
def divide(mode: Mode, a: Value, b: Value) -> Value:
    if not a.floating:
        floors = mode.conventions["integer_division"] == "floor"
        quotient = integer_step(np.floor_divide if floors else _truncating_divide, a, b)
        return quotient.with_flag(UNJUDGED, b.data == 0)
    quotient = _rounded(mode, np.divide, QUOTIENT, a, b)
    if not b.exact:
        quotient = quotient.with_flag(UNJUDGED, straddles(b, 0))
    return regrouped(mode, quotient, a, b, divided=True)


@elementwise
@primitive
def negative(mode: Mode, x: Value) -> Value:
    if not x.floating:
        return monotonic_integer_step(np.negative, x)
    negated = exactly(np.negative, x)
    negated.factors = x.factors
    return negated


@elementwise
@primitive
def abs_(mode: Mode, x: Value) -> Value:
    if not x.floating:
        return integer_step(np.abs, x)
    size = exactly(np.abs, x)
    if x.exact:
        return size
    return Value(x.dtype, size.data, replaced(size.low, straddles(x, 0), 0.0), size.high, size.flags)


@elementwise
@primitive
def maximum(mode: Mode, a: Value, b: Value) -> Value:
    return with_flushed_ties(exactly(np.maximum, a, b), np.maximum, a, b)


@elementwise
@primitive
def minimum(mode: Mode, a: Value, b: Value) -> Value:
    return with_flushed_ties(exactly(np.minimum, a, b), np.minimum, a, b)
