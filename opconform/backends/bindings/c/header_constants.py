"""The value of a constant expression in a header, as in an enum or a macro."""

import math
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from pycparser import c_ast

from opconform.backends.bindings.c.declarations import DeclarationError, Declarator

Number = int | float
UNARY: dict[str, Callable[[Any], Any]] = {
    "-": operator.neg, "+": operator.pos, "~": operator.invert, "!": operator.not_,
}  # fmt: skip
BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "|": operator.or_, "&": operator.and_,
    "^": operator.xor, ">>": operator.rshift, "<": operator.lt, ">": operator.gt, "<=": operator.le,
    ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
    "<<": lambda a, b: a << min(b, 64),
    "/": lambda a, b: a / b if isinstance(a * b, float) else abs(a) // abs(b) * (-1 if a * b < 0 else 1),
}  # fmt: skip
# How <math.h> spells INFINITY, HUGE_VAL and NAN.
BUILT_INS = {"__builtin_inf": math.inf, "__builtin_huge_val": math.inf, "__builtin_nan": math.nan}


def constant(tree: Any, enumerator: Callable[[str], int], type_of: Callable[[Any], Declarator]) -> Number:
    """`enumerator` gives the value of a name, and `type_of` resolves the type in a cast."""

    def value(node: Any) -> Number:
        match node:
            case c_ast.Constant():
                return _literal(node)
            case c_ast.ID():
                return enumerator(node.name)
            case c_ast.Cast():
                return _cast(value(node.expr), type_of(node.to_type.type))
            case c_ast.UnaryOp() if node.op in UNARY:
                return _wrapped(node, +UNARY[node.op](value(node.expr)))
            case c_ast.BinaryOp() if node.op in BINARY:
                return +BINARY[node.op](value(node.left), value(node.right))
            case c_ast.TernaryOp():
                return value(node.iftrue if value(node.cond) else node.iffalse)
            case c_ast.FuncCall(name=c_ast.ID(name=name)) if (
                stem := re.sub("(?<=inf|val|nan)[fl]$", "", name)
            ) in BUILT_INS:
                return BUILT_INS[stem]
        raise DeclarationError("it is not a number, or has an operator that opconform does not evaluate")

    try:
        return value(tree)
    except (TypeError, ArithmeticError, ValueError) as error:
        raise DeclarationError(str(error)) from None


def _literal(node: Any) -> Number:
    text = node.value.lower()
    if re.fullmatch(r"'[^\\]'", text):
        return ord(node.value[1])
    if "int" in node.type:
        digits = text.rstrip("ul")
        return int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0)
    number = float.fromhex(text.rstrip("fl")) if text.startswith("0x") else float(text.rstrip("fl"))
    return float(np.float32(number)) if node.type == "float" else number


def _wrapped(node: Any, number: Number) -> Number:
    """For `~0U` and `-1UL`."""
    kind = getattr(node.expr, "type", "") if isinstance(node.expr, c_ast.Constant) else ""
    return number % 2 ** (64 if "long" in kind else 32) if "unsigned" in kind else number


def _cast(number: Number, to: Declarator) -> Number:
    if not to.is_number or to.vector:
        raise DeclarationError("it is not a number")
    return np.array(number).astype(str(to.element)).item()
