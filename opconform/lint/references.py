"""Whether a Python reference is of the kind that its spec claims, since its intervals rest on that."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform.cases.case import Case, input_labels
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.values import SPECIAL_CLASSES, VALUE_CLASSES
from opconform.judge.expectation import Expectation, variants
from opconform.reference.value import Value
from opconform.spec.dtypes import Array
from opconform.spec.errors import InvalidInputError, Location
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

CASES = 2 * len(VALUE_CLASSES)
POINTS_IN_ORDER = 6
# Far above float64's rounding, and below float32's.
NOISE = 1e-9


def check_reference(library: SpecLibrary, spec: Spec) -> Iterator[tuple[Location, str]]:
    if spec.has_open_dims or spec.reference is None or spec.reference.kind == "general":
        return
    rng = np.random.default_rng(0)
    drawn = (valid_case(library, CaseId(0, spec.op, "forward", spec.main_dtype, i)) for i in range(CASES))
    for case in (case for case in drawn if case.values not in SPECIAL_CLASSES and not case.empty):
        for position, label in enumerate(input_labels(spec, case)):
            try:
                if _reaches_others(library, case, position, rng):
                    problem = f"an element of '{label}' changes other elements of the result"
                elif spec.reference.kind == "monotonic" and _turns(library, case, position, rng):
                    problem = f"the result both rises and falls with '{label}'"
                else:
                    continue
            except InvalidInputError:
                continue
            yield spec.reference.where, f"the op is not {spec.reference.kind}: {problem}"
            return


def _outputs(library: SpecLibrary, case: Case, position: int, x: Array) -> list[Value]:
    changed = replace(case, inputs=(*case.inputs[:position], np.asarray(x), *case.inputs[position + 1 :]))
    variant = variants(library.conventions(case.op, gradient=False), {})[0]
    return [y for y in Expectation(library, changed).values(variant) if y is not None]


def _exceeds(first: Array, second: Array) -> Array:
    first, second = first.astype(np.float64), second.astype(np.float64)
    return first - second > NOISE * np.maximum(np.abs(first), np.abs(second))


def _reaches_others(library: SpecLibrary, case: Case, position: int, rng: np.random.Generator) -> bool:
    x = case.inputs[position]
    kept = rng.random(x.shape) < 0.5
    mixed = np.where(kept, x, rng.choice(x.ravel(), x.shape))
    pairs = zip(_outputs(library, case, position, x), _outputs(library, case, position, mixed), strict=True)
    return any(((_exceeds(a.data, b.data) | _exceeds(b.data, a.data)) & kept).any() for a, b in pairs)


def _turns(library: SpecLibrary, case: Case, position: int, rng: np.random.Generator) -> bool:
    x = case.inputs[position]
    rising = np.sort(rng.choice(x.ravel(), (POINTS_IN_ORDER, *x.shape)), axis=0)
    for results in zip(*(_outputs(library, case, position, each) for each in rising), strict=True):
        data = np.stack([y.data for y in results])
        if (_exceeds(data[1:], data[:-1]).any(0) & _exceeds(data[:-1], data[1:]).any(0)).any():
            return True
    return False
