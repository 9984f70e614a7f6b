"""Values and text as Python source."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from keyword import iskeyword
from typing import Any

import numpy as np

from opconform.spec.dtypes import FLOAT_FORMATS, ML_DTYPES, Array, dtype_name

WIDTH = 100


def comment(text: str) -> str:
    """Comment lines. Put them below line 2 of a file, where Python no longer looks for an encoding."""
    lines = [
        "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
        for line in text.split("\n")
    ]
    return "\n".join(f"# {part}" for line in lines for part in textwrap.wrap(line, WIDTH - 2))


def dtype_literal(name: str) -> str:
    if name in ML_DTYPES:
        return f"ml_dtypes.{name}"
    return "bool" if name == "bool" else f"np.{name}"


def array_literal(array: Array) -> str:
    """An expression for a fresh array with the same dtype, shape and bits."""
    dtype = dtype_literal(dtype_name(array))
    if array.size == 0 or (array.size > 16 and not any(array.tobytes())):
        return f"np.zeros({array.shape}, {dtype})"
    if dtype_name(array) not in FLOAT_FORMATS:
        items = [repr(item) for item in array.ravel().tolist()]
    elif _has_odd_nan(array):
        return f"{array_literal(array.view(f'u{array.itemsize}'))}.view({dtype})"
    else:
        items = [_shortest(item) for item in array.flat]
    nested = str(np.array(items, object).reshape(array.shape).tolist()).replace("'", "")
    if len(nested) <= WIDTH - 35:
        return f"np.array({nested}, {dtype})"
    rows = textwrap.fill(", ".join(items), WIDTH - 8, break_on_hyphens=False)
    reshaped = f".reshape{array.shape}" if array.ndim > 1 else ""
    return f"np.array([\n{textwrap.indent(rows, '    ')}\n], {dtype}){reshaped}"


def literal(value: Any, named: Callable[[Any], str | None] = lambda value: None) -> str:
    """An expression for an array, an attribute, or a list, tuple or dict of them.

    `named` is asked first about each part, and may give an expression of its own for it.
    """
    if (name := named(value)) is not None:
        return name
    if isinstance(value, np.ndarray):
        return array_literal(value)
    if isinstance(value, np.generic):
        return literal(value.item())
    if isinstance(value, float) and not math.isfinite(value):
        return f"{'-' if math.copysign(1, value) < 0 else ''}np.{abs(value)}"
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{literal(key, named)}: {literal(item, named)}" for key, item in value.items())
        return f"{{{pairs}}}"
    if isinstance(value, list | tuple):
        items = ", ".join(literal(item, named) for item in value)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' if len(value) == 1 else ''})"
    if value is None or isinstance(value, int | float | str | bytes | range | slice):
        return repr(value)
    raise TypeError(f"a {type(value).__name__} cannot be written as a literal")


def call_literal(function: str, arguments: Sequence[str], keywords: Mapping[str, str]) -> str:
    """A call, from the source of its parts."""
    parts = [
        f"{name}={value}" if name.isidentifier() and not iskeyword(name) else f"**{{{name!r}: {value}}}"
        for name, value in keywords.items()
    ]
    return f"{function}({', '.join([*arguments, *parts])})"


def _has_odd_nan(array: Array) -> bool:
    """Whether a NaN has other bits than `np.nan` or its negative."""
    plain = np.array([np.nan, -np.nan], array.dtype).view(f"u{array.itemsize}")
    with np.errstate(invalid="ignore"):
        return not np.isin(array[np.isnan(array)].view(plain.dtype), plain).all()


def _shortest(item: Any) -> str:
    exact = float(item)
    if not math.isfinite(exact):
        return f"{'-' if np.signbit(item) else ''}np.{abs(exact)}"
    # Python reads the digits as a float64, and rounding twice can land on a neighbour.
    short = float(str(item))
    with np.errstate(over="ignore"):
        return repr(short if type(item)(short) == item else exact)
