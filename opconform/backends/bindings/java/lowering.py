"""A program's values as the types of a method's parameters. Running and writing a reproducer start here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from opconform.backends.bindings.java.declarations import RETURNED, Method
from opconform.backends.bindings.java.dtype_names import DtypeNames, spelling
from opconform.backends.bindings.java.java_types import PRIMITIVES, JavaType, primitive_for
from opconform.backends.bindings.memory import Memory, Offset, Out, Returned, read_only
from opconform.backends.bindings.program import Invocation
from opconform.spec.dtypes import FLOATS, INTEGER_RANGES, NUMPY_DTYPES, Array
from opconform.spec.errors import Location, SpecError, suggestion

OTHER_RANK = "an array of arrays holds only tensors of its own rank, with at least one row"
NO_CONSTANT = "the enum has no constant for this dtype or value"


class InexpressibleError(SpecError):
    """This case cannot be put to the method, though others can."""

    def __init__(self, where: Location, problem: str, reason: str) -> None:
        super().__init__(where, problem)
        self.reason = reason


class _CannotHoldError(TypeError):
    """Its arguments are the problem and the reason of an InexpressibleError."""


class JavaNumber(NamedTuple):
    primitive: str
    value: float


class Word(NamedTuple):
    """A String, or an enum's constant."""

    type: JavaType
    text: str


class Passed(NamedTuple):
    """A tensor as an array or a buffer. A buffer may start within it."""

    memory: Memory
    type: JavaType
    start: int = 0


class Items(NamedTuple):
    """An array of objects, or a list."""

    type: JavaType
    items: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class JavaElements:
    """A tensor that is passed one element to a call."""

    label: str
    primitive: str
    # One for each element of the result.
    bits: Array


class Lowered(NamedTuple):
    arguments: list[Any]
    receiver: Returned | None
    # The results that the method returns as arrays or buffers.
    returned: Passed | Items | None


def as_bits(array: Array, primitive: str) -> Array:
    """Flat, in the dtype that is the primitive's own."""
    return np.ascontiguousarray(array).reshape(-1).view(NUMPY_DTYPES[PRIMITIVES[primitive][0]])


def lower(invocation: Invocation, types: Sequence[JavaType], names: DtypeNames) -> Lowered:
    """`types` are those of the method's parameters, and then of its result."""
    step, target = invocation.step, invocation.target
    method: Method = step.function
    lowered, result = {}, types[-1]
    kinds = dict(zip((each.name for each in method.parameters), types, strict=False)) | {RETURNED: result}
    for name, value, formula in zip(method.parameter_names, invocation.values, step.arguments, strict=True):
        try:
            if name not in kinds:
                lowered[name] = value
            elif name == RETURNED:
                lowered[name] = _returned(value, result)
            elif step.gives and type(value) is Memory and kinds[name].scalar:
                lowered[name] = _elements(value, kinds[name], target)
            else:
                lowered[name] = lower_value(value, kinds[name], name, names)
        except TypeError as error:
            what = "the result" if name == RETURNED else f"the argument '{name}'"
            problem = f"{what} of {method.symbol}: {error.args[0]}"
            if isinstance(error, _CannotHoldError) and formula.names:
                raise InexpressibleError(formula.where, problem, error.args[1]) from None
            raise SpecError(formula.where, problem) from None
    arguments = [lowered[each.name] for each in method.parameters]
    if step.gives:
        _check_number(invocation, result, any(type(each) is JavaElements for each in arguments))
    return Lowered(arguments, lowered[method.owner] if method.receiver else None, lowered.get(RETURNED))


def lower_value(value: Any, kind: JavaType, label: str, names: DtypeNames) -> Any:
    """Raises TypeError."""
    if type(value) is Out:
        raise TypeError("out() is for C: name what a method returns with 'returns'")
    if type(value) is Returned:
        return value
    if primitive := kind.scalar:
        return None if value is None and kind.name != primitive else _number(value, primitive)
    if value is None:
        return None
    if isinstance(value, Memory | Offset):
        return _passed(value, kind)
    if isinstance(value, str) and not (kind.element or kind.item):
        return _word(value, kind, names)
    if isinstance(value, tuple) and kind.element and kind.dimensions < 2:
        numbers = [_number(item, kind.element).value for item in value]
        with np.errstate(over="ignore"):
            array = np.array(numbers, NUMPY_DTYPES[PRIMITIVES[kind.element][0]])
        return Passed(read_only(label, array), kind)
    if isinstance(value, tuple) and (item := kind.item):
        return Items(kind, tuple(lower_value(each, item, label, names) for each in value))
    hint = f"; a list of one is written [{label}]" if kind.element or kind.item else ""
    raise TypeError(f"{_shown(value)} cannot be passed as {kind}{hint}")


def _shown(value: Any) -> str:
    return f"the list {list(value)}" if isinstance(value, tuple) else repr(value)


