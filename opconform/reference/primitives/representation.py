"""Ops on how a number is held: its class, its bits and its dtype."""

from collections.abc import Callable

import numpy as np

from opconform.reference.bounds import exactly, masked
from opconform.reference.precision import as_stored
from opconform.reference.primitives.comparisons import not_equal
from opconform.reference.registry import primitive
from opconform.reference.value import (
    DEQUANTISED,
    EXTREME_STEP,
    UNJUDGED,
    Mode,
    Value,
    add_flag,
    constant,
    from_array,
)
from opconform.spec.dtypes import FLOATS, INTEGER_RANGES, NUMPY_DTYPES, Array

# The wider dtype through which a conversion may go, rounding twice.
STOPOVER = {"float16": "float32", "bfloat16": "float32", "float32": "float64"}


@primitive
def isnan(mode: Mode, x: Value) -> Value:
    return exactly(np.isnan, x, dtype="bool")


@primitive
def isinf(mode: Mode, x: Value) -> Value:
    return exactly(np.isinf, x, dtype="bool")


@primitive
def isfinite(mode: Mode, x: Value) -> Value:
    return exactly(np.isfinite, x, dtype="bool")


def bitwise(function: Callable[..., Array], a: Value, b: Value) -> Value:
    return exactly(function, a, b).with_flag(UNJUDGED, (a.low != a.high) | (b.low != b.high))


@primitive
def bitwise_and(mode: Mode, a: Value, b: Value) -> Value:
    return bitwise(np.bitwise_and, a, b)


@primitive
def bitwise_or(mode: Mode, a: Value, b: Value) -> Value:
    return bitwise(np.bitwise_or, a, b)


@primitive
def bitwise_xor(mode: Mode, a: Value, b: Value) -> Value:
    return bitwise(np.bitwise_xor, a, b)


@primitive
def cast(mode: Mode, x: Value, dtype: str) -> Value:
    if dtype == x.dtype:
        return x
    if dtype == "bool":
        return not_equal(mode, x, constant(0, x.dtype))
    if dtype not in FLOATS:
        return _to_integer(x, dtype)
    y = _to_floating(x, dtype)
    if mode.approximate and x.dtype in INTEGER_RANGES:
        y = y.with_flag(DEQUANTISED, np.asarray(True))
    return as_stored(mode, y)


def _to_integer(x: Value, dtype: str) -> Value:
    least, most = INTEGER_RANGES[dtype]
    if x.floating:
        fits = (np.trunc(x.low) >= least) & (x.high < float(most + 1))
    else:
        fits = np.asarray(True) if x.dtype == "bool" else (x.low >= least) & (x.high <= most)
    y = exactly(lambda array: array.astype(NUMPY_DTYPES[dtype]), x, dtype=dtype)
    return y.with_flag(UNJUDGED, ~fits)


def _to_floating(x: Value, dtype: str) -> Value:
    data = x.data.astype(NUMPY_DTYPES[dtype]).astype(np.float64)
    low, high = _rounded(x.low, dtype, -np.inf).low, _rounded(x.high, dtype, np.inf).high
    flags = add_flag(x.flags, EXTREME_STEP, (np.isinf(low) | np.isinf(high)) & ~masked(x.data, x.flags))
    if np.array_equal(low, high, equal_nan=True):
        return Value(dtype, data, flags=flags)
    return Value(dtype, data, low, high, flags)


def _rounded(array: Array, dtype: str, toward: float) -> Value:
    """The nearest number of the dtype, or where rounding twice can give either of two, the one `toward`."""
    if dtype in STOPOVER:
        carried = array.astype(STOPOVER[dtype])
        unchanged = carried.astype(array.dtype) == array
        array = np.where(unchanged, carried, np.nextafter(carried, np.full_like(carried, toward)))
    return from_array(array.astype(NUMPY_DTYPES[dtype]))
