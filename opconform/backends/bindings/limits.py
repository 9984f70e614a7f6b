"""A route's limits as a target to steer cases towards."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from opconform.backends.bindings.formulas import Formula, compile_formula, source_of
from opconform.backends.bindings.names import GENERIC_NAMES, Variables, case_names, gradient_names
from opconform.backends.bindings.outline import RouteSettings
from opconform.backends.bindings.program import takes, with_let
from opconform.backends.bindings.recipe import Gate, names_read
from opconform.backends.layouts import BROADCAST
from opconform.backends.protocol import Call
from opconform.cases.aimed.aims import Form, Needs
from opconform.cases.case import Case
from opconform.spec.dtypes import FLOATS, NUMPY_DTYPES, Array, TensorType
from opconform.spec.errors import Location, UndefinedError
from opconform.spec.expression import compile_expression
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

Distance = Callable[[Variables], float]
# A condition that has no value, as with a dim that is not there, is further off than a false one.
UNDEFINED = 10.0
# A condition on tensors that calls no other function depends only on their ranks and dtypes.
RANK_FUNCTIONS = {"rank", "dtype", "is_floating", "len", "all", "any", "min", "max"}
_ZERO = bytes(8)


class Conditions:
    def __init__(self, spec: Spec, gradient: bool, needs: Needs, where: Location) -> None:
        self._spec, self._gradient, self._where = spec, gradient, where
        self._known = [*spec.all_inputs, *spec.attrs, *spec.outputs, *GENERIC_NAMES]
        self._known += [*spec.cotangents, *gradient_names(spec)] if gradient else []
        let: dict[str, Formula] = {}
        for name, source in needs.let:
            let[name] = self._compile(source)
            self._known.append(name)
        conditions = list(map(self._compile, needs.only_if))
        read = names_read(conditions, let)
        self._let = {name: formula for name, formula in let.items() if name in read}
        self._names_of = partial(case_names, spec, gradient, read)
        self._gates = [Gate(condition, self._names_of, self._let) for condition in conditions]
        self._reads_outputs = not read.isdisjoint([*spec.outputs, "results"])
        parts = [part for source in needs.only_if for part in _conjuncts(self._tree(source))]
        self._distances = list(map(self._distance, parts))
        self._of_ranks = [self._distance(part) for part in parts if self._is_about_ranks(part)]
        trees = [*parts, *(self._tree(source) for name, source in needs.let if name in read)]
        self.literals = list({repr(each): each for tree in trees for each in _literals(tree)}.values())

    def hold_for(self, call: Call) -> bool:
        # Invalid input has no outputs.
        return not (call.broken and self._reads_outputs) and all(takes(gate, call) for gate in self._gates)

    def takes(self, case: Case) -> bool:
        return self.hold_for(Call(case.inputs, case.attrs, case.outputs, case.dy, given=case.given))

    def suits_ranks(self, form: Form, outputs: tuple[TensorType, ...]) -> bool:
        names = self._names_of(self._call(form, outputs))
        return not any(distance(names) for distance in self._of_ranks)

    def distance(self, form: Form, outputs: tuple[TensorType, ...]) -> float:
        try:
            names = with_let(self._let, self._names_of(self._call(form, outputs)))
        except UndefinedError:
            return UNDEFINED * len(self._distances)
        return sum(distance(names) for distance in self._distances)

    def _call(self, form: Form, outputs: tuple[TensorType, ...]) -> Call:
        dy = tuple(_zeros(y) for y in outputs if self._gradient and y.dtype in FLOATS)
        return Call(tuple(map(_zeros, form.inputs)), form.attrs, outputs, dy, given=form.given)

    def _compile(self, source: str) -> Formula:
        return compile_formula(YamlNode(source, self._where), self._known, self._spec)

    def _tree(self, source: str) -> ast.expr:
        return compile_expression(source, self._where, [*self._known, "TRUE", "FALSE"]).tree

    def _is_about_ranks(self, tree: ast.expr) -> bool:
        expression = compile_expression(ast.unparse(tree), self._where, [*self._known, "TRUE", "FALSE"])
        tensors = {*self._spec.all_inputs, *self._spec.outputs, "inputs"}
        return expression.names <= tensors and {name for name, _ in expression.calls} <= RANK_FUNCTIONS

    def _distance(self, tree: ast.expr) -> Distance:
        """How many of its parts are false: the sides of `and`, the items of `all`, or those of two lists."""
        match tree:
            case ast.BoolOp(op=op, values=values):
                join, parts = sum if isinstance(op, ast.And) else min, list(map(self._distance, values))
                return lambda names: join(part(names) for part in parts)
            case ast.Compare(left=left, ops=ops, comparators=rights) if len(ops) > 1:
                links = zip([left, *rights], ops, rights, strict=False)
                chained: list[ast.expr] = [ast.Compare(first, [op], [second]) for first, op, second in links]
                return self._distance(ast.BoolOp(ast.And(), chained))
            case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]):
                return self._measured(_mismatches, left, right)
            case ast.Call(func=ast.Name(id="all"), args=[items]):
                return self._measured(lambda each: sum(not item for item in each), items)
        return self._measured(lambda holds: not holds, tree)

    def _measured(self, measure: Callable[..., float], *trees: ast.expr) -> Distance:
        formulas = [self._compile(ast.unparse(tree)) for tree in trees]

        def distance(names: Variables) -> float:
            try:
                return measure(*(formula.evaluate(names) for formula in formulas))
            except UndefinedError:
                return UNDEFINED

        return distance


def needs_of(settings: RouteSettings, arrangement: str = "") -> Needs | None:
    """For a route of a binding. It carries only the entries of `let` that its limits may read."""
    only_if = tuple(source_of(limit.only_if) for limit in settings.limits)
    let: list[tuple[str, str]] = []
    for name, node in reversed(list(settings.let.items())):
        if any(re.search(rf"\b{name}\b", source) for source in (*only_if, *(each for _, each in let))):
            let.insert(0, (name, source_of(node)))
    repeats = arrangement == BROADCAST
    return Needs(only_if, tuple(let), repeats) if only_if or repeats else None


def _zeros(of: TensorType) -> Array:
    """They take no memory."""
    return np.ndarray(of.shape, NUMPY_DTYPES[of.dtype], _ZERO, 0, (0,) * len(of.shape))


def _mismatches(left: Any, right: Any) -> float:
    if isinstance(left, tuple) and isinstance(right, tuple):
        return sum(a != b for a, b in zip(left, right, strict=False)) + 2 * abs(len(left) - len(right))
    return left != right


def _conjuncts(tree: ast.expr) -> list[ast.expr]:
    if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And):
        return [part for value in tree.values for part in _conjuncts(value)]
    return [tree]


def _literals(tree: ast.expr) -> Iterator[Any]:
    """Not those that only say which dim is meant, or how many there are."""
    match tree:
        case ast.Subscript(value=container):
            yield from _literals(container)
        case ast.Compare(left=ast.Call(func=ast.Name(id="rank"))):
            return
        case _:
            with suppress(ValueError, TypeError):
                value = ast.literal_eval(tree)
                yield tuple(value) if isinstance(value, list) else value
            for child in ast.iter_child_nodes(tree):
                inner = [child.iter, *child.ifs] if isinstance(child, ast.comprehension) else [child]
                for each in inner:
                    yield from _literals(each) if isinstance(each, ast.expr) else ()
