"""Exponentials, logarithms, and the hyperbolic and error functions."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from opconform.reference.bounds import TRANSCENDENTAL, Accuracy, monotonic
from opconform.reference.domains import monotonic_within
from opconform.reference.primitives.arithmetic import abs_
from opconform.reference.registry import elementwise, primitive
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import FLOAT_FORMATS, Array


def exponent_error(exponent: Array, dtype: str) -> Array:
    """What range reduction costs exp: it rounds the exponent times log2(e), an error that grows with it.

    It stops growing where the result leaves the dtype's range. A negative `exponent` costs nothing.
    """
    error: Array = np.fmin(np.fmax(exponent, 0.0), math.log(FLOAT_FORMATS[dtype].largest))
    error += error
    return error


def _through_exp(base: float, exponent: Array, dtype: str, crosses_zero: bool = False) -> Accuracy:
    relative = exponent_error(exponent, dtype)
    relative += base
    return Accuracy(relative, transcendental=True, crosses_zero=crosses_zero)


@elementwise
@primitive
def exp(mode: Mode, x: Value) -> Value:
    return monotonic(mode, np.exp, _through_exp(3, np.abs(x.data), x.dtype), x)


@elementwise
@primitive
def expm1(mode: Mode, x: Value) -> Value:
    return monotonic(mode, np.expm1, _through_exp(5, x.data, x.dtype, crosses_zero=True), x)


@elementwise
@primitive
def log(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, np.log, TRANSCENDENTAL, x, 0)


@elementwise
@primitive
def log2(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, np.log2, TRANSCENDENTAL, x, 0)


@elementwise
@primitive
def log10(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, np.log10, TRANSCENDENTAL, x, 0)


@elementwise
@primitive
def log1p(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, np.log1p, TRANSCENDENTAL, x, -1)


@elementwise
@primitive
def softplus(mode: Mode, x: Value) -> Value:
    # The errors of an exp and a logarithm.
    accuracy = _through_exp(10, -x.data, x.dtype)
    return monotonic(mode, partial(np.logaddexp, 0.0), accuracy, x)


@elementwise
@primitive
def sinh(mode: Mode, x: Value) -> Value:
    return monotonic(mode, np.sinh, _through_exp(5, np.abs(x.data), x.dtype, crosses_zero=True), x)


@elementwise
@primitive
def cosh(mode: Mode, x: Value) -> Value:
    return monotonic(mode, np.cosh, _through_exp(5, np.abs(x.data), x.dtype), abs_(mode, x))


@elementwise
@primitive
def tanh(mode: Mode, x: Value) -> Value:
    return monotonic(mode, np.tanh, TRANSCENDENTAL, x)


@elementwise
@primitive
def asinh(mode: Mode, x: Value) -> Value:
    return monotonic(mode, np.arcsinh, TRANSCENDENTAL, x)


@elementwise
@primitive
def acosh(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, np.arccosh, TRANSCENDENTAL, x, 1)


@elementwise
@primitive
def atanh(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, np.arctanh, TRANSCENDENTAL, x, -1, 1)


def _each(function: Callable[[float], float]) -> Callable[..., Array]:
    """NumPy has no error function, and importing SciPy would slow every worker's start."""
    return lambda x: np.fromiter(map(function, x.ravel().tolist()), np.float64, x.size).reshape(x.shape)


@elementwise
@primitive
def erf(mode: Mode, x: Value) -> Value:
    return monotonic(mode, _each(math.erf), TRANSCENDENTAL, x)


@elementwise
@primitive
def erfc(mode: Mode, x: Value) -> Value:
    # Its right tail is a multiple of exp(-x²).
    return monotonic(mode, _each(math.erfc), _through_exp(5, x.data * np.abs(x.data), x.dtype), x)
