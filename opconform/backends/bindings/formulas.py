"""A YAML value as something to evaluate: an expression, or a list or mapping of them."""

import ast
import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any

from opconform.backends.bindings.memory import MEMORY_FUNCTIONS, call_memory_function
from opconform.spec.choices import check_choices, choices_of
from opconform.spec.errors import Location, SpecError, suggestion
from opconform.spec.expression import Expression, compile_expression
from opconform.spec.functions import FUNCTIONS
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

# Other spellings: YAML's, C's and Python's.
SPELLINGS = {
    "TRUE": "true",
    "FALSE": "false",
    **dict.fromkeys(["NULL", "Null", "nullptr", "None", "~"], "null"),
}
CALLABLE = {**FUNCTIONS, **MEMORY_FUNCTIONS}


@dataclass(frozen=True)
class Formula:
    where: Location
    # The names that it reads.
    names: frozenset[str]
    evaluate: Callable[[dict[str, Any]], Any]
    # Set if it is only a name.
    bare: str = ""
    # The names of the tensors, or lists of them, whose `strides` it reads.
    strided: frozenset[str] = frozenset()


def named(name: str, where: Location) -> Formula:
    return Formula(where, frozenset([name]), itemgetter(name), name)


def compile_formula(node: YamlNode, known: Collection[str], spec: Spec | None) -> Formula:
    """`spec` is None for a call that belongs to no op."""
    if isinstance(node.content, dict):
        for key, value in node.content.items():
            if value.content == "" and key.count(")") + key.count("]") > key.count("(") + key.count("["):
                raise value.key_error("inside { }, quote an expression that contains a comma")
        parts = {key: compile_formula(value, known, spec) for key, value in node.content.items()}
        return Formula(
            node.where,
            frozenset().union(*(part.names for part in parts.values())),
            lambda names: {key: part.evaluate(names) for key, part in parts.items()},
            strided=frozenset().union(*(part.strided for part in parts.values())),
        )
    source = source_of(node)
    source = SPELLINGS.get(source, source)
    if source in known:
        return named(source, node.where)
    expression = compile_expression(source, node.where, known)
    _check_calls(expression)
    check_choices(expression, choices_of(spec) if spec else {})
    if isinstance(expression.tree, ast.Constant):
        # Now, so that a number past the limit shows before any case runs.
        expression.evaluate({})
    evaluate = partial(expression.evaluate, call=call_memory_function)
    return Formula(node.where, expression.names, evaluate, strided=_strided(expression))


def _strided(expression: Expression) -> frozenset[str]:
    def names_in(tree: ast.AST) -> set[str]:
        return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}

    names = {name for function, call in expression.calls if function == "strides" for name in names_in(call)}
    for loop in (node for node in ast.walk(expression.tree) if isinstance(node, ast.comprehension)):
        if names & names_in(loop.target):
            names |= names_in(loop.iter)
    return expression.names & names


def source_of(node: YamlNode) -> str:
    if isinstance(node.content, dict):
        return f"{{{', '.join(f'{key!r}: {source_of(each)}' for key, each in node.content.items())}}}"
    # An expression that is a whole list has already been split up by YAML.
    return f"[{', '.join(map(source_of, node.content))}]" if isinstance(node.content, list) else node.text()


def _check_calls(expression: Expression) -> None:
    for name, call in expression.calls:
        if name not in CALLABLE:
            problem = f"unknown function '{name}'{suggestion(name, CALLABLE)}"
            raise SpecError(expression.where, f"{problem} (in: {expression.source})")
        if not any(isinstance(argument, ast.Starred) for argument in call.args):
            keywords = {str(each.arg): each for each in call.keywords}
            try:
                inspect.signature(CALLABLE[name]).bind(*call.args, **keywords)
            except TypeError as error:
                raise SpecError(expression.where, f"{name}(): {error}, in: {expression.source}") from None
