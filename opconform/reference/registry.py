"""The functions that formulas can call. Each takes a Mode first; a trailing _ is dropped from its name."""

from collections.abc import Callable
from typing import Any, TypeVar

FormulaFunction = TypeVar("FormulaFunction", bound=Callable[..., Any])

PRIMITIVES: dict[str, Callable[..., Any]] = {}
HELPERS: dict[str, Callable[..., Any]] = {}
ELEMENTWISE: set[Callable[..., Any]] = set()


def primitive(function: FormulaFunction) -> FormulaFunction:
    """The meaning of the op of this name: it gets the inputs as Values, then the attributes by keyword."""
    PRIMITIVES[function.__name__.removesuffix("_")] = function
    return function


def helper(function: FormulaFunction) -> FormulaFunction:
    """A function for formulas that is not an op: it gets its arguments as they are written."""
    HELPERS[function.__name__.removesuffix("_")] = function
    return function


def elementwise(function: FormulaFunction) -> FormulaFunction:
    """Says that each element of its result, and that element's bound, follow from one of each operand."""
    ELEMENTWISE.add(function)
    return function


def for_each_rank(
    table: dict[str, Callable[..., Any]], name: str
) -> Callable[[FormulaFunction], FormulaFunction]:
    """One function for 1, 2 and 3 spatial axes, under a name such as "conv{}d" with that number in it."""

    def register(function: FormulaFunction) -> FormulaFunction:
        table.update({name.format(axes): function for axes in (1, 2, 3)})
        return function

    return register
