"""Quoted words in an expression, checked against what they are compared with.

A comparison with a misspelt dtype or choice is valid, and has the same value for every case.
"""

import ast
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise

from opconform.spec.dtypes import ALL_DTYPES
from opconform.spec.errors import SpecError, suggestion
from opconform.spec.expression import Expression
from opconform.spec.model import Spec

# The name of the list of attributes that a case leaves to their default.
OMITTED = "omitted"
# These give back items of their arguments.
_PASSING_ON = ("sorted", "joined")
# Loops over loops can multiply the places that a value comes from. Past so many, the rest go unchecked.
MAX_SOURCES = 1000


@dataclass(frozen=True)
class Choices:
    """The words that a value can be."""

    what: str
    words: Collection[str]
    # Otherwise it is one word, and `in` looks for a part of it.
    is_list: bool = False


_DTYPE = Choices("dtype", ALL_DTYPES)
# What each loop variable goes through.
Loops = Mapping[str, ast.expr]


def choices_of(spec: Spec) -> dict[str, Choices]:
    """By the name that an expression uses."""
    named = {name: Choices(f"variant of {name}", variants) for name, variants in spec.conventions.items()}
    for name, attribute in spec.attrs.items():
        if attribute.choices:
            named[name] = (
                _DTYPE if attribute.type == "dtype" else Choices(f"{name} of {spec.op}", attribute.choices)
            )
    if OMITTED not in (*spec.all_inputs, *spec.attrs, *spec.conventions, *spec.define, *spec.gradient):
        named[OMITTED] = Choices(f"attribute of {spec.op}", spec.attrs, is_list=True)
    return named


def check_choices(expression: Expression, named: Mapping[str, Choices]) -> None:
    if "'" not in expression.source and '"' not in expression.source:
        return
    for left, operator, right, loops in _comparisons(expression.tree, {}):
        for quoted, other in ((left, right), (right, left)):
            sources = list(islice(_sources(other, loops), MAX_SOURCES))
            choices = [each for source in sources if (each := _choices(source, named))]
            if not choices or len(choices) < len(sources):
                continue
            allowed = [word for each in choices for word in each.words]
            # As in `'float' in dtype(x)`.
            partly = (
                isinstance(operator, ast.In | ast.NotIn) and sources == [right] and not choices[0].is_list
            )
            for word in _words(quoted, loops):
                if not any(word in each if partly else word == each for each in allowed):
                    problem = f"unknown {choices[0].what} '{word}'{suggestion(word, allowed)}"
                    raise SpecError(expression.where, f"{problem} (in: {expression.source})")


def _comparisons(node: ast.AST, loops: Loops) -> Iterator[tuple[ast.expr, ast.cmpop, ast.expr, Loops]]:
    if isinstance(node, ast.Compare):
        for operator, (left, right) in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
            if isinstance(operator, ast.Eq | ast.NotEq | ast.In | ast.NotIn):
                yield left, operator, right, loops
    for child in ast.iter_child_nodes(node):
        yield from _comparisons(child, _inside(node, loops))


def _inside(node: ast.AST, loops: Loops) -> Loops:
    inner = dict(loops)
    for loop in node.generators if isinstance(node, ast.ListComp | ast.GeneratorExp) else ():
        for name in (each for each in ast.walk(loop.target) if isinstance(each, ast.Name)):
            # Nothing is known of a name that is unpacked.
            inner[name.id] = loop.iter if name is loop.target else ast.Constant(None)
    return inner


def _sources(node: ast.expr, loops: Loops) -> Iterator[ast.expr]:
    """The parts of an expression that its value, or the items of its value, come from."""
    match node:
        case ast.List(elts=parts) | ast.Tuple(elts=parts) if parts:
            pass
        case ast.Call(func=ast.Name(id=name), args=parts) if name in _PASSING_ON:
            pass
        case ast.IfExp():
            parts = [node.body, node.orelse]
        case ast.Starred():
            parts = [node.value]
        case ast.ListComp() | ast.GeneratorExp():
            parts, loops = [node.elt], _inside(node, loops)
        case ast.Name(id=name) if name in loops:
            parts, loops = [loops[name]], {other: loops[other] for other in loops if other != name}
        case _:
            yield node
            return
    for part in parts:
        yield from _sources(part, loops)


def _choices(source: ast.expr, named: Mapping[str, Choices]) -> Choices | None:
    match source:
        case ast.Call(func=ast.Name(id="dtype")):
            return _DTYPE
        case ast.Name(id=name):
            return named.get(name)
    return None


def _words(node: ast.expr, loops: Loops) -> list[str]:
    sources = islice(_sources(node, loops), MAX_SOURCES)
    constants = (source.value for source in sources if isinstance(source, ast.Constant))
    return [value for value in constants if isinstance(value, str)]
