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


def named(name: str, where: Location) -> Formula:
    return Formula(where, frozenset([name]), itemgetter(name), name)


def compile_formula(node: YamlNode, known: Collection[str], spec: Spec) -> Formula:
    if isinstance(node.content, dict):
        for key, value in node.content.items():
            if value.content == "" and key.count(")") + key.count("]") > key.count("(") + key.count("["):
                raise value.key_error("inside { }, quote an expression that contains a comma")
        parts = {key: compile_formula(value, known, spec) for key, value in node.content.items()}
        return Formula(
            node.where,
            frozenset().union(*(part.names for part in parts.values())),
            lambda names: {key: part.evaluate(names) for key, part in parts.items()},
        )
    source = _source(node)
    source = SPELLINGS.get(source, source)
    if source in known:
        return named(source, node.where)
    expression = compile_expression(source, node.where, known)
    _check_calls(expression)
    check_choices(expression, choices_of(spec))
    if isinstance(expression.tree, ast.Constant):
        # Now, so that a number past the limit shows before any case runs.
        expression.evaluate({})
    return Formula(node.where, expression.names, partial(expression.evaluate, call=call_memory_function))


def _source(node: YamlNode) -> str:
    # An expression that is a whole list has already been split up by YAML.
    return f"[{', '.join(map(_source, node.content))}]" if isinstance(node.content, list) else node.text()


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