def _number(value: Any, primitive: str) -> JavaNumber:
    if type(value) is Memory and value.data is not None and not value.shape:
        value = value.data.item()
    if type(value) is Memory:
        raise TypeError(f"{value.label} is a tensor, not one {primitive}: pass it as {primitive}[]")
    if not isinstance(value, int | float):
        raise TypeError(f"{_shown(value)} cannot be passed as {primitive}")
    dtype = PRIMITIVES[primitive][0]
    if dtype in INTEGER_RANGES:
        low, high = INTEGER_RANGES[dtype]
        if not low <= value <= high or value != int(value):
            raise TypeError(f"{primitive} cannot hold {value}: convert it under 'args', or add a limit")
        return JavaNumber(primitive, int(value))
    if dtype == "bool" and not isinstance(value, bool):
        raise TypeError(f"{value} is not true or false")
    try:
        return JavaNumber(primitive, value if dtype == "bool" else float(value))
    except OverflowError:
        raise TypeError(f"the number is too large for {primitive}") from None


def _word(value: str, kind: JavaType, names: DtypeNames) -> Word:
    if (
        kind.loaded
        and kind.constants is None
        and not kind.variable
        and kind.simple_name not in ("String", "CharSequence", "Object")
    ):
        raise TypeError(f"{value!r} can be passed as a String or an enum, and {kind} is neither")
    text = spelling(value, kind, names)
    if text is None:
        problem = f"{kind} has no constant for {value!r}{suggestion(value, kind.constants or ())}"
        raise _CannotHoldError(problem, NO_CONSTANT)
    return Word(kind, text)


def _passed(value: Memory | Offset, kind: JavaType) -> Passed:
    memory, start = (value.memory, value.start) if isinstance(value, Offset) else (value, 0)
    if kind.element is None:
        raise TypeError(
            f"{memory.label} is a tensor, which can be passed as a primitive array or a NIO buffer, "
            f"but not as {kind}"
        )
    if isinstance(value, Offset) and not kind.is_buffer:
        raise TypeError("an array has no offset: pass the start as an argument of its own, or take a buffer")
    if not memory.dtype:
        memory.dtype = PRIMITIVES[kind.element][0]
    elif not kind.carries(memory.dtype):
        raise TypeError(_mismatch(memory, kind))
    if kind.dimensions > 1 and memory.strides is not None:
        raise TypeError(f"{kind} has no strides: take a flat array or a buffer, or use only the layout c")
    if kind.dimensions > 1 and (len(memory.shape) != kind.dimensions or 0 in memory.shape[:-1]):
        raise _CannotHoldError(f"{kind} cannot hold {memory}", OTHER_RANK)
    return Passed(memory, kind, start)


def _mismatch(memory: Memory, kind: JavaType) -> str:
    theirs = PRIMITIVES[kind.element or kind.scalar or ""][0]
    return (
        f"{memory.label} is {memory.dtype}, which is {primitive_for(memory.dtype)} in Java, not {kind}: "
        f"change the route's 'dtypes', or write held_as({memory.label}, '{theirs}') if the kernel holds it so"
    )


def _returned(value: Any, kind: JavaType) -> Passed | Items | None:
    if isinstance(value, tuple):
        if kind.item is None or kind.item.element is None:
            raise TypeError(f"{kind} is one tensor, not a list of them")
        return Items(kind, tuple(None if each is None else _returned(each, kind.item) for each in value))
    if not isinstance(value, Memory) or not value.writable:
        raise TypeError(f"'returns' takes a result, or a list of results, not {_shown(value)}")
    if kind.element is None:
        raise TypeError(f"{kind} is a list of tensors: write 'returns: [{value.label}]'")
    return _passed(value, kind)


def _elements(memory: Memory, kind: JavaType, target: Any) -> JavaElements:
    assert kind.scalar
    if memory.data is None or not isinstance(target, Memory):
        raise TypeError(f"{memory.label} can only be passed as an array or a buffer")
    if memory.dtype not in PRIMITIVES[kind.scalar]:
        raise TypeError(_mismatch(memory, kind))
    try:
        spread = np.broadcast_to(memory.data, target.shape)
    except ValueError:
        raise TypeError(f"{memory} has no element for each of {target}") from None
    return JavaElements(memory.label, kind.scalar, as_bits(spread, kind.scalar))


def _check_number(invocation: Invocation, result: JavaType, each_element: bool) -> None:
    step, target = invocation.step, invocation.target
    if result.scalar is None:
        problem = f"returns {result}, but a result is a number, a primitive array or a NIO buffer"
    elif not isinstance(target, Memory) or not (each_element or math.prod(target.shape) == 1):
        problem = f"returns one number, but {step.gives} is {target}: add a limit"
    elif target.dtype not in PRIMITIVES[result.scalar] and not _converts(result.scalar, target.dtype):
        problem = f"returns {result}, but {step.gives} is {target.dtype}"
    else:
        return
    raise step.outline.declaration.error(f"{step.function.symbol} {problem}")


def _converts(primitive: str, dtype: str) -> bool:
    """As a cast in Java does, as when an index is an int, or a float is computed as a double."""
    own = PRIMITIVES[primitive][0]
    return dtype in FLOATS[2:] if own in FLOATS else own != "bool" and dtype in INTEGER_RANGES
