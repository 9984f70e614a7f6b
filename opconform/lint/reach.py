"""Whether a spec's cases exercise it: its attributes vary, its rules get broken, and its bounds judge."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from opconform.cases.case import Case, options_used
from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.invalid import rule_breaker
from opconform.cases.values import SPECIAL_CLASSES
from opconform.judge.elements import unjudged
from opconform.judge.expectation import Expectation, variants
from opconform.spec.combinations import parts
from opconform.spec.dtypes import BITS, FLOAT_FORMATS, FLOATS
from opconform.spec.errors import Location
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

# Some classes of ordinary values overflow float16 when squared, or are all one number in bfloat16.
MAX_UNJUDGED_SHARES = {dtype: 0.05 if BITS[dtype] > 16 else 0.35 for dtype in FLOATS}
# Signed overflow has no right answer, and most products of int8 overflow.
MAX_UNJUDGED_INTEGERS = 0.75
TRIES_PER_RULE = 12
CASES_IN_OTHER_DTYPES = 10


def check_rules(library: SpecLibrary, spec: Spec) -> Iterator[tuple[Location, str]]:
    for turn, (name, rule) in enumerate(spec.requires.items()):
        indices = range(turn, TRIES_PER_RULE * len(spec.requires), len(spec.requires))
        if not any(rule_breaker(library, CaseId(0, spec.op, "invalid", spec.main_dtype, i)) for i in indices):
            yield rule.where, f"no invalid case breaks the rule '{name}': do the rules before it imply it?"


def check_cases(library: SpecLibrary, spec: Spec, check: str) -> Iterator[tuple[Location, str]]:
    of_gradient = check == "gradient"
    seen: dict[str, set[str]] = {name: set() for name in spec.attrs}
    options = set[str]()
    for dtype in spec.gradient_dtypes if of_gradient else spec.dtypes:
        limit = max(MAX_UNJUDGED_SHARES.get(part, MAX_UNJUDGED_INTEGERS) for part in _judged_in(spec, dtype))
        shares = list[tuple[str, float]]()
        for index in range(WALK):
            # A few cases are enough to clear a dtype other than the main one.
            if index == CASES_IN_OTHER_DTYPES and dtype != spec.main_dtype and _mean(shares) <= limit / 2:
                break
            case = valid_case(library, CaseId(0, spec.op, check, dtype, index))
            options.update(options_used(spec, case))
            for name, value in case.attrs.items():
                seen[name].add(repr(value))
            shares += [(case.values, share) for share in _unjudged_shares(library, case, of_gradient)]
        if _mean(shares) > limit:
            by_class = Counter(values for values, share in shares if share > limit)
            worst = ", ".join(repr(values) for values, _ in by_class.most_common(3))
            steps = spec.gradient if of_gradient else spec.define
            yield (
                next((step.where for step in reversed(list(steps.values()))), spec.where),
                f"{_mean(shares):.0%} of the ordinary {dtype} elements of '{check}' cannot be judged, and "
                f"the limit is {limit:.0%}. Most are in cases of {worst} values: write the formula so "
                "that it does not cancel or overflow, or give tensor() a low and a high in 'draw'",
            )
    for name in spec.options if not of_gradient else ():
        if name not in options:
            yield spec.where, f"no case has the option '{name}': say in 'draw' how to make one"
    for name, values in seen.items():
        if len(values) == 1 and not (of_gradient or spec.attrs[name].optional):
            yield spec.attrs[name].where, f"the attribute '{name}' is {values.pop()} in every case"


def _judged_in(spec: Spec, dtype: str) -> list[str]:
    """Of a combination, its floats and the dtypes of its results. An index has no part in the bounds."""
    bound = spec.bound(dtype)
    results = [bound[y.dtype] for y in spec.outputs.values() if y.dtype in bound]
    return [part for part in parts(dtype) if part in FLOATS or part in results] or parts(dtype)


def _unjudged_shares(library: SpecLibrary, case: Case, of_gradient: bool) -> Iterator[float]:
    """For each result, among its ordinary elements. A case of special values has none."""
    variant = variants(library.conventions(case.op, of_gradient), {})[0]
    for y in Expectation(library, case, of_gradient).values(variant):
        if y is None or case.values in SPECIAL_CLASSES:
            continue
        ordinary = np.abs(y.data) <= FLOAT_FORMATS[y.dtype].largest if y.floating else np.ones(y.shape, bool)
        if ordinary.any():
            yield float(unjudged(y, (*case.inputs, *case.dy))[ordinary].mean())


def _mean(shares: list[tuple[str, float]]) -> float:
    """Each case counts alike, or the few large ones would decide."""
    return sum(share for _, share in shares) / max(len(shares), 1)
