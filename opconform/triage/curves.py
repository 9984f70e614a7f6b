"""An elementwise op's float32 error along its first input."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.given import given_case
from opconform.cases.records import numbers
from opconform.cases.values import SPECIAL_CLASSES, VALUE_CLASSES
from opconform.judge.expectation import Expectation, variants
from opconform.reference.value import SPECIAL, UNJUDGED, Value
from opconform.results.model import ErrorCurve, TensorData
from opconform.spec.description import literal
from opconform.spec.dtypes import FLOAT_FORMATS, Array, TensorType
from opconform.spec.errors import InvalidInputError, UndefinedError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Input, Output, Spec

DTYPE = "float32"
POINTS = 200
# The other inputs hold the first of these that the op takes.
FIXED_VALUES = (1.7, 0.7)
# Magnitudes in this range get half of the points, since that is where approximations differ most.
EVERYDAY = (0.03, 30.0)
CANDIDATES = 1000
ATTRIBUTE_DRAWS = 8
PROBE_SHAPE = (2, 3, 4)


def curve_case(library: SpecLibrary, op: str) -> Case | None:
    """A case whose first input sweeps the op's domain, or None unless the op is elementwise and floating."""
    library = library.without(op, library[op].options)
    spec = library[op]
    if not _may_be_elementwise(spec):
        return None
    with np.errstate(all="ignore"):
        drawn = _telling_case(library, spec)
        if [y.shape for y in drawn.outputs] != [_broadcast_shape(drawn.inputs)]:
            return None
        attrs = {name: value for name, value in drawn.attrs.items() if spec.attrs[name].default is None}
        candidates = _candidates(library, op)
        for fixed in FIXED_VALUES:
            try:
                inputs = _swept(library, spec, candidates, fixed, attrs)
                if inputs.size > 1 and _is_elementwise(library, spec, inputs, fixed, attrs):
                    return _case(spec, inputs, fixed, attrs)
            except (InvalidInputError, UndefinedError):
                continue
    return None


def error_curve(
    library: SpecLibrary, case: Case, answers: Mapping[str, Mapping[str, Sequence[TensorData]]]
) -> ErrorCurve:
    """`answers` has the outputs by backend and route. One of the wrong dtype or shape is left out."""
    spec, expectation = library[case.op], Expectation(library, case)
    options = variants(library.conventions(case.op, gradient=False), {})
    with np.errstate(all="ignore"):
        truths = [_output(expectation.values(variant)).data for variant in options]
        errors = {
            backend: {route: _errors(got[0], truths) for route, got in routes.items() if _fits(got, case)}
            for backend, routes in answers.items()
        }
        strict, loose = (_bounds(_output(expectation.values(options[0], level))) for level in (False, True))
    first, *others = spec.inputs
    held = {name: numbers(x[:1], DTYPE)[0] for name, x in zip(others, case.inputs[1:], strict=True)}
    settings = ", ".join(f"{name} = {literal(value)}" for name, value in {**held, **case.attrs}.items())
    return ErrorCurve(
        along=f"{first}, with {settings}" if settings else first,
        inputs=numbers(case.inputs[0], DTYPE),
        strict=strict,
        approximate=loose,
        errors={backend: routes for backend, routes in errors.items() if routes},
    )


def _may_be_elementwise(spec: Spec) -> bool:
    tensors: list[Input | Output] = [*spec.inputs.values(), *spec.outputs.values()]
    return (
        len(spec.outputs) == 1
        and not any(each.variadic for each in tensors)
        and all(DTYPE in spec.types.get(each.dtype, (each.dtype,)) for each in tensors)
        # A list of axes or sizes can turn a reduction or a reshape into a copy.
        and not any(attribute.type in ("ints", "records") for attribute in spec.attrs.values())
    )


def _telling_case(library: SpecLibrary, spec: Spec) -> Case:
    """For its required attributes, which should not flatten the op, as a clip from 3 to 3 would."""
    required = any(attribute.default is None for attribute in spec.attrs.values())
    which = (
        CaseId(0, spec.op, "forward", DTYPE, index) for index in range(ATTRIBUTE_DRAWS if required else 1)
    )
    cases = (valid_case(library, each, plain=True) for each in which)
    return max(cases, key=lambda case: np.unique(_reference(library, case).data).size)


def _broadcast_shape(arrays: Sequence[Array]) -> tuple[int, ...] | None:
    try:
        return np.broadcast_shapes(*(array.shape for array in arrays))
    except ValueError:
        return None


