"""Ops on how a number is held: its class, its bits and its dtype."""

from collections.abc import Callable

import numpy as np

from opconform.reference.bounds import exactly, masked
from opconform.reference.disturbing import disturbed_total
from opconform.reference.precision import as_stored
from opconform.reference.primitives.comparisons import not_equal
from opconform.reference.registry import elementwise, primitive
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
from opconform.spec.dtypes import (
    BITS,
    FLOAT_FORMATS,
    INTEGER_RANGES,
    LOW_BIT_DTYPES,
    NUMPY_DTYPES,
    Array,
    widened,
)

# The wider dtype through which a conversion may go, rounding twice.
STOPOVER = {dtype: "float32" for dtype in FLOAT_FORMATS if BITS[dtype] < 32} | {"float32": "float64"}


@elementwise
@primitive
def isnan(mode: Mode, x: Value) -> Value:
    return exactly(np.isnan, x, dtype="bool")


@elementwise
@primitive
def isinf(mode: Mode, x: Value) -> Value:
    return exactly(np.isinf, x, dtype="bool")


@elementwise
@primitive
def isfinite(mode: Mode, x: Value) -> Value:
    return exactly(np.isfinite, x, dtype="bool")


def bitwise(function: Callable[..., Array], a: Value, b: Value) -> Value:
    return exactly(function, a, b).with_flag(UNJUDGED, (a.low != a.high) | (b.low != b.high))


@elementwise
@primitive
def bitwise_and(mode: Mode, a: Value, b: Value) -> Value:
    return bitwise(np.bitwise_and, a, b)


@elementwise
@primitive
def bitwise_or(mode: Mode, a: Value, b: Value) -> Value:
    return bitwise(np.bitwise_or, a, b)


@elementwise
@primitive
def bitwise_xor(mode: Mode, a: Value, b: Value) -> Value:
    return bitwise(np.bitwise_xor, a, b)


@elementwise
@primitive
def cast(mode: Mode, x: Value, dtype: str, saturate: bool | None = None) -> Value:
    if dtype == x.dtype:
        # Libraries differ on whether this is a copy, or saturates an infinity.
        return x.with_flag(UNJUDGED, np.isinf(x.data)) if saturate and dtype in LOW_BIT_DTYPES else x
    if x.dtype in LOW_BIT_DTYPES and not x.floating:
        x = exactly(widened, x, dtype="int64")
    if dtype == "bool":
        return not_equal(mode, x, constant(0, x.dtype))
    if dtype in INTEGER_RANGES:
        return _to_low_bit_integer(x, dtype) if dtype in LOW_BIT_DTYPES else _to_integer(x, dtype)
    if dtype in LOW_BIT_DTYPES:
        return _to_low_bit_float(x, dtype, saturate)
    y = _to_floating(x, dtype)
    if mode.approximate and x.dtype in INTEGER_RANGES:
        y = y.with_flag(DEQUANTISED, np.asarray(True))
        if mode.noise and x.dtype == "int32":
            y = disturbed_total(mode, y)
    return as_stored(mode, y)


def _to_integer(x: Value, dtype: str) -> Value:
    least, most = INTEGER_RANGES[dtype]
    if x.floating:
        fits = (np.trunc(x.low) >= least) & (x.high < float(most + 1))
    else:
        fits = np.asarray(True) if x.dtype == "bool" else (x.low >= least) & (x.high <= most)
    y = exactly(lambda array: array.astype(NUMPY_DTYPES[dtype]), x, dtype=dtype)
    return y.with_flag(UNJUDGED, ~fits)


def _to_low_bit_integer(x: Value, dtype: str) -> Value:
    """A fraction is dropped, as ml_dtypes does, or else rounded to the nearest, as ONNX asks."""
    if x.floating:
        low = np.minimum(np.trunc(x.low), np.ceil(x.low - 0.5))
        high = np.maximum(np.trunc(x.high), np.floor(x.high + 0.5))
        x = Value(x.dtype, x.data, low, high, x.flags)
    return _to_integer(x, dtype)


def _to_low_bit_float(x: Value, dtype: str, saturate: bool | None) -> Value:
    """Past its range, the result is the largest number if it saturates, and else infinite or NaN."""
    limits = FLOAT_FORMATS[dtype]
    data, low, high = (part.astype(np.float64) for part in (x.data, x.low, x.high))
    x = Value("float64", data, low, high, x.flags)
    saturated = _to_floating(exactly(lambda array: np.clip(array, -limits.largest, limits.largest), x), dtype)
    if not limits.has_nan:
        # With neither NaN nor infinity, it has nothing else to overflow to.
        return saturated.with_flag(UNJUDGED, np.isnan(x.data))
    if saturate:
        return saturated
    y = _to_floating(x, dtype)
    overflows = ~(np.isfinite(y.low) & np.isfinite(y.high)) & ~np.isnan(x.data)
    if saturate is None:
        return saturated.with_flag(UNJUDGED, overflows)
    # No interval runs from a number to NaN.
    return y.with_flag(EXTREME_STEP, overflows).with_flag(UNJUDGED, np.isnan(y.low) != np.isnan(y.high))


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
