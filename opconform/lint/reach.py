"""Whether a spec's cases exercise it: its attributes vary, its rules get broken, and its bounds judge."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.invalid import rule_breaker
from opconform.cases.values import SPECIAL_CLASSES
from opconform.judge.elements import unjudged
from opconform.judge.expectation import Expectation, variants
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS
from opconform.spec.errors import Location
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

MAX_UNJUDGED_SHARE = 0.05
TRIES_PER_RULE = 12
CASES_IN_OTHER_DTYPES = 10


def check_rules(library: SpecLibrary, spec: Spec) -> Iterator[tuple[Location, str]]:
    for turn, (name, rule) in enumerate(spec.requires.items()):
        indices = range(turn, TRIES_PER_RULE * len(spec.requires), len(spec.requires))
        if not any(rule_breaker(library, CaseId(0, spec.op, "invalid", spec.main_dtype, i)) for i in indices):
            yield rule.where, f"no invalid case breaks the rule '{name}': do the rules before it imply it?"


def check_cases(library: SpecLibrary, spec: Spec, check: str) -> Iterator[tuple[Location, str]]:
    of_gradient = check == "gradient"
    variant = variants(library.conventions(spec.op, of_gradient), {})[0]
    seen: dict[str, set[str]] = {name: set() for name in spec.attrs}
    # Each case counts alike, or the few large ones would decide.
    shares: list[float] = []
    by_class: Counter[str] = Counter()
    for dtype in spec.dtypes:
        main = dtype == spec.main_dtype
        for index in range(
            0 if of_gradient and dtype not in FLOATS else WALK if main else CASES_IN_OTHER_DTYPES
        ):
            case = valid_case(library, CaseId(0, spec.op, check, dtype, index))
            expected = Expectation(library, case, of_gradient).values(variant)
            for name, value in case.attrs.items():
                seen[name].add(repr(value))
            if not main or case.values in SPECIAL_CLASSES:
                continue
            for y in (y for y in expected if y is not None):
                ordinary = (
                    np.abs(y.data) <= FLOAT_FORMATS[y.dtype].largest if y.floating else np.ones(y.shape, bool)
                )
                if ordinary.any():
                    shares.append(unjudged(y, (*case.inputs, *case.dy))[ordinary].mean())
                    by_class[case.values] += bool(shares[-1] > MAX_UNJUDGED_SHARE)
    if shares and (share := float(np.mean(shares))) > MAX_UNJUDGED_SHARE and spec.main_dtype == "float32":
        worst = ", ".join(repr(values) for values, count in by_class.most_common(3) if count)
        steps = spec.gradient if of_gradient else spec.define
        yield (
            next((step.where for step in reversed(list(steps.values()))), spec.where),
            f"{share:.0%} of the ordinary float32 elements of '{check}' cannot be judged, and the limit is "
            f"{MAX_UNJUDGED_SHARE:.0%}. Most are in cases of {worst} values: write the formula so "
            "that it does not cancel or overflow, or give tensor() a low and a high in 'draw'",
        )
    for name, values in seen.items():
        if len(values) == 1 and not of_gradient:
            yield spec.attrs[name].where, f"the attribute '{name}' is {values.pop()} in every case"
