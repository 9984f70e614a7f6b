"""A spec's gradient formulas against central differences of its own forward result, in float64."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform.cases.case import Case, input_labels, input_names
from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId, valid_case
from opconform.judge.expectation import Expectation, Variant, variants
from opconform.reference.value import KINK, UNJUDGED, Value
from opconform.spec.combinations import parts
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, Array
from opconform.spec.errors import InvalidInputError, Location, UndefinedError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

SMOOTH_CLASSES = ("normal", "moderate", "negative", "positive", "small")
MAX_ELEMENTS = 2000
ELEMENTS_TRIED = 3
STEP = 1e-6
TOLERANCE = 1e-5
# One-sided slopes that differ by more than this share show a kink or a step.
KINK_SHARE = 1e-3


def check_gradients(library: SpecLibrary, spec: Spec) -> Iterator[tuple[Location, str]]:
    wide = library
    # The user's other ops too, since this one's formulas may call them.
    for op in {spec.op, *library.steps_of(spec.op).intersection(library.own)}:
        wide = _in_float64(wide, library[op])
    options = variants(library.conventions(spec.op, gradient=True), {})
    unchecked, wrong = set(spec.taking(spec.optional_inputs).differentiable), set()
    rng = np.random.default_rng(0)
    dtype = max(wide[spec.op].dtypes, key=lambda each: parts(each).count("float64"))
    for index in range(WALK):
        case = valid_case(wide, CaseId(0, spec.op, "gradient", dtype, index))
        if case.values not in SMOOTH_CLASSES or case.elements > MAX_ELEMENTS:
            continue
        variant = options[index % len(options)]
        gradients = Expectation(wide, case, of_gradient=True).values(variant)
        case = _without_ignored_cotangents(spec, case)
        outputs = Expectation(wide, case).values(variant)
        labels = input_labels(spec, case)
        for position, name in enumerate(input_names(spec, case)):
            label, formula = labels[position], gradients[position]
            if formula is None or name in wrong:
                continue
            for flat in rng.permutation(formula.data.size)[:ELEMENTS_TRIED]:
                element = np.unravel_index(flat, formula.shape)
                slope = _slope(wide, case, variant, outputs, position, element)
                # A formula that is NaN where the op has a slope would leave that region unjudged.
                excused = formula.flagged(UNJUDGED | KINK)[element] and not np.isnan(formula.data[element])
                if slope is None or excused:
                    continue
                unchecked.discard(name)
                measured, error = slope
                if not formula.low[element] - error <= measured <= formula.high[element] + error:
                    wrong.add(name)
                    yield (
                        spec.gradient[name].where,
                        _mismatch(case, label, float(formula.data[element]), measured),
                    )
                    break
    for name in sorted(unchecked):
        yield spec.gradient[name].where, f"no case gave a point at which to check the gradient of '{name}'"


def _without_ignored_cotangents(spec: Spec, case: Case) -> Case:
    """With zeros for those of the outputs that are not differentiable."""
    labels = zip(spec.output_labels(len(case.outputs)), case.outputs, strict=True)
    floating = [spec.outputs[label.partition("[")[0]] for label, y in labels if y.dtype in FLOATS]
    pairs = zip(floating, case.dy, strict=True)
    return replace(case, dy=tuple(dy if y.differentiable else np.zeros_like(dy) for y, dy in pairs))


def _in_float64(library: SpecLibrary, spec: Spec) -> SpecLibrary:
    """The library, with this op taking float64 even if no kernel is to."""
    if len(spec.types) <= 1 and "float64" in spec.dtypes:
        return library
    types = {
        name: (*dtypes, "float64") if spec.may_be_floating(name) else dtypes
        for name, dtypes in spec.types.items()
    }
    inputs = {n: replace(x, dtype="float64") if x.dtype in FLOATS else x for n, x in spec.inputs.items()}
    outputs = {n: replace(y, dtype="float64") if y.dtype in FLOATS else y for n, y in spec.outputs.items()}
    return library.with_spec(replace(spec, types=types, inputs=inputs, outputs=outputs))


def _slope(
    library: SpecLibrary,
    case: Case,
    variant: Variant,
    outputs: tuple[Value | None, ...],
    position: int,
    element: tuple[np.intp, ...],
) -> tuple[float, float] | None:
    """The measured derivative and its uncertainty, or None where the op is not smooth."""
    step = STEP * max(abs(float(case.inputs[position][element])), 0.1)
    slopes, noise = [], 0.0
    for signed in (step, -step):
        moved = case.inputs[position].copy()
        moved[element] += signed
        nudged = replace(case, inputs=(*case.inputs[:position], moved, *case.inputs[position + 1 :]))
        try:
            after = Expectation(library, nudged).values(variant)
        except (InvalidInputError, UndefinedError):
            return None
        pairs = [
            (new, old) for new, old in zip(after, outputs, strict=True) if new is not None and new.floating
        ]
        change = 0.0
        for (new, old), dy in zip(pairs, case.dy, strict=True):
            assert new is not None and old is not None
            if new.shape != old.shape:
                return None
            touched = ~((new.data == old.data) | (np.isnan(new.data) & np.isnan(old.data)))
            if not touched.any() and not np.isfinite(old.data).all():
                return None
            change += _weighted(dy, new.data - old.data, touched)
            spacing = 2 * FLOAT_FORMATS[old.dtype].roundoff * np.abs(old.data)
            rounding = (old.high - old.low + spacing) / step
            # An output that did not move may hide a change smaller than its rounding.
            noise += _weighted(np.abs(dy), rounding, touched) + np.nan_to_num(np.abs(dy) * rounding).max(
                initial=0
            )
        slopes.append(change / signed)
    measured, bend = sum(slopes) / 2, abs(slopes[0] - slopes[1])
    if not (np.isfinite(measured + noise) and bend <= KINK_SHARE * abs(measured) + noise):
        return None
    return measured, TOLERANCE * abs(measured) + bend + noise


def _weighted(weights: Array, amounts: Array, where: Array) -> float:
    return float(np.sum(weights * amounts, where=where))


def _mismatch(case: Case, label: str, formula: float, measured: float) -> str:
    shapes = ", ".join(str(list(array.shape)) for array in case.inputs)
    attrs = "".join(f", {name}={value}" for name, value in case.attrs.items())
    return (
        f"the gradient of '{label}' gives {formula:.7g} where central differences give {measured:.7g} "
        f"(shapes {shapes}{attrs})"
    )
