"""Text and numbers as Java source, which is all ASCII."""

import json
import math
import textwrap
from collections.abc import Iterable

import numpy as np

from opconform.spec.dtypes import FLOATS, Array, dtype_name

WIDTH = 100


def comment(text: str) -> list[str]:
    """Java turns a backslash, "u" and four digits into a character even in a comment, so double them."""
    lines = (part for line in text.replace("±", "+/-").split("\n") for part in textwrap.wrap(line, WIDTH))
    return [f"// {line.encode('unicode_escape').decode()}" for line in lines]


def string(text: str) -> str:
    return json.dumps(text)


def number(value: float) -> str:
    """A boolean, an int, a long where it must be, or a double."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, int | np.integer):
        return f"{value}" if -(2**31) <= value < 2**31 else f"{value}L"
    if math.isnan(value):
        return "Double.NaN"
    if math.isinf(value):
        return f"Double.{'POSITIVE' if value > 0 else 'NEGATIVE'}_INFINITY"
    return repr(float(value))


def numbers(values: Iterable[float]) -> str:
    return ", ".join(map(number, values))


def elements(array: Array, *, nan_bits: bool = False) -> list[str]:
    """In c order. BigInteger, `parseDouble` or, for a narrower float, `parseFloat` reads them exactly.

    With `nan_bits`, a NaN that differs from Java's is given by its bits, as in 0xffc00000.
    """
    flat, dtype = np.ravel(array), dtype_name(array)
    if dtype not in FLOATS:
        return [str(int(value)) for value in flat.tolist()]
    wide = flat if dtype == "float64" else flat.astype(np.float32)
    words = [str(value).removesuffix(".0").replace("inf", "Infinity").replace("nan", "NaN") for value in wide]
    if nan_bits:
        bits, usual = (each.view(f"u{flat.itemsize}") for each in (flat, np.array(np.nan, flat.dtype)))
        for index in np.flatnonzero(np.isnan(wide) & (bits != usual)):
            words[index] = hex(bits[index])
    return words
