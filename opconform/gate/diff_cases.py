"""The cases that two runs share, and which of them got worse."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby

from opconform.cases.chooser import WALK
from opconform.cases.series.registry import further_series
from opconform.gate.diff_causes import routes_of
from opconform.gate.diff_cells import ANY, skips_crashes
from opconform.results.comparison import CellChange
from opconform.results.model import Cell, Counts, Finding, Place, Results
from opconform.results.scores import summed
from opconform.results.trial_verdicts import TrialRow, TrialVerdicts
from opconform.results.verdicts import DEATHS, FAILURES, GOOD, NOT_JUDGED, CrashSkip, Verdict

ROWS_NAMED = 4
RANGES_NAMED = 8
# The worst first. Of two libraries, a case has the first of these that any route gives it.
_WORST_FIRST = (*FAILURES, Verdict.APPROXIMATE, Verdict.PASS, *NOT_JUDGED)

# Case indices, ascending.
Indices = Mapping[TrialRow, Sequence[int]]


class Setback(StrEnum):
    FAILS = "passed before, failing now"
    APPROXIMATE = "passed before, approximate now"
    UNJUDGED = "judged before, not judged now"


def drew_same_cases(old: Results, new: Results, op: str) -> bool:
    """Whether an index names the same case in both runs. An edit to a spec may change its cases."""
    if old.fuzzed or new.fuzzed or (old.seed, old.opconform) != (new.seed, new.opconform):
        return False
    before, after = (spec and replace(spec, doc="") for spec in (old.ops.get(op), new.ops.get(op)))
    return before == after


def unstable_by_place(run: Results) -> defaultdict[Place, list[Finding]]:
    found = defaultdict[Place, list[Finding]](list)
    for finding in run.findings:
        if finding.unstable:
            for place in finding.places:
                found[place].append(finding)
    return found


@dataclass(frozen=True)
class SharedCases:
    """One backend, op and check in two runs that drew the same cases."""

    old: Cell
    new: Cell
    # The `--cases` of each run.
    numbers: tuple[int, int]
    # The unstable findings that show in either cell.
    unstable: Sequence[Finding]
    same_build: bool = False

    @cached_property
    def setbacks(self) -> dict[Setback, Indices]:
        steady = defaultdict[Setback, dict[TrialRow, list[int]]](dict)
        shaky = dict[TrialRow, list[int]]()
        for row, index, setback in self._each_setback():
            if not self._is_shaky(row.route):
                steady[setback].setdefault(row, []).append(index)
            elif setback == Setback.FAILS:
                shaky.setdefault(row, []).append(index)
        # An unstable fault excuses no more failures than it has.
        excused = sum(finding.count for finding in self.unstable)
        if not self.same_build and sum(map(len, shaky.values())) > excused:
            steady[Setback.FAILS] |= shaky
        return {setback: steady[setback] for setback in Setback if setback in steady}

    def changes(self) -> Iterator[CellChange]:
        for setback, indices in self.setbacks.items():
            routes = sorted({row.route for row in indices} - {ANY})
            dtypes = sorted({row.dtype for row in indices})
            old, new = (_counts(cell, routes, dtypes) for cell in (self.old, self.new))
            yield CellChange(*self.new.place, routes, dtypes, old, new, setback_text(setback, indices))

    @cached_property
    def _any_route(self) -> bool:
        return not self.old.routes.keys() & self.new.routes.keys()

    def _each_setback(self) -> Iterator[tuple[TrialRow, int, Setback]]:
        if not (self.old.trials and self.new.trials) or self.old.trials == self.new.trials:
            return
        old, new = self._verdicts(self.old), self._verdicts(self.new)
        still_drawn = {(row.series, row.dtype) for row in new}
        # A short run draws none of the further series.
        left_out = further_series(self.new.check) if self.numbers[1] < WALK else []
        for row, verdicts in old.items():
            # A case that is missing from a series that is still drawn went to another route.
            is_dropped = (row.series, row.dtype) not in still_drawn and row.series not in left_out
            missing = Verdict.UNSUPPORTED if is_dropped else None
            after = new.get(row, {})
            for index, was in sorted(verdicts.items()):
                now = after.get(index, missing if index < self.numbers[1] else None)
                if now and now != was and (setback := self._setback(was, now)):
                    yield row, index, setback

    def _verdicts(self, cell: Cell) -> dict[TrialRow, dict[int, Verdict]]:
        trials, rows = TrialVerdicts.unpacked(cell.trials), dict[TrialRow, dict[int, Verdict]]()
        for row in trials.rows:
            verdicts = rows.setdefault(row._replace(route=ANY) if self._any_route else row, {})
            for index, verdict in trials.of(row):
                other = verdicts.setdefault(index, verdict)
                if other != verdict:
                    verdicts[index] = min(other, verdict, key=_WORST_FIRST.index)
        return rows

    def _setback(self, was: Verdict, now: Verdict) -> Setback | None:
        if was in GOOD and now in FAILURES:
            return Setback.FAILS
        if (was, now) == (Verdict.PASS, Verdict.APPROXIMATE):
            return Setback.APPROXIMATE
        if was in NOT_JUDGED or now not in NOT_JUDGED:
            return None
        # A crash that is now skipped has only been accepted.
        if now == Verdict.SKIPPED and (was in DEATHS or self._skips_by_length):
            return None
        return Setback.UNJUDGED

    @cached_property
    def _skips_by_length(self) -> bool:
        """Which cases are skipped beside a crash depends on how many were drawn."""
        crashed_before = self.same_build or skips_crashes(self.old)
        return self.numbers[0] != self.numbers[1] and crashed_before and skips_crashes(self.new)

    def _is_shaky(self, route: str) -> bool:
        """Whether its verdicts can change from run to run. A polluter's victims depend on the scheduling."""
        if any(CrashSkip.POLLUTED in cell.reasons for cell in (self.old, self.new)):
            return True
        return any(
            route == ANY or route in routes_of(finding) or self.new.op in (*finding.step_of, *finding.anchors)
            for finding in self.unstable
        )


def setback_text(setback: Setback, indices: Indices) -> str:
    """Such as "3 cases passed before, failing now: forward float32 #4, 7-8 on plain"."""
    count = sum(map(len, indices.values()))
    rows = [
        f"{row.series} {row.dtype} #{_ranges(some)}{row.route and ' on '}{row.route}"
        for row, some in indices.items()
    ]
    return f"{count:,} case{'s' * (count != 1)} {setback}: {_first(rows, ROWS_NAMED, '; ')}"


def _counts(cell: Cell, routes: Sequence[str], dtypes: Sequence[str]) -> Counts:
    return summed(
        cell.routes.get(route, {}).get(dtype, {}) for route in routes or cell.routes for dtype in dtypes
    )


def _ranges(indices: Iterable[int]) -> str:
    runs = ([index for _, index in run] for _, run in groupby(enumerate(indices), lambda at: at[1] - at[0]))
    return _first([f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs], RANGES_NAMED, ", ")


def _first(texts: Sequence[str], most: int, separator: str) -> str:
    return separator.join([*texts[:most], "..."] if texts[most:] else texts)
