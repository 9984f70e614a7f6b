"""The dtypes that specs may name, and the type of a tensor."""

from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]

FLOATS = ("float16", "bfloat16", "float32", "float64")
SIGNED = ("int8", "int16", "int32", "int64")
UNSIGNED = ("uint8", "uint16", "uint32", "uint64")
INTEGERS = SIGNED + UNSIGNED
DTYPES = (*FLOATS, *INTEGERS, "bool")
# What a route may declare that it sums in, or computes in. The first is the default.
ACCUMULATORS = ("float32", "input", "tf32", "float16", "bfloat16")
GROUPS = {"floating": FLOATS, "signed": SIGNED, "unsigned": UNSIGNED, "integer": INTEGERS}

NUMPY_DTYPES: dict[str, np.dtype[Any]] = {
    name: np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name) for name in DTYPES
}
_NAMES = {dtype: name for name, dtype in NUMPY_DTYPES.items()}


def dtype_name(array: Array) -> str:
    # `dtype.name` is computed in Python on every access, which shows in a profile.
    return _NAMES.get(array.dtype) or array.dtype.name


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


def _format_of(name: str) -> FloatFormat:
    info = ml_dtypes.finfo(NUMPY_DTYPES[name])  # type: ignore[no-untyped-call]
    return FloatFormat(float(info.eps) / 2, float(info.smallest_normal), float(info.max))


FLOAT_FORMATS = {name: _format_of(name) for name in FLOATS}
INTEGER_RANGES = {name: (int(np.iinfo(name).min), int(np.iinfo(name).max)) for name in INTEGERS}
