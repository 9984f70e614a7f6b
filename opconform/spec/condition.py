"""A condition on a case, such as that of a known fault."""

import ast
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.spec.choices import Choices, check_choices
from opconform.spec.contents import SUMMARIES
from opconform.spec.dtypes import TensorType
from opconform.spec.elementwise import TENSOR_FUNCTIONS, TENSOR_OPERATORS
from opconform.spec.errors import Location, SpecError, suggestion
from opconform.spec.expression import Expression, compile_expression, compile_tree
from opconform.spec.functions import CONTENT_FUNCTIONS, FUNCTIONS, INSTANT_FUNCTIONS
from opconform.spec.inference import holds
from opconform.spec.tensor import Tensor

ALWAYS = "true"
_NO_ELEMENTS = np.empty(0)
SAMPLED_ELEMENTS = 10_000
_OF_ELEMENTS = SUMMARIES | TENSOR_FUNCTIONS


def summarise(name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
    """Runs the functions and operators on tensors that only a condition has."""
    function = _OF_ELEMENTS.get(name) or TENSOR_OPERATORS.get(name)
    if function is None:
        raise TypeError(f"a condition has no {name} of tensors")
    with np.errstate(all="ignore"):
        return function(*map(_unsampled, args), **keywords)


class _Sample(Tensor):
    """A tensor that is too large for `values`. It keeps its shape, and shows some evenly spread elements."""

    __slots__ = ("whole",)

    def __init__(self, whole: Tensor) -> None:
        spread = np.linspace(0, whole.data.size - 1, SAMPLED_ELEMENTS, dtype=int)
        super().__init__(whole.dtype, whole.data.flat[spread])
        self.shape, self.whole = whole.shape, whole


@dataclass(frozen=True)
class Condition:
    source: str
    # The sides of an outermost `or`. One that has no value, as with a dim that is not there, is false.
    alternatives: tuple[Expression, ...]

    def holds(self, names: dict[str, Any]) -> bool:
        return any(_holds_at_any_size(alternative, names) for alternative in self.alternatives)

    @property
    def compared_with_text(self) -> set[str]:
        """The names that it treats as text, as in `norm == 'inf'` or `index_of(['l1', 'inf'], norm)`."""
        names: set[str] = set()
        for node in (node for side in self.alternatives for node in ast.walk(side.tree)):
            if isinstance(node, ast.Compare | ast.Call):
                operands = list(ast.iter_child_nodes(node))
                if any(map(_is_text, operands)):
                    names |= {operand.id for operand in operands if isinstance(operand, ast.Name)}
        return names


def _holds_at_any_size(expression: Expression, names: dict[str, Any]) -> bool:
    try:
        return holds(expression, names, summarise)
    except SpecError as error:
        if not isinstance(error.__cause__, OverflowError):
            raise
    return holds(expression, {name: _sampled(value) for name, value in names.items()}, summarise)


def _sampled(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_sampled, value))
    return _Sample(value) if isinstance(value, Tensor) and value.data.size > SAMPLED_ELEMENTS else value


def _unsampled(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_unsampled, value))
    return value.whole if isinstance(value, _Sample) else value


def _elements_read(node: ast.AST) -> set[str]:
    """The names under it, but for those of which it asks only the type."""
    match node:
        case ast.Name(id=name):
            return {name}
        case ast.Call(func=ast.Name(id=name), args=[ast.Name() | ast.Subscript()]) if (
            name in INSTANT_FUNCTIONS
        ):
            return set()
    return set().union(*map(_elements_read, ast.iter_child_nodes(node)))


def _is_text(node: ast.AST) -> bool:
    if isinstance(node, ast.List | ast.Tuple):
        return any(map(_is_text, node.elts))
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def compile_condition(
    source: str,
    where: Location,
    known: Collection[str],
    typed: Iterable[str] = (),
    choices: Mapping[str, Choices] | None = None,
) -> Condition:
    """`typed` names tensors of which only the dtype and shape are known."""
    hollow = set(typed) - set(known)
    whole = compile_expression(source, where, {*known, *hollow})
    check_choices(whole, choices or {})
    for name, call in whole.calls:
        if name not in FUNCTIONS and name not in _OF_ELEMENTS:
            hint = suggestion(name, [*FUNCTIONS, *_OF_ELEMENTS])
            raise SpecError(where, f"unknown function '{name}'{hint}")
        if name in (*CONTENT_FUNCTIONS, *_OF_ELEMENTS) and (read := _elements_read(call) & hollow):
            raise SpecError(
                where, f"a condition sees the dtype and shape of {min(read)}, but not its elements"
            )
    if isinstance(whole.tree, ast.BoolOp) and isinstance(whole.tree.op, ast.Or):
        sides = (compile_tree(ast.unparse(side), where, side, whole.names) for side in whole.tree.values)
        return Condition(whole.source, tuple(sides))
    return Condition(whole.source, (whole,))


def hollow_tensor(of: TensorType) -> Tensor:
    tensor = Tensor(of.dtype, _NO_ELEMENTS)
    tensor.shape = of.shape
    return tensor
