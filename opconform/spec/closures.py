"""The pieces that an expression is compiled to.

Every case evaluates dozens of expressions, so the usual operands (one or two of them, a bare name, a number)
have closures of their own, with no loop and no further call.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from opconform.spec.cost import MAX_ITERATIONS, MAX_WORK, NUMBERS, work_of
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


def metered(inner: Closure) -> Closure:
    """For an operand in a loop, where the time to read it is multiplied."""

    def apply(scope: Environment) -> Any:
        operand = inner(scope)
        if type(operand) not in NUMBERS:
            scope.charge(work_of(operand))
        return operand

    return apply


def metered_name(name: str) -> Closure:
    def apply(scope: Environment) -> Any:
        operand = scope.names[name]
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
    plain, tensor_op = operator

    def apply(scope: Environment) -> Any:
        left, right = first(scope), second(scope)
        if tensor_op and (isinstance(left, Tensor) or isinstance(right, Tensor)):
            return scope.call(tensor_op, [left, right], {})
        return plain(left, right)

    return apply


def binary_with_number(operator: Operator, first: Closure, right: float) -> Closure:
    plain, tensor_op = operator

    def apply(scope: Environment) -> Any:
        left = first(scope)
        if tensor_op and isinstance(left, Tensor):
            return scope.call(tensor_op, [left, right], {})
        return plain(left, right)

    return apply


def chain(first: Closure, links: list[tuple[Operator, Closure]]) -> Closure:
    def apply(scope: Environment) -> bool:
        left = first(scope)
        for (plain, tensor_op), operand in links:
            right = operand(scope)
            if tensor_op and (isinstance(left, Tensor) or isinstance(right, Tensor)):
                holds = scope.call(tensor_op, [left, right], {})
            else:
                holds = plain(left, right)
            if not holds:
                return False
            left = right
        return True

    return apply


def all_of(parts: list[Closure]) -> Closure:
    def apply(scope: Environment) -> bool:
        for part in parts:  # noqa: SIM110
            if not part(scope):
                return False
        return True

    return apply


def any_of(parts: list[Closure]) -> Closure:
    def apply(scope: Environment) -> bool:
        for part in parts:  # noqa: SIM110
            if part(scope):
                return True
        return False

    return apply


def listed(items: list[Closure]) -> Closure:
    match items:
        case []:
            return lambda scope: ()
        case [only]:
            return lambda scope: (only(scope),)
        case [first, second]:
            return lambda scope: (first(scope), second(scope))
    return lambda scope: tuple([item(scope) for item in items])


def plain_call(function: Callable[..., Any], arguments: list[Closure]) -> Closure:
    match arguments:
        case [only]:
            return lambda scope: function(only(scope))
        case [first, second]:
            return lambda scope: function(first(scope), second(scope))
        case [first, second, third]:
            return lambda scope: function(first(scope), second(scope), third(scope))
    return lambda scope: function(*[argument(scope) for argument in arguments])


def outer_call(name: str, arguments: list[Closure], keywords: Mapping[str, Closure]) -> Closure:
    """A call that the scope's caller carries out."""
    match arguments:
        case [] if not keywords:
            return lambda scope: scope.call(name, [], {})
        case [only] if not keywords:
            return lambda scope: scope.call(name, [only(scope)], {})
        case [first, second] if not keywords:
            return lambda scope: scope.call(name, [first(scope), second(scope)], {})

    def apply(scope: Environment) -> Any:
        args, named = [argument(scope) for argument in arguments], {}
        for keyword, argument in keywords.items():
            named[keyword] = argument(scope)
        return scope.call(name, args, named)

    return apply


def loop(
    target: str | list[str], source: Closure, admits: Closure | None, body: Closure, nested: bool, work: int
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
            if admits is None or admits(scope):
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
