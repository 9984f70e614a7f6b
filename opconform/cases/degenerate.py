"""An op is not defined where one of its steps is not, as for the maximum of an empty axis."""

import ast
from collections.abc import Mapping, Sequence
from typing import Any

from opconform.reference.engine import forward
from opconform.reference.value import Mode
from opconform.spec.dtypes import Array
from opconform.spec.functions import SIZE_FUNCTIONS
from opconform.spec.library import Library
from opconform.spec.model import Spec
from opconform.spec.steps import called_in_define

ELEMENTWISE_HELPERS = ("either", "between", "undefined_where")


def check_steps(library: Library, spec: Spec, inputs: Sequence[Array], attrs: Mapping[str, Any]) -> None:
    """Raises UndefinedError if the formula has no value because an input is empty or has no axis."""
    for array in inputs:
        if array.size == 0 or array.ndim == 0:
            if not library.derived(_ignores_shapes, spec.op):
                variants = library.conventions(spec.op, gradient=False)
                forward(library, spec, inputs, attrs, Mode({n: next(iter(v)) for n, v in variants.items()}))
            return


def _ignores_shapes(library: Library, op: str) -> bool:
    """Whether its formula asks for no shape, and its steps for no more than shapes that broadcast."""
    spec = library[op]
    called = {name for step in spec.define.values() for name, _ in step.calls}
    if spec.reference or called.intersection(["rank", *SIZE_FUNCTIONS]):
        return False
    steps = [step for step in called_in_define(spec) if step not in ELEMENTWISE_HELPERS]
    return all(
        step in library and _takes_any_shape(library[step]) and library.derived(_ignores_shapes, step)
        for step in steps
    )


def _takes_any_shape(spec: Spec) -> bool:
    rules = (*spec.requires.values(), *spec.assumes.values())
    parts = (*rules, *(output.shape for output in spec.outputs.values()))
    return all(_is_about_broadcasting(part.tree) for part in parts)


def _is_about_broadcasting(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="shape"), args=[ast.Name()]):
            return True
        case ast.Call(func=ast.Name(id="broadcastable" | "broadcast_shapes"), args=shapes):
            return all(map(_is_about_broadcasting, shapes))
    return False
