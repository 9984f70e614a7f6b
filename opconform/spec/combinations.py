"""Combinations of dtypes: one for each type variable of an op, written as in "uint8+int8".

Cases, cells and baselines hold such a label where an op with one variable has its dtype. A plain dtype is
a combination of one.
"""

from collections.abc import Collection, Iterable
from itertools import product

from opconform.spec.dtypes import ALL_DTYPES, FLOATS
from opconform.spec.errors import suggestion

SEPARATOR = "+"


def parts(combination: str) -> list[str]:
    return combination.split(SEPARATOR)


def combined(*by_variable: Iterable[str]) -> tuple[str, ...]:
    """Every combination of these dtypes, which are given for each type variable in the spec's order."""
    return tuple(map(SEPARATOR.join, product(*by_variable)))


def is_combined(dtype: str) -> bool:
    return SEPARATOR in dtype


def is_offered(combination: str, offered: Collection[str]) -> bool:
    """Whether a route with these `dtypes` takes it: they list the combination, or each of its dtypes."""
    return combination in offered or all(dtype in offered for dtype in parts(combination))


def mentioned(combinations: Iterable[str]) -> set[str]:
    return {dtype for combination in combinations for dtype in parts(combination)}


def has_floating(combination: str) -> bool:
    return any(dtype in FLOATS for dtype in parts(combination))


def in_table_order(combination: str) -> list[int]:
    """A key to sort by."""
    return [ALL_DTYPES.index(dtype) for dtype in parts(combination)]


def why_unknown(combination: str) -> str:
    """Empty if each of its parts is a dtype."""
    for dtype in parts(combination):
        if dtype not in ALL_DTYPES:
            return f"unknown dtype '{dtype}'{suggestion(dtype, ALL_DTYPES)}"
    return ""
