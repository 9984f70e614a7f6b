"""A program's values as the C types of their parameters. Running and writing a reproducer both start here."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.backends.bindings.c.declarations import CTYPES, VOID, CFunction, Declarator, Struct
from opconform.backends.bindings.c.vectors import into_vectors
from opconform.backends.bindings.memory import Memory, Offset, Out, Returned, read_only
from opconform.backends.bindings.program import Invocation
from opconform.spec.dtypes import (
    FLOATS,
    HALF_FLOATS,
    INTEGER_RANGES,
    INTEGERS,
    LOW_BIT_DTYPES,
    NUMPY_DTYPES,
    Array,
)
from opconform.spec.errors import SpecError, suggestion

# C has no standard type for these, so kernels hold their bits.
HELD_IN = dict.fromkeys(HALF_FLOATS, ("uint16", "int16"))
HELD_IN |= dict.fromkeys(("bool", *LOW_BIT_DTYPES), ("uint8", "int8"))


@dataclass(slots=True)
class StructValue:
    """A structure. Fields that are not given are zero."""

    struct: Struct
    fields: dict[str, Any]


@dataclass(slots=True)
class Pointer:
    """The address of a copy of a structure, or of an array of addresses."""

    label: str
    to: StructValue | tuple[Any, ...]


@dataclass(slots=True)
class Address:
    """Where a call is to write what it gives back, or where a returned structure is."""

    of: Returned


@dataclass(slots=True)
class Records:
    """The address of an array of structures."""

    struct: Struct
    items: tuple[StructValue, ...]

    @property
    def ctype(self) -> Any:
        return self.struct.ctype * len(self.items)


@dataclass(frozen=True, eq=False)
class CElements:
    """A tensor that is passed one element to a call, or one vector of them."""

    source: Array
    # The parameter's type, which may hold the element's bits.
    dtype: str
    # One for each call. A vector is its bytes.
    numbers: list[Any]
    # The size of a vector, in bytes.
    size: int = 0


def holds(element: str | Struct, dtype: str) -> bool:
    return element in (dtype, VOID) or element in HELD_IN.get(dtype, ())


def mismatch(declared: Declarator, label: str, dtype: str) -> str:
    advice = "change the route's 'dtypes'"
    if isinstance(declared.element, str):
        advice += f", or pass held_as({label}, '{declared.element}') if the kernel holds it so"
    return f"{label} is {dtype}, but the parameter is for {declared.base}: {advice}"


def lower(invocation: Invocation) -> list[Any]:
    step, target, lowered = invocation.step, invocation.target, []
    function: CFunction = step.function
    try:
        for value, declared in zip(invocation.values, function.parameters, strict=True):
            if step.gives and type(value) is Memory and not declared.stars:
                assert isinstance(target, Memory)
                lowered.append(_elements(value, declared, target, lanes_of(invocation)))
            else:
                lowered.append(_lower(value, declared))
    except TypeError as error:
        where, name = step.arguments[len(lowered)].where, function.parameters[len(lowered)].name
        raise SpecError(where, f"the argument '{name}' of {function.symbol}: {error}") from None
    if isinstance(target, Returned):
        target.declared = function.returned(step.outline.field)
    if step.gives:
        _check_returned(invocation, each_element=any(type(value) is CElements for value in lowered))
    return lowered


def element_of(declared: Declarator, dtype: str) -> str:
    """The dtype in which a number or a vector holds a tensor of this one."""
    assert isinstance(declared.element, str)
    return dtype if declared.element == VOID else declared.element


def lanes_of(invocation: Invocation) -> int:
    """How many elements go to one call: as many as the narrowest of the types that carry tensors holds."""
    step = invocation.step
    carried = [
        *zip(invocation.values, step.function.parameters, strict=True),
        (invocation.target, step.function.returned(step.outline.field)),
    ]
    counts = [
        declared.vector.size // NUMPY_DTYPES[element_of(declared, value.dtype or "uint8")].itemsize
        if declared.vector
        else 1
        for value, declared in carried
        if type(value) is Memory and declared.is_number
    ]
    return min(counts, default=1)


def _check_returned(invocation: Invocation, each_element: bool) -> None:
    step, target = invocation.step, invocation.target
    result: Declarator = step.function.returned(step.outline.field)
    if not isinstance(target, Memory) or not (each_element or math.prod(target.shape) == 1):
        problem = f"returns one number, but {step.gives} is {target}: add a limit"
    elif isinstance(result.element, Struct) and not result.stars:
        first = next(iter(result.element.fields))
        problem = f"returns a structure: name a field, as in 'returns: {{{first}: {step.gives}}}'"
    elif not result.is_number:
        problem = "does not return a number"
    elif (result.element in FLOATS) != (target.dtype in FLOATS) and not holds(result.element, target.dtype):
        problem = f"returns {result.base}, but {step.gives} is {target.dtype}"
    else:
        return
    raise step.outline.declaration.error(f"{step.function.symbol} {problem}")


def _elements(memory: Memory, declared: Declarator, target: Memory, lanes: int) -> CElements:
    if memory.data is None or not isinstance(declared.element, str):
        raise TypeError(f"{memory.label} can only be passed by pointer")
    if not holds(declared.element, memory.dtype):
        raise TypeError(mismatch(declared, memory.label, memory.dtype))
    try:
        spread = np.broadcast_to(memory.data, target.shape)
    except ValueError:
        raise TypeError(f"{memory} has no element for each of {target}") from None
    dtype = element_of(declared, memory.dtype)
    if declared.vector:
        size = declared.vector.size
        return CElements(memory.data, dtype, into_vectors(spread, lanes, size), size)
    return CElements(memory.data, dtype, spread.ravel().view(NUMPY_DTYPES[dtype]).tolist())


def _lower(value: Any, declared: Declarator) -> Any:
    if declared.length is not None:
        if not isinstance(value, tuple) or len(value) > declared.length:
            raise TypeError(f"{declared.name} takes a list of up to {declared.length} items, not {value!r}")
        return _items(value, declared.item)
    if type(value) is Returned:
        return Address(value) if value.declared and points_to(declared, value.declared) else value
    if type(value) is Out:
        return _out(value, declared)
    if declared.stars:
        return _pointer(value, declared)
    if isinstance(declared.element, Struct):
        return _record(value, declared.element)
    if declared.vector:
        return _vector(value, declared)
    return _number(value, declared.element)


def _out(value: Out, declared: Declarator) -> Out | Address:
    """Its address for a pointer to its type, and else its value."""
    if value.declared is None:
        pointee = declared.item if declared.stars else None
        if pointee is None or not (
            pointee.stars or pointee.element in CTYPES or isinstance(pointee.element, Struct)
        ):
            raise TypeError(
                f"{value.name} takes its type from the first parameter that gets it, which must be a pointer "
                "to a handle, a number or a structure; for other memory, pass scratch(n)"
            )
        value.declared = pointee
    own: Declarator = value.declared
    if declared.stars == own.stars + 1 and (own.stars or declared.element in (own.element, VOID)):
        return Address(value)
    if kind_of(declared) != kind_of(own):
        raise TypeError(f"{value.name} is a {own.base}{'*' * own.stars}, which this parameter does not take")
    return value


def points_to(declared: Declarator, own: Declarator) -> bool:
    """Whether a parameter takes the address of a structure of this type."""
    is_struct = isinstance(own.element, Struct) and not own.stars
    return is_struct and declared.stars == 1 and declared.element in (own.element, VOID)


def kind_of(declared: Declarator) -> object:
    """Equal for two types if a value of one can be passed as the other."""
    if declared.stars:
        return "pointer"
    return (declared.vector, "integer" if declared.element in INTEGERS else declared.element)


def _vector(value: Any, declared: Declarator) -> bytes:
    """A number in every lane."""
    assert declared.vector and isinstance(declared.element, str)
    if declared.element == VOID:
        raise TypeError(f"{declared.base} does not say how wide its integers are, so it takes only a tensor")
    with np.errstate(over="ignore"):
        number = np.array([_number(value, declared.element)], NUMPY_DTYPES[declared.element])
    return into_vectors(number, 1, declared.vector.size)[0]


def _items(values: tuple[Any, ...], declared: Declarator) -> tuple[Any, ...]:
    return tuple(_lower(each, declared) for each in values)


def _number(value: Any, dtype: str) -> Any:
    if type(value) is Memory and value.data is not None and value.data.size == 1:
        value = value.data.item()
    if isinstance(value, str) and dtype == "int8" and len(value) == 1 and value.isascii():
        value = ord(value)
    if not isinstance(value, int | float):
        raise TypeError(f"expected a number, not {value!r}")
    if dtype in INTEGER_RANGES:
        low, high = INTEGER_RANGES[dtype]
        if not low <= value <= high or value != int(value):
            raise TypeError(f"{dtype} cannot hold {value}: convert it under 'args', or add a limit")
        return int(value)
    return bool(value) if dtype == "bool" else float(value)


def _record(value: Any, struct: Struct) -> StructValue:
    if not isinstance(value, dict):
        raise TypeError(f"expected the fields of {struct.name} as 'name: value' entries, not {value!r}")
    if struct.vector:
        raise TypeError(f"{struct.name} is made of vectors, so it can only come from an earlier call")
    for name in value.keys() - struct.fields.keys():
        raise TypeError(f"{struct.name} has no field '{name}'{suggestion(str(name), struct.fields)}")
    return StructValue(struct, {name: _lower(item, struct.fields[name]) for name, item in value.items()})


def _is_scratch(memory: Memory) -> bool:
    return memory.dtype == "uint8" and memory.data is None and memory.result is None and not memory.computed


def _pointer(value: Any, declared: Declarator) -> Any:
    kind, element = type(value), declared.element
    if kind is Memory or kind is Offset:
        memory = value if kind is Memory else value.memory
        if declared.stars > 1:
            raise TypeError(f"expected a list of buffers, not {memory}")
        if not memory.dtype:
            memory.dtype = element if isinstance(element, str) and element != VOID else "uint8"
        elif not (holds(element, memory.dtype) or (isinstance(element, Struct) and _is_scratch(memory))):
            raise TypeError(mismatch(declared, memory.label, memory.dtype))
        return value
    if value is None:
        return None
    if declared.stars > 1 and kind is tuple:
        return Pointer(declared.name, _items(value, declared.item))
    if declared.stars == 1 and isinstance(element, Struct) and kind is tuple:
        return Records(element, tuple(_record(each, element) for each in value))
    if declared.stars == 1 and isinstance(element, Struct):
        return Pointer(element.name, _record(value, element))
    if declared.stars == 1 and kind is str and element == "int8":
        return read_only(declared.name, np.frombuffer(value.encode(errors="replace") + b"\0", np.int8))
    if declared.stars == 1 and kind is tuple and isinstance(element, str) and element != VOID:
        return read_only(
            declared.name, np.array([_number(each, element) for each in value], NUMPY_DTYPES[element])
        )
    if isinstance(value, int | float):
        raise TypeError(f"expected a pointer to {declared.base}: for one number, write [{value}]")
    raise TypeError(
        f"expected a tensor, scratch(n), a list or null for a pointer to {declared.base}, not {value!r}"
    )
