"""The search for the value at which a fault begins.

Drawn values leave wide gaps, as between 1e18 and 1e300. So where a condition compares a magnitude with a
number, a failing case is scaled until it passes, and the factor is bisected. Other failing cases are then
scaled to either side of that boundary, to see whether it is theirs too.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from opconform.cases.case import Case, input_names
from opconform.cases.names import condition_on, names_of
from opconform.judge.outcome import Outcome
from opconform.results.verdicts import GOOD, Verdict
from opconform.runner import Failure
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, INTEGER_RANGES, SIGNED, Array, dtype_name
from opconform.triage.conditions.atoms import Atom
from opconform.triage.conditions.edges import Edge, threshold_between, threshold_beyond
from opconform.triage.conditions.features import features_of
from opconform.triage.conditions.grouping import Cause
from opconform.triage.investigation import MOST_ELEMENTS_HELD, Investigation
from opconform.triage.minimising import Minimiser
from opconform.triage.probe import Probe
from opconform.triage.shrink.rebuilding import rebuilt, resized

# In doublings: the whole range of float64, and a step finer than float32 has.
WIDEST_SCALING = 2048
FINEST_SCALING = 2**-25
WITNESSES = 5
# How far to either side of the boundary a witness is tried, in doublings.
WITNESS_STEP = 1 / 32


class _Point(NamedTuple):
    case: Case
    value: float
    # None where it was not run, or teaches nothing.
    outcome: Outcome | None

    @property
    def fails(self) -> bool:
        return self.outcome is not None and self.outcome.verdict not in GOOD

    @property
    def passes(self) -> bool:
        return self.outcome is not None and not self.fails


def search_thresholds(investigation: Investigation, probe: Probe) -> bool:
    """Adds edges and cases to what has been seen. False if it found nothing to add."""
    before = len(investigation.seen.rows), len(investigation.seen.edges)
    for cause in investigation.causes:
        if Verdict.TIMEOUT in cause.rule.verdicts:
            continue
        for atom in (atom for atom in cause.atoms if atom.magnitude and atom.of_values and not atom.searched):
            for dtype, rows in _starts(investigation, cause, atom).items():
                if (atom.family, rows[0]) not in investigation.scaled and not probe.overdue():
                    investigation.scaled.add((atom.family, rows[0]))
                    _search([_Path(investigation, probe, cause, atom, row) for row in rows], dtype)
    return before != (len(investigation.seen.rows), len(investigation.seen.edges))


def _starts(investigation: Investigation, cause: Cause, atom: Atom) -> dict[str, list[int]]:
    """By dtype, the failure that is nearest to passing, and then others of every size."""
    seen, by_dtype = investigation.seen, defaultdict(list)
    for row in cause.rows:
        failure, value = _failure(investigation, row), seen.value(row, atom.magnitude)
        if failure and failure.elements <= MOST_ELEMENTS_HELD and math.isfinite(value) and value:
            by_dtype[seen.dtype(row)].append(row)
    for dtype, rows in by_dtype.items():
        nearest = (min if atom.family.endswith(">") else max)(
            rows, key=lambda row: seen.value(row, atom.magnitude)
        )
        others = list({seen.rows[row].case: row for row in rows if row != nearest}.values())
        spread = np.unique(np.linspace(0, len(others) - 1, min(WITNESSES, len(others)), dtype=int))
        by_dtype[dtype] = [nearest, *(others[position] for position in spread)]
    return by_dtype


def _failure(investigation: Investigation, row: int) -> Failure | None:
    if row in investigation.unrepeated:
        return None
    return investigation.shrunk.get(row) or investigation.origins.get(row)


class _Path:
    """One failing case, scaled by any number of doublings. Positive ones lead out of the condition."""

    def __init__(
        self, investigation: Investigation, probe: Probe, cause: Cause, atom: Atom, row: int
    ) -> None:
        origin, spec, check = _failure(investigation, row), investigation.spec, investigation.place.check
        assert origin
        self.investigation, self.feature, self.route = investigation, atom.magnitude, origin.trial.route
        foreign = [other.rule for other in investigation.causes if other is not cause]
        self._minimiser = Minimiser(probe, investigation, cause, foreign, origin)
        self._rest = [condition_on(spec, check, a.source, spec.where) for a in cause.atoms if a is not atom]
        case = investigation.case(origin.trial.case)
        self.start = _Point(case, self._value(case), origin.outcome)
        self._direction = -1 if atom.family.endswith(">") == (self.start.value > 0) else 1
        read = features_of(spec, check).names_read(self.feature)
        self._read = [i for i, name in enumerate(input_names(spec, case)) if name in read]
        # A quotient moves only if one of its operands stays.
        self._scaled = self._read[:1] if "/" in self.feature else self._read

    def at(self, doublings: float, known: Sequence[_Point] = ()) -> _Point:
        """A case that the feature does not tell from a `known` one is not run."""
        spec, first = self.investigation.spec, self.start.case
        inputs = [
            _times_power(x, self._direction * doublings) if position in self._scaled else x
            for position, x in enumerate(first.inputs)
        ]
        if (case := rebuilt(spec, first, inputs, first.attrs)) is None:
            return _Point(first, math.nan, None)
        value, names = self._value(case), names_of(spec, case)
        if same := next((point for point in known if point.value == value), None):
            return same
        inside = 0 < value / self.start.value < math.inf and all(each.holds(names) for each in self._rest)
        return _Point(case, value, self._minimiser.own_outcome(case) if inside else None)

    def near(self, value: float, step: float) -> _Point:
        """So many doublings further out than where the feature has this value."""
        return self.at(self.doublings_to(value) + step)

    def doublings_to(self, value: float) -> float:
        # A product of two scaled operands moves twice as fast as they do.
        degree = 2 if "*" in self.feature else 1
        return self._direction * (math.log2(abs(value)) - math.log2(abs(self.start.value))) / degree

    def boundary(self, failing: _Point) -> tuple[_Point, _Point]:
        """From a point that fails, the first that does not, and the last that does."""
        inner, step = self.doublings_to(failing.value), 1
        while (outside := self.at(inner + step, [failing])).fails and step < WIDEST_SCALING:
            inner, failing, step = inner + step, outside, 2 * step
        outer = inner + step
        while outer - inner > FINEST_SCALING:
            middle = (inner + outer) / 2
            if (point := self.at(middle, [failing, outside])).fails:
                inner, failing = middle, point
            else:
                outer, outside = middle, point
        return outside, failing

    def try_mirrored(self, point: _Point) -> None:
        """A few drawn failures may all have one sign by chance."""
        signed = [i for i in self._scaled if dtype_name(point.case.inputs[i]) in (*FLOATS, *SIGNED)]
        self._try_with(point.case, {i: np.asarray(-point.case.inputs[i]) for i in signed})

    def try_operands_alone(self) -> None:
        """A product or a quotient may only stand in for one large operand."""
        case = self.start.case
        for changed, kept in permutations(self._read, 2):
            x = case.inputs[changed]
            for new in (np.zeros_like(x), resized(case.inputs[kept], x.shape).astype(x.dtype)):
                self._try_with(case, {changed: new})

    def _try_with(self, case: Case, changes: Mapping[int, Array]) -> None:
        inputs = [changes.get(position, x) for position, x in enumerate(case.inputs)]
        changed = rebuilt(self.investigation.spec, case, inputs, case.attrs)
        if changed and (outcome := self._minimiser.own_outcome(changed)):
            self.investigation.observe(changed, self.route, outcome)

    def record(self, point: _Point) -> None:
        assert point.outcome
        self.investigation.observe(point.case, self.route, point.outcome)

    def _value(self, case: Case) -> float:
        spec = self.investigation.spec
        return features_of(spec, self.investigation.place.check).value(self.feature, names_of(spec, case))


def _search(paths: Sequence[_Path], dtype: str) -> None:
    """Bisects the first, and holds the others against its boundary. There is no edge unless one passes."""
    path, *witnesses = paths
    if "*" in path.feature or "/" in path.feature:
        for each in paths:
            each.try_operands_alone()
    outside, failing = path.boundary(path.start)
    if not outside.passes:
        return
    agreeing, passing, moved = 0, 0, False
    for witness in (each for each in witnesses if (each.start.value > 0) == (failing.value > 0)):
        beyond, within = witness.near(outside.value, WITNESS_STEP), witness.near(failing.value, -WITNESS_STEP)
        outward = outside.value - failing.value
        if beyond.fails and (beyond.value - failing.value) / outward > 0:
            moved, path = True, witness
            outside, failing = witness.boundary(beyond)
            if not outside.passes:
                return
        agreeing += within.fails and beyond.passes
        passing += within.passes and (within.value - failing.value) / outward <= 0
    # Where a case passes within the boundary, the bisection may have ended on such luck too.
    sharp = not moved and agreeing >= (2 if passing else 1)
    path.record(failing)
    path.try_mirrored(failing)
    if sharp:
        path.record(outside)
    sign, number = (threshold_between if sharp else threshold_beyond)(outside.value, failing.value)
    if 0 < abs(number) < math.inf:
        path.investigation.seen.edges.append(Edge(path.feature, dtype, sign, number))


@np.errstate(all="ignore")
def _times_power(x: Array, exponent: float) -> Array:
    """x times 2 to a power that float64 itself may not hold. Integers stay within their range."""
    whole = math.ceil(exponent)
    scaled = np.ldexp(x.astype(np.float64) * 2.0 ** (exponent - whole), whole)
    if dtype_name(x) not in FLOAT_FORMATS:
        low, high = INTEGER_RANGES.get(dtype_name(x), (0, 1))
        scaled = np.clip(np.round(scaled), low, np.nextafter(high + 1.0, 0))
    return np.asarray(scaled).astype(x.dtype)
