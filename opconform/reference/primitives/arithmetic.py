"""Elementwise arithmetic."""

import numpy as np

from opconform.reference.bounds import QUOTIENT, ROUNDED, exactly, integer_step, monotonic, straddles
from opconform.reference.products import regrouped
from opconform.reference.registry import primitive
from opconform.reference.value import UNJUDGED, Mode, Value, replaced
from opconform.spec.dtypes import Array


@primitive
def add(mode: Mode, a: Value, b: Value) -> Value:
    return monotonic(mode, np.add, ROUNDED, a, b) if a.floating else integer_step(np.add, a, b)


@primitive
def subtract(mode: Mode, a: Value, b: Value) -> Value:
    return monotonic(mode, np.subtract, ROUNDED, a, b) if a.floating else integer_step(np.subtract, a, b)


@primitive
def multiply(mode: Mode, a: Value, b: Value) -> Value:
    if not a.floating:
        return integer_step(np.multiply, a, b)
    return regrouped(mode, monotonic(mode, np.multiply, ROUNDED, a, b), a, b, divided=False)


def _truncating_divide(a: Array, b: Array) -> Array:
    return (a - np.fmod(a, b)) // b


@primitive
def divide(mode: Mode, a: Value, b: Value) -> Value:
    if not a.floating:
        floors = mode.conventions["integer_division"] == "floor"
        quotient = integer_step(np.floor_divide if floors else _truncating_divide, a, b)
        return quotient.with_flag(UNJUDGED, b.data == 0)
    quotient = monotonic(mode, np.divide, QUOTIENT, a, b)
    if not b.exact:
        quotient = quotient.with_flag(UNJUDGED, straddles(b, 0))
    return regrouped(mode, quotient, a, b, divided=True)


@primitive
def negative(mode: Mode, x: Value) -> Value:
    if not x.floating:
        return integer_step(np.negative, x)
    negated = exactly(np.negative, x)
    negated.factors = x.factors
    return negated


@primitive
def abs_(mode: Mode, x: Value) -> Value:
    if not x.floating:
        return integer_step(np.abs, x)
    size = exactly(np.abs, x)
    if x.exact:
        return size
    return Value(x.dtype, size.data, replaced(size.low, straddles(x, 0), 0.0), size.high, size.flags)


@primitive
def maximum(mode: Mode, a: Value, b: Value) -> Value:
    return exactly(np.maximum, a, b)


@primitive
def minimum(mode: Mode, a: Value, b: Value) -> Value:
    return exactly(np.minimum, a, b)