def _candidates(library: SpecLibrary, op: str) -> Array:
    """Ascending inputs of every ordinary magnitude, between the least and greatest that the spec draws."""
    cases = (valid_case(library, CaseId(0, op, "forward", DTYPE, i)) for i in range(2 * len(VALUE_CLASSES)))
    drawn = np.concatenate([case.inputs[0].ravel() for case in cases if case.values not in SPECIAL_CLASSES])
    largest = 10 ** FLOAT_FORMATS[DTYPE].ordinary_exponent
    sizes = np.concatenate(
        [np.geomspace(1 / largest, largest, CANDIDATES), np.geomspace(*EVERYDAY, CANDIDATES)]
    )
    inputs = np.unique(np.concatenate([-sizes, sizes]).astype(DTYPE))
    return inputs[(inputs >= drawn.min(initial=np.inf)) & (inputs <= drawn.max(initial=-np.inf))]


def _case(spec: Spec, first: Array, fixed: float, attrs: Mapping[str, Any]) -> Case:
    others = [np.full_like(first, fixed) for _ in range(len(spec.inputs) - 1)]
    case = given_case(spec, [first, *others], attrs)
    if case.broken or case.outputs != (TensorType(DTYPE, first.shape),):
        raise InvalidInputError(spec.op, case.broken or "elementwise", "the op has no curve on these inputs")
    return case


def _output(values: Sequence[Value | None]) -> Value:
    assert values[0] is not None
    return values[0]


def _reference(library: SpecLibrary, case: Case) -> Value:
    variant = variants(library.conventions(case.op, gradient=False), {})[0]
    return _output(Expectation(library, case).values(variant))


def _plottable(library: SpecLibrary, case: Case) -> Array:
    """Where the result is an ordinary number. One smaller than its bound has no last place to speak of."""
    y = _reference(library, case)
    return (y.high - y.low <= np.abs(y.data)) & ~y.flagged(SPECIAL | UNJUDGED)


def _swept(
    library: SpecLibrary, spec: Spec, candidates: Array, fixed: float, attrs: Mapping[str, Any]
) -> Array:
    """Out to the edges of the ordinary results, since a kernel may clamp its input just short of them."""

    def plottable(inputs: Array) -> Array:
        return inputs[_plottable(library, _case(spec, inputs, fixed, attrs))]

    inputs = plottable(candidates)
    if not inputs.size:
        return inputs
    below, above = candidates[candidates < inputs[0]][-1:], candidates[candidates > inputs[-1]][:1]
    for end, beyond in ((inputs[0], below), (inputs[-1], above)):
        if beyond.size and np.sign(beyond[0]) == np.sign(end):
            closer = plottable(np.linspace(end, beyond[0], CANDIDATES, dtype=DTYPE))
            inputs = np.union1d(inputs, closer[-1:])
    return _spread(inputs)


def _spread(inputs: Array) -> Array:
    return inputs[np.linspace(0, inputs.size - 1, min(POINTS, inputs.size)).round().astype(int)]


def _is_elementwise(
    library: SpecLibrary, spec: Spec, inputs: Array, fixed: float, attrs: Mapping[str, Any]
) -> bool:
    """Whether some of the inputs, shuffled into another shape, each give the same result as before."""
    chosen = np.random.default_rng(0).integers(0, inputs.size, PROBE_SHAPE)
    whole, part = (_reference(library, _case(spec, x, fixed, attrs)) for x in (inputs, inputs[chosen]))
    return bool(((part.low <= whole.high[chosen]) & (part.high >= whole.low[chosen])).all())


def _in_last_places(amounts: Array, truth: Array) -> list[float]:
    """To three digits, which is more than a plot shows."""
    smallest = FLOAT_FORMATS[DTYPE].smallest_normal
    _, exponents = np.frexp(np.maximum(np.abs(truth), smallest))
    return [float(f"{size:.3g}") for size in amounts / np.ldexp(FLOAT_FORMATS[DTYPE].roundoff, exponents)]


def _bounds(y: Value) -> list[float | None]:
    sizes = _in_last_places(np.maximum(y.high - y.data, y.data - y.low), y.data)
    return [size if np.isfinite(size) else None for size in sizes]


def _fits(got: Sequence[TensorData], case: Case) -> bool:
    wanted = (DTYPE, list(case.inputs[0].shape))
    return len(got) == 1 and (got[0].dtype, got[0].shape) == wanted and got[0].values is not None


def _errors(got: TensorData, truths: Sequence[Array]) -> list[float | str | None]:
    """Against the convention that the answer fits best."""
    # Through float32, since the values hold only enough digits to be read back into it.
    answer = np.array(got.values, np.float64).astype(DTYPE).astype(np.float64)
    options = [_in_last_places(np.abs(answer - truth), truth) for truth in truths]
    best = min(options, key=lambda sizes: sum(filter(np.isfinite, sizes)))
    return [size if np.isfinite(size) else "inf" for size in best]
