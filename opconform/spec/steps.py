"""Which ops a formula calls, infix operators included, found without running it."""

import ast
from collections.abc import Mapping, Sequence
from functools import lru_cache

from opconform.spec.compiler import Renaming
from opconform.spec.expression import Expression
from opconform.spec.functions import FUNCTIONS
from opconform.spec.model import Spec
from opconform.spec.operators import OPERATORS

# Attributes of these types enter a formula as 0-d tensors, so that their rounding is accounted for.
TENSOR_ATTRIBUTES = ("float", "scalar")


Calls = Sequence[tuple[str, Expression]]


@lru_cache(maxsize=1024)
def calls_in_define(spec: Spec) -> Calls:
    """Each call as it is written, with its step."""
    return _calls(spec.define, _given_tensors(spec))


def called_in_define(spec: Spec) -> list[str]:
    """Each function once, in the order of its first call."""
    return list(dict.fromkeys(function for function, _ in calls_in_define(spec)))


@lru_cache(maxsize=1024)
def called_in_gradient(spec: Spec) -> Sequence[str]:
    tensors = _given_tensors(spec) | {*spec.outputs, *spec.cotangents}
    _calls(spec.define, tensors)
    return tuple(dict.fromkeys(function for function, _ in _calls(spec.gradient, tensors)))


def _given_tensors(spec: Spec) -> set[str]:
    return {*spec.all_inputs, *(name for name, attr in spec.attrs.items() if attr.type in TENSOR_ATTRIBUTES)}


def _calls(steps: Mapping[str, Expression], tensors: set[str]) -> Calls:
    calls: list[tuple[str, Expression]] = []
    for name, step in steps.items():
        found: list[str] = []
        if _is_tensor(step.tree, tensors, found, step.renaming):
            tensors.add(name)
        calls += [(function, step) for function in found]
    return calls


def _is_tensor(node: ast.AST, tensors: set[str], found: list[str], renaming: Renaming) -> bool:
    if isinstance(node, ast.Name):
        return node.id in tensors
    if isinstance(node, ast.Lambda):
        return _is_tensor(node.body, tensors | {each.arg for each in node.args.args}, found, renaming)
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        for loop in node.generators:
            if _is_tensor(loop.iter, tensors, found, renaming):
                tensors = tensors | {part.id for part in ast.walk(loop.target) if isinstance(part, ast.Name)}
        return _is_tensor(node.elt, tensors, found, renaming)
    children = [*node.args, *node.keywords] if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    results = [_is_tensor(child, tensors, found, renaming) for child in children]
    match node:
        case ast.Call(func=ast.Name(id=name)):
            if name in FUNCTIONS and not (name == "abs" and any(results)):
                return name in ("zip", "with_item") and any(results)
            found.append(renaming.calls.get(name, name))
            return True
        case ast.BinOp(op=op) | ast.UnaryOp(op=op) | ast.Compare(ops=[op]) if any(results):
            if tensor_op := OPERATORS[type(op)][1]:
                found.append(renaming.operators.get(tensor_op, tensor_op))
    return any(results)
