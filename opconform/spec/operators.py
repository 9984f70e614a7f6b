"""What each infix operator does to plain values, and which op it stands for on tensors."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from opconform.spec.cost import MAX_INTEGER_BITS, NUMBERS, check_length, limited, sized

Operator = tuple[Callable[..., Any], str | None]
_SEQUENCES = (tuple, str)


def _add(left: Any, right: Any) -> Any:
    if isinstance(left, _SEQUENCES):
        check_length(len(left) + len(right))
        return sized(left + right)
    return limited(left + right)


def _multiply(left: Any, right: Any) -> Any:
    if type(left) in NUMBERS and type(right) in NUMBERS:
        return limited(left * right)
    for items, times in ((left, right), (right, left)):
        if isinstance(items, _SEQUENCES) and isinstance(times, int):
            # Repeating lists of lists would grow a value far faster than its length shows.
            if any(isinstance(item, tuple) for item in items):
                raise TypeError("a list of lists cannot be repeated")
            check_length(len(items) * times)
            return sized(items * times)
    return limited(left * right)


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and exponent > MAX_INTEGER_BITS:
        raise OverflowError(f"an integer's exponent is past the limit of {MAX_INTEGER_BITS}")
    result = base**exponent
    if isinstance(result, complex):
        raise ValueError("a negative number has no fractional power")
    return limited(result)


def _remainder(left: Any, right: Any) -> Any:
    if isinstance(left, str):
        raise TypeError("% does not format text")
    return left % right


def _tensors_only(*_: Any) -> Any:
    raise TypeError("&, | and ~ are for tensors: use and, or, not")


OPERATORS: dict[type[ast.AST], Operator] = {
    ast.Add: (_add, "add"),
    ast.Sub: (operator.sub, "subtract"),
    ast.Mult: (_multiply, "multiply"),
    ast.Div: (operator.truediv, "divide"),
    ast.FloorDiv: (operator.floordiv, "floor_divide"),
    ast.Mod: (_remainder, "remainder"),
    ast.Pow: (_power, "pow"),
    ast.MatMult: (operator.matmul, "matmul"),
    ast.BitAnd: (_tensors_only, "logical_and"),
    ast.BitOr: (_tensors_only, "logical_or"),
    ast.Eq: (operator.eq, "equal"),
    ast.NotEq: (operator.ne, "not_equal"),
    ast.Lt: (operator.lt, "less"),
    ast.LtE: (operator.le, "less_equal"),
    ast.Gt: (operator.gt, "greater"),
    ast.GtE: (operator.ge, "greater_equal"),
    ast.In: (lambda item, items: item in items, None),
    ast.NotIn: (lambda item, items: item not in items, None),
    ast.USub: (operator.neg, "negative"),
    ast.Invert: (_tensors_only, "logical_not"),
    ast.UAdd: (operator.pos, None),
    ast.Not: (operator.not_, None),
}
