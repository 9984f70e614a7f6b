"""The values of a binding's expressions as the arguments of an ND4J op."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from opconform.backends.bindings.formulas import Formula
from opconform.backends.bindings.java.dtype_names import DtypeNames
from opconform.backends.bindings.java.java_types import JavaType
from opconform.backends.bindings.java.lowering import JavaNumber, Passed, Word, lower_value
from opconform.backends.bindings.java.nd4j_entries import SLOTS
from opconform.backends.bindings.memory import Memory
from opconform.backends.nd4j.arguments import Boxed, Constant, Scalar, Vector
from opconform.backends.nd4j.binding import Args
from opconform.spec.dtypes import DTYPES, Array
from opconform.spec.errors import SpecError, suggestion
from opconform.spec.model import flatten

NUMBER_TYPES = ("boolean", "int", "long", "float", "double")


def custom_arguments(
    formulas: Mapping[str, Formula], has_backward: bool, inputs: Sequence[Array], values: Mapping[str, Any]
) -> Args:
    slots: dict[str, list[Any]] = {}
    for slot, value in values.items():
        with _blaming(formulas[slot], slot):
            listed = value if isinstance(value, tuple) else (value,)
            if slot == "inputs":
                slots[slot] = [
                    array for each in listed if each is not None for array in _arrays(each, inputs)
                ]
                if has_backward:
                    _check_all_passed(inputs, slots[slot])
            else:
                slots[slot] = [_in_slot(each, slot) for each in flatten(listed)]
    return Args(**slots)


def class_arguments(
    formulas: Mapping[str, Formula],
    types: Mapping[str, JavaType],
    names: DtypeNames,
    inputs: Sequence[Array],
    values: Mapping[str, Any],
) -> list[Any]:
    arguments = []
    for name, value in values.items():
        with _blaming(formulas[name], name):
            arguments.append(_argument(value, types[name], name, inputs, names))
    return arguments


@contextmanager
def _blaming(formula: Formula, name: str) -> Iterator[None]:
    try:
        yield
    except TypeError as error:
        raise SpecError(formula.where, f"the argument '{name}': {error.args[0]}") from None


def _argument(value: Any, kind: JavaType, name: str, inputs: Sequence[Array], names: DtypeNames) -> Any:
    if kind.simple_name in ("SDVariable", "INDArray") and value is not None:
        arrays = _arrays(value, inputs)
        if not kind.dimensions and len(arrays) != 1:
            raise TypeError(f"{len(arrays)} tensors cannot be passed as one {kind}")
        return arrays if kind.dimensions else arrays[0]
    element: Any = kind.scalar or kind.element
    match lower_value(value, kind, name, names):
        case None:
            return None
        case JavaNumber(_, number) if element in NUMBER_TYPES:
            return Boxed(int(number)) if kind.simple_name == "Integer" else Scalar(element, number)
        case Word(_, text):
            return text if kind.constants is None else Constant(kind.name, text)
        case Passed(memory) if element in NUMBER_TYPES and kind.dimensions == 1 and memory.data is not None:
            return Vector(element, tuple(memory.data.ravel().tolist()))
    raise TypeError(f"an op class takes tensors, numbers, arrays of numbers, Strings and enums, not {kind}")


def _arrays(value: Any, inputs: Sequence[Array]) -> list[Array]:
    """Inputs as they are. Numbers become a constant: of int64 if they are whole, and else like the inputs."""
    if isinstance(value, Memory):
        if not any(value.data is each for each in inputs):
            raise TypeError(f"an ND4J op takes {value.label} only as the case has it")
        return [value.data]
    if isinstance(value, tuple) and value and all(isinstance(each, Memory) for each in value):
        return [array for each in value for array in _arrays(each, inputs)]
    try:
        numbers = np.array(value, None if value != () else np.int64)
    except ValueError:
        raise TypeError(f"the rows of {value!r} differ in length") from None
    if numbers.dtype.kind not in "bif":
        raise TypeError(f"expected an input or numbers, not {value!r}")
    return [numbers.astype(inputs[0].dtype) if numbers.dtype.kind == "f" else numbers]


def _in_slot(value: Any, slot: str) -> Any:
    if slot != "d":
        return lower_value(value, JavaType(SLOTS[slot]), slot, {}).value
    if value not in DTYPES:
        raise TypeError(f"unknown dtype {value!r}{suggestion(str(value), DTYPES)}")
    return value


def _check_all_passed(inputs: Sequence[Array], passed: Sequence[Array]) -> None:
    if not all(any(each is array for each in passed) for array in inputs):
        raise TypeError("a 'backward' op gives a gradient only for the inputs that it gets: list them all")
