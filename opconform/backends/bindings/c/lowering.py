"""A program's values as the C types of their parameters. Running and writing a reproducer both start here."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.backends.bindings.c.declarations import VOID, CFunction, Declarator, Struct
from opconform.backends.bindings.memory import Memory, Offset, Returned, read_only
from opconform.backends.bindings.program import Invocation
from opconform.spec.dtypes import FLOATS, HALF_FLOATS, INTEGER_RANGES, LOW_BIT_DTYPES, NUMPY_DTYPES, Array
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


@dataclass(frozen=True, eq=False)
class CElements:
    """A tensor that is passed one element to a call."""

    source: Array
    # The parameter's type, which may hold the element's bits.
    dtype: str
    numbers: list[Any]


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
                lowered.append(_elements(value, declared, target))
            else:
                lowered.append(_lower(value, declared))
    except TypeError as error:
        where, name = step.arguments[len(lowered)].where, function.parameters[len(lowered)].name
        raise SpecError(where, f"the argument '{name}' of {function.symbol}: {error}") from None
    if step.gives:
        _check_returned(invocation, each_element=any(type(value) is CElements for value in lowered))
    return lowered


def _check_returned(invocation: Invocation, each_element: bool) -> None:
    step, target = invocation.step, invocation.target
    result: Declarator = step.function.result
    if not isinstance(target, Memory) or not (each_element or math.prod(target.shape) == 1):
        problem = f"returns one number, but {step.gives} is {target}: add a limit"
    elif result.stars or not isinstance(result.element, str):
        problem = "does not return a number"
    elif (result.element in FLOATS) != (target.dtype in FLOATS) and not holds(result.element, target.dtype):
        problem = f"returns {result.base}, but {step.gives} is {target.dtype}"
    else:
        return
    raise step.outline.declaration.error(f"{result.name} {problem}")


def _elements(memory: Memory, declared: Declarator, target: Memory) -> CElements:
    if memory.data is None or not isinstance(declared.element, str):
        raise TypeError(f"{memory.label} can only be passed by pointer")
    if not holds(declared.element, memory.dtype):
        raise TypeError(mismatch(declared, memory.label, memory.dtype))
    try:
        spread = np.broadcast_to(memory.data, target.shape)
    except ValueError:
        raise TypeError(f"{memory} has no element for each of {target}") from None
    return CElements(
        memory.data, declared.element, spread.ravel().view(NUMPY_DTYPES[declared.element]).tolist()
    )


def _lower(value: Any, declared: Declarator) -> Any:
    if declared.length is not None:
        if not isinstance(value, tuple) or len(value) > declared.length:
            raise TypeError(f"{declared.name} takes a list of up to {declared.length} items, not {value!r}")
        return _items(value, declared.item)
    if type(value) is Returned:
        return value
    if declared.stars:
        return _pointer(value, declared)
    if isinstance(declared.element, Struct):
        return _record(value, declared.element)
    return _number(value, declared.element)


def _items(values: tuple[Any, ...], declared: Declarator) -> tuple[Any, ...]:
    return tuple(_lower(each, declared) for each in values)


def _number(value: Any, dtype: str) -> Any:
    if type(value) is Memory and value.data is not None and value.data.size == 1:
        value = value.data.item()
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
    for name in value.keys() - struct.fields.keys():
        raise TypeError(f"{struct.name} has no field '{name}'{suggestion(str(name), struct.fields)}")
    return StructValue(struct, {name: _lower(item, struct.fields[name]) for name, item in value.items()})


def _pointer(value: Any, declared: Declarator) -> Any:
    kind, element = type(value), declared.element
    if kind is Memory or kind is Offset:
        memory = value if kind is Memory else value.memory
        if declared.stars > 1:
            raise TypeError(f"expected a list of buffers, not {memory}")
        if not memory.dtype:
            memory.dtype = element if isinstance(element, str) and element != VOID else "uint8"
        elif element != memory.dtype and not holds(element, memory.dtype):
            raise TypeError(mismatch(declared, memory.label, memory.dtype))
        return value
    if value is None:
        return None
    if declared.stars > 1 and kind is tuple:
        return Pointer(declared.name, _items(value, declared.item))
    if declared.stars == 1 and isinstance(element, Struct):
        return Pointer(element.name, _record(value, element))
    if declared.stars == 1 and kind is str and element == "int8":
        return read_only(declared.name, np.frombuffer(value.encode(errors="replace") + b"\0", np.int8))
    if declared.stars == 1 and kind is tuple and isinstance(element, str) and element != VOID:
        return read_only(declared.name, np.array(_items(value, declared.item), NUMPY_DTYPES[element]))
    raise TypeError(
        f"expected a tensor, scratch(n), a list or null for a pointer to {declared.base}, not {value!r}"
    )
