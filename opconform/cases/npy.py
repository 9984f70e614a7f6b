"""`.npy` files. NumPy reads them once their header is within our limits, and nothing is ever unpickled."""

import io
import math
import warnings
from pathlib import Path
from tokenize import TokenError
from typing import BinaryIO

import numpy as np

from opconform.spec.dtypes import (
    BITS,
    DTYPES,
    LOW_BIT_DTYPES,
    ML_DTYPES,
    NUMPY_DTYPES,
    Array,
    Shape,
    bits_dtype,
    dtype_name,
)

MAX_ELEMENTS = 1 << 26
MAX_RANK = 16


class NpyError(Exception):
    """The file holds no whole tensor."""


def size_problem(shape: Shape) -> str | None:
    if len(shape) > MAX_RANK:
        return f"has {len(shape)} dims, past the limit of {MAX_RANK}"
    # An empty tensor's other dims count too, since reducing it gives a tensor of their size.
    if math.prod(size or 1 for size in shape) > MAX_ELEMENTS:
        return f"has the shape {list(shape)}, past the limit of {MAX_ELEMENTS:,} elements"
    return None


def read_npy(path: Path, stated: str | None = None) -> Array:
    """If `stated` is a dtype that the format has no name for, unsigned elements of its size are its bits."""
    try:
        if not path.is_file():
            raise NpyError("is not a file" if path.exists() else "is missing")
        with path.open("rb") as file:
            _check_header(file, path.stat().st_size)
            file.seek(0)
            with warnings.catch_warnings(action="ignore"):
                stored = np.lib.format.read_array(file, allow_pickle=False)
    except OSError as error:
        raise NpyError(f"cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise NpyError(f"is refused by NumPy: {error}") from None
    dtype = stored.dtype
    if dtype.kind == "b" and (stored.view(np.uint8) > 1).any():
        raise NpyError("has a bool that is neither 0 nor 1")
    array = stored.astype(dtype.newbyteorder("="), order="C")
    if dtype.kind == "V":
        # `numpy.save` writes the dtypes of ml_dtypes as bytes of no type. Only bfloat16 has two.
        if dtype.itemsize == 1 and stated not in LOW_BIT_DTYPES:
            raise NpyError("holds bytes of no type: give the tensor's 'dtype'")
        stated = stated if dtype.itemsize == 1 else "bfloat16"
        array = array.view(f"u{dtype.itemsize}")
    if stated is None or stated not in ML_DTYPES or array.dtype != bits_dtype(stated):
        return array
    if int(array.max(initial=0)) >> BITS[stated]:
        raise NpyError(f"has a byte with more bits than {stated}: each element takes a byte of its own")
    return array.view(NUMPY_DTYPES[stated])


def _check_header(file: BinaryIO, file_size: int) -> None:
    """NumPy allocates whatever a header announces."""
    # NumPy reads as long a header as the file announces before it checks the length.
    start = io.BytesIO(file.read(1 << 14))
    if not start.getvalue():
        raise NpyError("is empty")
    if not start.getvalue().startswith(np.lib.format.MAGIC_PREFIX):
        raise NpyError("is not in the .npy format")
    try:
        major, _ = np.lib.format.read_magic(start)
        read = np.lib.format.read_array_header_1_0 if major == 1 else np.lib.format.read_array_header_2_0
        with warnings.catch_warnings(action="ignore"):
            shape, _, dtype = read(start)
    except (ValueError, TypeError, LookupError, SyntaxError, TokenError, RecursionError, MemoryError):
        raise NpyError("has a truncated or damaged header") from None
    if any(type(size) is not int or not 0 <= size < 1 << 64 for size in shape):
        raise NpyError("has a damaged shape in its header")
    if dtype.name not in DTYPES and dtype not in (np.dtype("V1"), np.dtype("V2")):
        raise NpyError(f"holds {dtype.name}, which is not a tensor's dtype")
    if problem := size_problem(shape):
        raise NpyError(problem)
    wanted, found = math.prod(shape) * dtype.itemsize, file_size - start.tell()
    if found < wanted:
        raise NpyError(
            f"is truncated: it has {found} of the {wanted} bytes of elements that its header announces"
        )


def npy_bytes(array: Array) -> bytes:
    """Version 1.0, little-endian and row-major, with a dtype that NumPy lacks as its unsigned bits."""
    dtype = dtype_name(array)
    stored = array.view(bits_dtype(dtype)) if dtype in ML_DTYPES else array
    buffer = io.BytesIO()
    np.save(buffer, stored.astype(stored.dtype.newbyteorder("<"), order="C"), allow_pickle=False)
    return buffer.getvalue()
