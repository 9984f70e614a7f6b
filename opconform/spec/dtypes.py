"""The table of dtypes, all that follows from it, and the type of a tensor.

A new dtype is a row here. It reaches a backend only where that backend names it.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]


class _Row(NamedTuple):
    kind: Literal["float", "signed", "unsigned", "bool"]
    bits: int
    # For a float, the largest power of ten that is ordinary: its square is still within the range.
    ordinary_exponent: float = 0
    # A low-bit dtype only stores quantised numbers. It is in no group, and nothing gets it by default.
    low_bit: bool = False


_TABLE = {
    "float16": _Row("float", 16, 2.0),
    "bfloat16": _Row("float", 16, 18.0),
    "float32": _Row("float", 32, 18.0),
    "float64": _Row("float", 64, 150.0),
    "int8": _Row("signed", 8),
    "int16": _Row("signed", 16),
    "int32": _Row("signed", 32),
    "int64": _Row("signed", 64),
    "uint8": _Row("unsigned", 8),
    "uint16": _Row("unsigned", 16),
    "uint32": _Row("unsigned", 32),
    "uint64": _Row("unsigned", 64),
    "bool": _Row("bool", 8),
    "float8_e4m3fn": _Row("float", 8, 1.3, low_bit=True),
    "float8_e5m2": _Row("float", 8, 2.0, low_bit=True),
    "float8_e4m3fnuz": _Row("float", 8, 1.1, low_bit=True),
    "float8_e5m2fnuz": _Row("float", 8, 2.0, low_bit=True),
    "float4_e2m1fn": _Row("float", 4, 0.3, low_bit=True),
    "int4": _Row("signed", 4, low_bit=True),
    "uint4": _Row("unsigned", 4, low_bit=True),
}

ALL_DTYPES = tuple(_TABLE)
# The common ones, which the groups and every default are made of.
DTYPES = tuple(name for name, row in _TABLE.items() if not row.low_bit)
LOW_BIT_DTYPES = tuple(name for name, row in _TABLE.items() if row.low_bit)
BITS = {name: row.bits for name, row in _TABLE.items()}

# Gradients flow only through these floats. `FLOAT_FORMATS` has the low-bit ones too.
FLOATS = tuple(name for name in DTYPES if _TABLE[name].kind == "float")
HALF_FLOATS = tuple(name for name in FLOATS if BITS[name] == 16)
SIGNED = tuple(name for name in DTYPES if _TABLE[name].kind == "signed")
UNSIGNED = tuple(name for name in DTYPES if _TABLE[name].kind == "unsigned")
INTEGERS = SIGNED + UNSIGNED
GROUPS = {"floating": FLOATS, "signed": SIGNED, "unsigned": UNSIGNED, "integer": INTEGERS}
# What a route may declare that it sums in, or computes in. The first is the default.
ACCUMULATORS = ("float32", "input", "tf32", *HALF_FLOATS)

# Those that NumPy lacks. An element of under 8 bits has a byte to itself, and lies in its low bits.
ML_DTYPES = tuple(name for name in _TABLE if hasattr(ml_dtypes, name))
NUMPY_DTYPES: dict[str, np.dtype[Any]] = {
    name: np.dtype(getattr(ml_dtypes, name) if name in ML_DTYPES else name) for name in _TABLE
}
_NAMES = {dtype: name for name, dtype in NUMPY_DTYPES.items()}


def dtype_name(array: Array) -> str:
    # `dtype.name` is computed in Python on every access, which shows in a profile.
    return _NAMES.get(array.dtype) or array.dtype.name


def bits_dtype(dtype: str) -> np.dtype[Any]:
    """The unsigned dtype of the same size, as which an element goes where its own dtype is unknown."""
    return np.dtype(f"u{NUMPY_DTYPES[dtype].itemsize}")


def widened(array: Array) -> Array:
    """A low-bit array in one of NumPy's dtypes, since it compares wrongly with numbers it cannot hold."""
    if (dtype := dtype_name(array)) not in LOW_BIT_DTYPES:
        return array
    return array.astype(np.float32 if dtype in FLOAT_FORMATS else np.int64)


def in_dtype(array: Array, dtype: str) -> Array:
    """As `astype`, which has no way from int4 to uint4."""
    return widened(array).astype(NUMPY_DTYPES[dtype])


@dataclass(frozen=True)
class TensorType:
    dtype: str
    shape: Shape

    def __str__(self) -> str:
        return f"{self.dtype}[{','.join(map(str, self.shape))}]"


@dataclass(frozen=True)
class FloatFormat:
    roundoff: float
    smallest_normal: float
    largest: float
    ordinary_exponent: float
    has_infinity: bool
    has_nan: bool
    # A kernel may take a smaller number for zero, except in a low-bit dtype, much of which is subnormal.
    flushed_below: float


def _format_of(name: str, row: _Row) -> FloatFormat:
    info = ml_dtypes.finfo(NUMPY_DTYPES[name])  # type: ignore[no-untyped-call]
    with np.errstate(all="ignore"):
        infinity, nan = np.array([np.inf, np.nan]).astype(NUMPY_DTYPES[name]).astype(np.float64)
    return FloatFormat(
        roundoff=float(info.eps) / 2,
        smallest_normal=float(info.smallest_normal),
        largest=float(info.max),
        ordinary_exponent=row.ordinary_exponent,
        has_infinity=bool(np.isinf(infinity)),
        has_nan=bool(np.isnan(nan)),
        flushed_below=0.0 if row.low_bit else float(info.smallest_normal),
    )


def _range_of(row: _Row) -> tuple[int, int]:
    low = -(1 << row.bits - 1) if row.kind == "signed" else 0
    return low, low + (1 << row.bits) - 1


FLOAT_FORMATS = {name: _format_of(name, row) for name, row in _TABLE.items() if row.kind == "float"}
INTEGER_RANGES = {name: _range_of(row) for name, row in _TABLE.items() if row.kind in ("signed", "unsigned")}
