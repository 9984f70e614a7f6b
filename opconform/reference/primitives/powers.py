"""Squares, roots and powers."""

import numpy as np

from opconform.reference.bounds import QUOTIENT, ROUNDED, Accuracy, extremes, integer_step, straddles, widened
from opconform.reference.domains import monotonic_within
from opconform.reference.primitives.arithmetic import abs_, multiply
from opconform.reference.primitives.exponentials import exponent_error
from opconform.reference.registry import elementwise, primitive
from opconform.reference.value import UNJUDGED, Mode, Value, merged_flags
from opconform.spec.dtypes import INTEGER_RANGES, Array

ROOT_THEN_QUOTIENT = Accuracy(ROUNDED.relative + QUOTIENT.relative)


@elementwise
@primitive
def square(mode: Mode, x: Value) -> Value:
    # An interval around zero, times itself, would reach below zero.
    size = abs_(mode, x)
    return multiply(mode, size, size)


@elementwise
@primitive
def sqrt(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, np.sqrt, ROUNDED, x, 0)


@elementwise
@primitive
def rsqrt(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, lambda array: 1 / np.sqrt(array), ROOT_THEN_QUOTIENT, x, 0)


@elementwise
@primitive
def pow_(mode: Mode, a: Value, b: Value) -> Value:
    if not a.floating:
        return _integer_power(a, b)
    data, low, high = extremes(_power, a, b)
    spans_zero = (a.low < 0) & (a.high >= 0)
    if np.count_nonzero(spans_zero):
        at_zero = _power(np.zeros(()), b.data)
        low = np.where(spans_zero, np.minimum(low, at_zero), low)
        high = np.where(spans_zero, np.maximum(high, at_zero), high)
    # As exp(b * log(a)): the exponent brings its own rounding, half as much again as exp's.
    exponent = np.abs(b.data * np.log(np.abs(a.data)))
    accuracy = Accuracy(5 + 1.5 * exponent_error(exponent, a.dtype), transcendental=True)
    y = widened(mode, a.dtype, data, low, high, merged_flags((a, b)), accuracy)
    # A negative base needs a whole exponent, and a negative exponent has a pole at zero.
    maybe_fractional = (b.low < b.high) | (spans_zero & (np.floor(b.data) != b.data))
    return y.with_flag(UNJUDGED, ((a.low < 0) & maybe_fractional) | (straddles(a, 0) & (b.low < 0)))


def _power(a: Array, b: Array) -> Array:
    # np.power turns a lone exponent of 0.5 into sqrt, which differs at -inf.
    return np.float_power(a, b)


def _integer_power(a: Value, b: Value) -> Value:
    y = integer_step(lambda base, exponent: np.power(base, np.maximum(exponent, 0)), a, b)
    # Many kernels go through floats, so not even an unsigned power can be expected to wrap.
    overflows = _power(a.data, b.data) >= float(INTEGER_RANGES[a.dtype][1] + 1)
    return y.with_flag(UNJUDGED, overflows | (b.data < 0))
