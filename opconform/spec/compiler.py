"""From the syntax tree of an expression to closures."""

import ast
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from opconform.spec import closures
from opconform.spec.closures import Closure, Environment
from opconform.spec.cost import MAX_INTEGER_BITS, WORK_PER_NODE, check_length, limited
from opconform.spec.errors import Location, SpecError, suggestion
from opconform.spec.functions import FUNCTIONS, INSTANT_FUNCTIONS
from opconform.spec.operators import OPERATORS, Operator
from opconform.spec.tensor import Tensor

MAX_DEPTH = 50
# The one function that takes a `lambda`.
SCAN = "scan"
CONSTANTS = {"true": True, "false": False, "none": None, "pi": math.pi, "inf": math.inf, "nan": math.nan}
OPS_INSTEAD = {
    "max": "maximum or reduce_max",
    "min": "minimum or reduce_min",
    **{name: f"reduce_{name}" for name in ("sum", "prod", "all", "any")},
}
_BUILDERS = (ast.List, ast.Tuple, ast.Dict, ast.ListComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Renaming:
    """The ops to run in place of some that are called by name, and of some that operators stand for."""

    calls: Mapping[str, str] = field(default_factory=dict)
    operators: Mapping[str, str] = field(default_factory=dict)


class Compiler:
    def __init__(self, source: str, where: Location, known: Collection[str], renaming: Renaming) -> None:
        self.renaming = renaming
        self.source = source
        self.where = where
        self.known = known
        self.loop_names: list[str] = []
        self.used: set[str] = set()
        self.calls: list[tuple[str, ast.Call]] = []
        self.depth = 0

    def error(self, problem: str) -> SpecError:
        return SpecError(self.where, f"{problem} (in: {self.source})")

    def compile(self, node: ast.expr, read: bool = True) -> Closure:
        """`read` is whether what uses the value may go through all of it."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"nested deeper than the limit of {MAX_DEPTH} levels")
        closure = self._dispatch(node)
        self.depth -= 1
        if isinstance(node, _BUILDERS):
            closure = closures.size_limited(closure)
        return closures.metered(closure) if self.loop_names and read else closure

    def _dispatch(self, node: ast.expr) -> Closure:
        match node:
            case ast.Constant(value=bool() | int() | float() | str() as value):
                too_long = isinstance(value, int) and value.bit_length() > MAX_INTEGER_BITS
                return (lambda scope: limited(value)) if too_long else (lambda scope: value)
            case ast.Name(id=name):
                return self._name(name)
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return self._list(items)
            case ast.Dict(keys=keys, values=values) if None not in keys:
                pairs = [(self.compile(k), self.compile(v)) for k, v in zip(keys, values, strict=True) if k]
                return lambda scope: {key(scope): value(scope) for key, value in pairs}
            case ast.UnaryOp(op=op, operand=operand):
                return closures.unary(self._operator(op), self.compile(operand))
            case ast.BinOp(left=left, op=op, right=right):
                return closures.binary(self._operator(op), self.compile(left), self.compile(right))
            case ast.Compare(left=left, ops=[comparison], comparators=[right]):
                return closures.binary(self._operator(comparison), self.compile(left), self.compile(right))
            case ast.BoolOp(op=op, values=values):
                return closures.junction([self.compile(value) for value in values], isinstance(op, ast.Or))
            case ast.Compare(left=left, ops=ops, comparators=rights):
                first = self.compile(left)
                links = [(self._operator(o), self.compile(c)) for o, c in zip(ops, rights, strict=True)]
                return closures.chain(first, links)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                condition, then, otherwise = self.compile(test), self.compile(body), self.compile(orelse)
                return lambda scope: then(scope) if condition(scope) else otherwise(scope)
            case ast.Subscript(value=container, slice=position):
                whole, index = self.compile(container, read=False), self.compile(position)
                return lambda scope: whole(scope)[index(scope)]
            case ast.Slice(lower=lower, upper=upper, step=step):
                a, b, c = (end and self.compile(end) for end in (lower, upper, step))
                return lambda scope: slice(a and a(scope), b and b(scope), c and c(scope))
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name, node)
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node.elt, node.generators)
            case ast.Attribute() | ast.Call(func=ast.Attribute()):
                raise self.error("there is no attribute access: write shape(x), not x.shape")
        raise self.error(f"{type(node).__name__} is not part of the expression language")

    def _name(self, name: str) -> Closure:
        if name not in self.loop_names:
            if name in self.known:
                self.used.add(name)
            elif name in CONSTANTS:
                constant = CONSTANTS[name]
                return lambda scope: constant
            else:
                raise self.error(f"unknown name '{name}'{suggestion(name, self.known)}")
        return lambda scope: scope.names[name]

    def _list(self, nodes: list[ast.expr], read: bool = True) -> Closure:
        if not any(isinstance(node, ast.Starred) for node in nodes):
            return closures.listed([self.compile(node, read) for node in nodes])
        runs = [self.compile(n.value) if isinstance(n, ast.Starred) else self._list([n]) for n in nodes]

        def spread(scope: Environment) -> tuple[Any, ...]:
            result: list[Any] = []
            for run in runs:
                result.extend(run(scope))
                check_length(len(result))
            return tuple(result)

        return spread

    def _operator(self, op: ast.AST) -> Operator:
        if type(op) not in OPERATORS:
            hint = ": a power is written **" if isinstance(op, ast.BitXor) else ""
            raise self.error(f"the operator {type(op).__name__} is not supported{hint}")
        plain, tensor_op = OPERATORS[type(op)]
        return plain, tensor_op and self.renaming.operators.get(tensor_op, tensor_op)

    def _call(self, name: str, node: ast.Call) -> Closure:
        if any(keyword.arg is None for keyword in node.keywords):
            raise self.error("** is not supported in a call")
        self.calls.append((name, node))
        if name in INSTANT_FUNCTIONS and (subject := self._only_argument(node)):
            instant = FUNCTIONS[name]
            return lambda scope: instant(scope.names[subject])
        plain, callee = FUNCTIONS.get(name), self.renaming.calls.get(name, name)
        if plain and name in OPS_INSTEAD:
            plain = _refusing_tensors(name, plain)
        if name == SCAN and node.args and isinstance(node.args[0], ast.Lambda):
            positional = closures.prepended(self._step(node.args[0]), self._list(node.args[1:]))
        else:
            positional = self._list(node.args, read=name not in INSTANT_FUNCTIONS)
        keywords = {str(keyword.arg): self.compile(keyword.value) for keyword in node.keywords}
        if len(keywords) < len(node.keywords):
            raise self.error(f"{name}() is given the same keyword twice")

        if plain and name != "abs" and not keywords:
            return lambda scope: plain(*positional(scope))

        def call(scope: Environment) -> Any:
            args = positional(scope)
            named = {key: value(scope) for key, value in keywords.items()} if keywords else {}
            # `abs` is both a function on numbers and an op.
            if plain is None or (name == "abs" and args and isinstance(args[0], Tensor)):
                return scope.call(callee, list(args), named)
            return plain(*args, **named)

        return call

    def _only_argument(self, call: ast.Call) -> str | None:
        """The name in a call such as `shape(x)`, which is the commonest part of any rule."""
        match call:
            case ast.Call(args=[ast.Name(id=name) as argument], keywords=[]) if name not in CONSTANTS:
                self.compile(argument)
                return name
        return None

    def _step(self, node: ast.Lambda) -> Closure:
        """It is only ever an argument of `scan`, so nothing can name it and it cannot recur."""
        names, given = [argument.arg for argument in node.args.args], node.args
        others = (given.posonlyargs, given.vararg, given.kwonlyargs, given.kwarg, given.defaults)
        if not names or any(others):
            raise self.error("the step of scan() takes only plain names")
        self.loop_names += names
        body = self.compile(node.body)
        del self.loop_names[-len(names) :]
        return closures.function(names, body)

    def _comprehension(self, element: ast.expr, loops: list[ast.comprehension]) -> Closure:
        loop, *inner_loops = loops
        unpacks = isinstance(loop.target, ast.Tuple)
        targets = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
        names = [target.id for target in targets if isinstance(target, ast.Name)]
        if loop.is_async or not names or len(names) < len(targets):
            raise self.error("a loop binds a name or a flat list of names")
        source = self.compile(loop.iter)
        self.loop_names += names
        tests = [self.compile(test) for test in loop.ifs]
        body = self._comprehension(element, inner_loops) if inner_loops else self.compile(element)
        del self.loop_names[-len(names) :]
        work = WORK_PER_NODE * sum(1 for part in (element, *loop.ifs) for _ in ast.walk(part))
        return closures.loop(names if unpacks else names[0], source, tests, body, bool(inner_loops), work)


def _refusing_tensors(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    def checked(*args: Any, **keywords: Any) -> Any:
        for arg in args:
            if isinstance(arg, Tensor):
                raise TypeError(f"{name}() is for numbers and lists; for tensors use {OPS_INSTEAD[name]}")
        return function(*args, **keywords)

    return checked
