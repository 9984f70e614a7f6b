"""A spec's examples, run through the reference."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.records import numbers
from opconform.judge.expectation import Expectation, variants
from opconform.reference.value import UNJUDGED, Value
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, NUMPY_DTYPES, Array
from opconform.spec.errors import InvalidInputError, SpecError
from opconform.spec.inference import complete_attrs, output_types
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Example, Spec, flatten
from opconform.spec.tensor import Tensor

# A number with this many decimals is taken to be rounded; with fewer, to be exact.
ROUNDED_DECIMALS = 2


def check_example(library: SpecLibrary, spec: Spec, example: Example) -> Iterator[str]:
    spec, inputs = spec.taking(example.inputs), example_inputs(spec, example)
    attrs = complete_attrs(spec, example.attrs)
    try:
        outputs = output_types(spec, [Tensor.of(array) for array in inputs], attrs)
    except InvalidInputError as error:
        if error.rule != example.breaks:
            yield f"the example is refused: {error}"
        return
    if example.breaks:
        yield f"the example should break '{example.breaks}', but it is valid"
        return
    dy = _cotangents(example, spec.group_outputs(outputs)) if example.gradient else ()
    case = Case(spec.op, inputs, attrs, outputs, dy, given=spec.given)
    for of_gradient, written in ((False, example.expect), (True, example.gradient)):
        expectation = Expectation(library, case, of_gradient)
        for variant in (
            variants(library.conventions(spec.op, of_gradient), example.conventions) if written else ()
        ):
            results = expectation.values(variant)
            labels = spec.input_labels(len(results)) if of_gradient else expectation.labels
            declared = spec.inputs if of_gradient else spec.outputs
            for name, literal in written.items():
                got = [y for label, y in zip(labels, results, strict=True) if label.partition("[")[0] == name]
                parts = _parts(literal, declared[name].variadic, example)
                if len(parts) != len(got):
                    yield f"{name} has {len(got)} tensors, but the example expects {len(parts)}"
                    return
                for value, part in zip(got, parts, strict=True):
                    assert value is not None
                    if problem := _difference(value, _grid(part, example)):
                        what = f"the gradient of {name}" if of_gradient else name
                        yield f"{what} {problem}"
                        return


def _parts(literal: Any, variadic: bool, example: Example) -> list[Any]:
    if variadic and not isinstance(literal, list):
        raise SpecError(example.where, "expected a list of tensors")
    return literal if variadic else [literal]


def _grid(literal: Any, example: Example) -> Array:
    grid = np.array(literal, object)
    if any(isinstance(item, list) for item in grid.flat):
        raise SpecError(example.where, "the rows of a tensor differ in length")
    return grid


def _array(literal: Any, dtype: str, example: Example) -> Array:
    grid = _grid(literal, example)
    if dtype in FLOAT_FORMATS:
        return grid.astype(np.float64).astype(NUMPY_DTYPES[dtype])
    try:
        array = np.array([int(item) for item in grid.flat], NUMPY_DTYPES[dtype]).reshape(grid.shape)
        if array.tolist() == grid.tolist():
            return array
    except (OverflowError, ValueError):
        pass
    raise SpecError(example.where, f"the example has a value that is not of {dtype}")


def example_inputs(spec: Spec, example: Example) -> tuple[Array, ...]:
    arrays = []
    for name, declared in spec.taking(example.inputs).inputs.items():
        dtype = spec.input_dtype(name, example.dtype)
        arrays += [
            _array(part, dtype, example) for part in _parts(example.inputs[name], declared.variadic, example)
        ]
    return tuple(arrays)


def _cotangents(example: Example, outputs: Mapping[str, Any]) -> tuple[Array, ...]:
    arrays = []
    for name, declared in outputs.items():
        types = [output for output in flatten([declared]) if output.dtype in FLOATS]
        if not types:
            continue
        if name not in example.cotangents:
            raise SpecError(example.where, f"an example with 'gradient' needs d{name} in 'given'")
        parts = _parts(example.cotangents[name], isinstance(declared, tuple), example)
        given = [_array(part, types[0].dtype, example) for part in parts]
        if [array.shape for array in given] != [output.shape for output in types]:
            raise SpecError(
                example.where, f"d{name} must have the shape of {name}: {', '.join(map(str, types))}"
            )
        arrays += given
    return tuple(arrays)


def _difference(value: Value, written: Array) -> str | None:
    if written.shape != value.shape:
        return f"has shape {list(value.shape)}, but the example expects {list(written.shape)}"
    for index in np.ndindex(written.shape):
        place = f"at {list(index)} " if index else ""
        if value.flagged(UNJUDGED)[index]:
            return f"has no right answer {place}".strip()
        if not _matches(written.item(index), value, index):
            (got,) = numbers(np.asarray(value.data[index]), value.dtype)
            return f"{place}is {got}, but the example expects {written[index]}"
    return None


def _matches(written: Decimal | bool, value: Value, index: tuple[int, ...]) -> bool:
    if not value.floating:
        return bool(value.data[index].item() == written)
    number, slack = float(written), 0.0
    if np.isnan(number):
        return bool(np.isnan(value.data[index]))
    if isinstance(written, Decimal) and written.is_finite():
        _, digits, exponent = written.as_tuple()
        if int(exponent) <= -ROUNDED_DECIMALS and len(digits) > 1:
            slack = 10.0 ** int(exponent) / 2
    rounded = float(np.array(number).astype(NUMPY_DTYPES[value.dtype]))
    return any(value.low[index] - slack <= each <= value.high[index] + slack for each in (number, rounded))
