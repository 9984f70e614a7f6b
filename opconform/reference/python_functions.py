"""A user's Python function as a primitive, with an interval from what its spec declares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from types import ModuleType
from typing import Any

import numpy as np

from opconform.reference.bounds import (
    APPROXIMATE_RELATIVE,
    Accuracy,
    epsilon,
    settled,
    underflow,
    wide_epsilon,
    widened,
)
from opconform.reference.value import UNJUDGED, Flags, Mode, Value, add_flag, merged_flags
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array, TensorType
from opconform.spec.errors import Location, SpecError, suggestion
from opconform.spec.functions import broadcasts_to
from opconform.spec.inference import infer_named
from opconform.spec.model import PythonReference, Spec, flatten
from opconform.spec.open_dims import UncertainSizeError, shape_fits
from opconform.spec.python_source import failure_in

# Each inexact operand of a monotonic function doubles its calls.
MAX_INEXACT_OPERANDS = 8


@dataclass(frozen=True)
class _UserFunction:
    name: str
    run: Callable[..., Any]
    file: str
    where: Location
    # The last inputs, which are optional and so come by keyword.
    given: tuple[str, ...] = ()

    def error(self, problem: str) -> SpecError:
        return SpecError(self.where, f"the function {self.name} {problem}")

    def results(
        self, arrays: Sequence[Array], keywords: Mapping[str, Any], types: Sequence[TensorType]
    ) -> list[Array]:
        copies = [array.copy() for array in arrays]
        optional = {name: copies.pop() for name in reversed(self.given)}
        try:
            returned = self.run(*copies, **optional, **keywords)
            results = [
                np.array(part) for part in (returned if isinstance(returned, tuple | list) else [returned])
            ]
        except (Exception, SystemExit) as error:
            shapes = ", ".join(str(list(array.shape)) for array in arrays)
            raise self.error(f"failed on shapes {shapes}: {failure_in(self.file, error)}") from None
        fitting = (shape_fits(result.shape, y.shape) for result, y in zip(results, types, strict=True))
        if len(results) != len(types) or not all(fitting):
            shapes = ", ".join(str(list(result.shape)) for result in results)
            raise self.error(f"gave shapes {shapes}, but 'outputs' says {', '.join(map(str, types))}")
        return [self._held(result, each.dtype) for result, each in zip(results, types, strict=True)]

    def _held(self, result: Array, dtype: str) -> Array:
        """As a Value holds it. A narrower float would have as much error as the kernels that it judges."""
        held = np.dtype(np.float64) if dtype in FLOAT_FORMATS else NUMPY_DTYPES[dtype]
        if (result.dtype.kind in "biu" or result.dtype == np.float64) and np.array_equal(
            converted := result.astype(held), result, equal_nan=True
        ):
            return converted
        wanted = "float64, whatever the case's dtype" if dtype in FLOAT_FORMATS else f"values of {dtype}"
        raise self.error(f"must give {wanted}, but gave {result.dtype}")


def python_primitive(modules: Mapping[str, ModuleType], spec: Spec) -> Callable[..., Any]:
    """`modules` are those that the user named. The result is called as a built-in primitive is."""
    reference = spec.reference
    assert reference is not None
    function, magnitude = (
        name and replace(_find(modules, name, reference.where), given=spec.given)
        for name in (reference.function, reference.magnitude)
    )
    assert function

    def primitive(mode: Mode, /, *grouped: Any, **attrs: Any) -> Any:
        operands = (*flatten(grouped), *map(attrs.pop, spec.given))
        declared = infer_named(spec, operands, attrs)
        types = flatten(list(declared.values()))
        keywords = {**attrs, **{name: mode.conventions[name] for name in spec.forward_conventions}}
        if spec.has_open_dims and any((x.low < x.high).any() for x in operands):
            raise UncertainSizeError(spec.op, "an input is inexact or subnormal")
        points, unknown = _points(reference, operands)
        results = zip(*(function.results(point, keywords, types) for point in points), strict=True)
        sizes = [magnitude.results(point, keywords, types) for point in points] if magnitude else []
        values = []
        for position, (each, samples) in enumerate(zip(types, results, strict=True)):
            size = reduce(np.maximum, [np.abs(at[position]) for at in sizes]) if sizes else None
            flags = _flags(spec, operands, TensorType(each.dtype, samples[0].shape), unknown)
            values.append(_bounded(mode, reference, each.dtype, samples, size, flags))
        outputs = list(spec.group_outputs(values).values())
        return outputs if len(outputs) > 1 else outputs[0]

    return primitive


def _find(modules: Mapping[str, ModuleType], name: str, where: Location) -> _UserFunction:
    if not modules:
        raise SpecError(where, f"'{name}' is a Python function: name its file or module with --reference")
    found = {
        source: run for source, module in modules.items() if callable(run := getattr(module, name, None))
    }
    if not found:
        public = [
            key
            for module in modules.values()
            for key, run in vars(module).items()
            if callable(run) and key[0] != "_"
        ]
        raise SpecError(where, f"no function '{name}' in {' or '.join(modules)}{suggestion(name, public)}")
    (source, run), *others = found.items()
    if any(other is not run for _, other in others):
        raise SpecError(where, f"{' and '.join(found)} each have a function '{name}'")
    return _UserFunction(name, run, getattr(modules[source], "__file__", None) or source, where)


def _points(
    reference: PythonReference, operands: Sequence[Value]
) -> tuple[list[Sequence[Array]], list[Value]]:
    """Where to call the function, the true inputs first; and the operands whose error cannot be passed on."""
    points: list[Sequence[Array]] = [[x.data for x in operands]]
    inexact = [x for x in operands if not x.exact]
    if reference.kind != "monotonic" or not 0 < len(inexact) <= MAX_INEXACT_OPERANDS:
        return points, inexact
    return [*points, *product(*((x.low,) if x.exact else (x.low, x.high) for x in operands))], []


def _flags(spec: Spec, operands: Sequence[Value], output: TensorType, unknown: Sequence[Value]) -> Flags:
    assert spec.reference is not None
    if spec.reference.kind == "general":
        # Any element of the result may rest on any of the inputs'.
        every = [np.bitwise_or.reduce(x.flags, axis=None) for x in operands if x.flags is not None]
        flags = np.asarray(reduce(np.bitwise_or, every)) if every else None
        return add_flag(flags, UNJUDGED, np.asarray(any((x.low < x.high).any() for x in unknown)))
    shapes = [x.shape for x in operands]
    if not all(broadcasts_to(shape, output.shape) for shape in shapes):
        problem = f"inputs of shapes {', '.join(str(list(shape)) for shape in shapes)} give {output}"
        raise SpecError(spec.reference.where, f"the op is not {spec.reference.kind}: {problem}")
    flags = merged_flags(operands)
    for x in unknown:
        flags = add_flag(flags, UNJUDGED, np.asarray(x.low < x.high))
    return flags


def _bounded(
    mode: Mode,
    reference: PythonReference,
    dtype: str,
    samples: Sequence[Array],
    size: Array | None,
    flags: Flags,
) -> Value:
    data, low, high = samples[0], reduce(np.minimum, samples), reduce(np.maximum, samples)
    if dtype not in FLOAT_FORMATS:
        return Value(dtype, data, low, high, flags)
    if reference.error == 0:
        return settled(dtype, data, low, high, flags)
    if size is None:
        return widened(mode, dtype, data, low, high, flags, Accuracy(reference.error, reference.approximate))
    loosened = mode.approximate and reference.approximate
    room = (
        reference.error * epsilon(dtype) + APPROXIMATE_RELATIVE * wide_epsilon(dtype) * loosened
    ) * size + underflow(mode, dtype)
    # Where the terms overflow, the result rests on the order in which a kernel takes them.
    flags = add_flag(flags, UNJUDGED, np.asarray(~(size <= FLOAT_FORMATS[dtype].largest) & np.isfinite(data)))
    room = np.where(np.isfinite(room), room, 0.0)
    return settled(dtype, data, low - room, high + room, flags)
