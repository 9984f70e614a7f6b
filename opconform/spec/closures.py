"""The pieces that an expression is compiled to."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from opconform.spec.cost import MAX_ITERATIONS, MAX_WORK, NUMBERS, sized, work_of
from opconform.spec.operators import Operator
from opconform.spec.tensor import Tensor

# Runs a function that is not one of FUNCTIONS: an op in a formula, or a chooser in `draw`.
Caller = Callable[[str, list[Any], dict[str, Any]], Any]


def no_tensor_arithmetic(name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
    raise TypeError("arithmetic on tensors belongs in 'define' and 'gradient'")


@dataclass(slots=True)
class Environment:
    names: dict[str, Any]
    call: Caller = no_tensor_arithmetic
    iterations: int = 0
    work: int = 0

    def charge(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise OverflowError(f"loops do more than the limit of {MAX_WORK} units of work")


Closure = Callable[[Environment], Any]


def size_limited(inner: Closure) -> Closure:
    return lambda scope: sized(inner(scope))


def metered(inner: Closure) -> Closure:
    """For an operand in a loop, where the time to read it is multiplied."""

    def apply(scope: Environment) -> Any:
        operand = inner(scope)
        if type(operand) not in NUMBERS:
            scope.charge(work_of(operand))
        return operand

    return apply


def unary(operator: Operator, inner: Closure) -> Closure:
    plain, tensor_op = operator

    def apply(scope: Environment) -> Any:
        operand = inner(scope)
        if tensor_op and isinstance(operand, Tensor):
            return scope.call(tensor_op, [operand], {})
        return plain(operand)

    return apply


def binary(operator: Operator, first: Closure, second: Closure) -> Closure:
    return lambda scope: _operate(scope, operator, first(scope), second(scope))


def _operate(scope: Environment, operator: Operator, left: Any, right: Any) -> Any:
    plain, tensor_op = operator
    if tensor_op and (isinstance(left, Tensor) or isinstance(right, Tensor)):
        return scope.call(tensor_op, [left, right], {})
    return plain(left, right)


def listed(items: list[Closure]) -> Closure:
    """Most lists are short, and a loop would cost more than their items do."""
    match items:
        case [only]:
            return lambda scope: (only(scope),)
        case [first, second]:
            return lambda scope: (first(scope), second(scope))
        case [first, second, third]:
            return lambda scope: (first(scope), second(scope), third(scope))
    return lambda scope: tuple([item(scope) for item in items])


def junction(parts: list[Closure], decisive: bool) -> Closure:
    """`or` if a true part decides it, and `and` if a false one does."""

    def apply(scope: Environment) -> bool:
        for part in parts:
            if bool(part(scope)) is decisive:
                return decisive
        return not decisive

    return apply


def chain(first: Closure, links: list[tuple[Operator, Closure]]) -> Closure:
    def apply(scope: Environment) -> bool:
        left = first(scope)
        for operator, operand in links:
            right = operand(scope)
            if not _operate(scope, operator, left, right):
                return False
            left = right
        return True

    return apply


def prepended(first: Closure, others: Closure) -> Closure:
    return lambda scope: (first(scope), *others(scope))


def function(parameters: list[str], body: Closure) -> Closure:
    """A `lambda`. Each call has the limits on loops to itself, and `scan` limits the calls."""

    def apply(scope: Environment, *args: Any) -> Any:
        if len(args) != len(parameters):
            raise TypeError(f"the step takes {len(parameters)} tensors, but is given {len(args)}")
        return body(Environment({**scope.names, **dict(zip(parameters, args, strict=True))}, scope.call))

    return lambda scope: partial(apply, scope)


def loop(
    target: str | list[str], source: Closure, tests: list[Closure], body: Closure, nested: bool, work: int
) -> Closure:
    """One `for` of a comprehension. If `nested`, the body is the next one, and gives several items."""
    name = target if isinstance(target, str) else None

    def apply(scope: Environment) -> tuple[Any, ...]:
        items, outer = source(scope), scope.names
        scope.charge(len(outer) + work * min(len(items), MAX_ITERATIONS))
        scope.names = inner = dict(outer)
        result: list[Any] = []
        for item in items:
            if name:
                inner[name] = item
            else:
                inner.update(zip(target, item, strict=True))
            if not tests or all(test(scope) for test in tests):
                parts = body(scope) if nested else (body(scope),)
                for part in parts:
                    result.append(part)
                    if type(part) is tuple:
                        scope.iterations += len(part)
            scope.iterations += 1
            if scope.iterations > MAX_ITERATIONS:
                raise OverflowError(f"loops run past the limit of {MAX_ITERATIONS} iterations")
        scope.names = outer
        return tuple(result)

    return apply
