"""Records added up into cells, with the smallest examples of each kind of failure."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from opconform.cases.generator import CaseId
from opconform.judge.expectation import Variant
from opconform.results.model import Cell
from opconform.results.verdicts import FAILURES, NOT_JUDGED, Verdict
from opconform.runner.messages import Outcome, Record, Trial, shown_check
from opconform.spec.dtypes import DTYPES, FLOATS

EXAMPLES_KEPT = 3
TRIALS_KEPT = 500


class FindingKey(NamedTuple):
    """Failures on one route that differ in any of these are unlikely to share a cause."""

    verdict: Verdict
    part: str
    empty: bool
    floating: bool


def _dtype(trial: Trial) -> str:
    return trial.case.dtype if isinstance(trial.case, CaseId) else ""


def finding_key(record: Record, outcome: Outcome) -> FindingKey:
    return FindingKey(outcome.verdict, outcome.part, record.empty, _dtype(record.trial) in FLOATS)


@dataclass(frozen=True)
class Example:
    trial: Trial
    outcome: Outcome
    elements: int
    # What its worker had run, job by job; the last job holds the trial itself.
    history: Sequence[Sequence[Trial]]
    died_alone: bool

    @property
    def order(self) -> tuple[bool, int, int, int]:
        case = self.trial.case
        assert isinstance(case, CaseId)
        return case.dtype != "float32", self.elements, DTYPES.index(case.dtype), case.index


@dataclass
class Failures:
    by_dtype: Counter[str] = field(default_factory=Counter)
    examples: list[Example] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)

    def add(self, by_dtype: Counter[str], examples: Sequence[Example], trials: Sequence[Trial]) -> None:
        self.by_dtype.update(by_dtype)
        self.trials += trials[: TRIALS_KEPT - len(self.trials)]
        if examples:
            self.examples = sorted([*self.examples, *examples], key=lambda e: e.order)[:EXAMPLES_KEPT]


@dataclass
class _Sums:
    counts: Counter[tuple[str, Verdict]] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    failures: defaultdict[FindingKey, Failures] = field(default_factory=lambda: defaultdict(Failures))

    @property
    def cost(self) -> int:
        return sum(failures.by_dtype.total() for failures in self.failures.values())


@dataclass(frozen=True)
class Group:
    """The failures that one finding stands for."""

    cell: Cell
    route: str
    key: FindingKey
    variant: Variant | None
    failures: Failures


class Tally:
    def __init__(self) -> None:
        self._cells: dict[tuple[str, str, str], Cell] = {}
        self._sums: dict[tuple[str, str, str, str], defaultdict[Variant | None, _Sums]] = {}

    def cell(self, backend: str, op: str, check: str) -> Cell:
        key = (backend, op, shown_check(check))
        return self._cells.get(key) or self._cells.setdefault(key, Cell(*key))

    @property
    def cells(self) -> list[Cell]:
        return list(self._cells.values())

    def add(self, backend: str, op: str, record: Record, history: Sequence[Sequence[Trial]]) -> None:
        trial, dtype = record.trial, _dtype(record.trial)
        key = (backend, op, shown_check(trial.check), trial.route)
        by_variant = self._sums.get(key) or self._sums.setdefault(key, defaultdict(_Sums))
        for variant, outcome in record.outcomes.items():
            sums = by_variant[variant]
            sums.counts[dtype, outcome.verdict] += 1
            if outcome.verdict in NOT_JUDGED:
                sums.reasons[outcome.message] += 1
            elif outcome.verdict in FAILURES:
                examples = (
                    [Example(trial, outcome, record.elements, history, record.died_alone)]
                    if outcome.evidence
                    else []
                )
                sums.failures[finding_key(record, outcome)].add(Counter([dtype]), examples, [trial])

    def close(self) -> Iterator[Group]:
        """Fill in the cells. A route is held to the one choice of conventions that fits most of its cases."""
        for (backend, op, check, route), by_variant in sorted(self._sums.items()):
            cell, sums = self.cell(backend, op, check), by_variant.pop(None, _Sums())
            best = min(by_variant, key=lambda variant: by_variant[variant].cost, default=None)
            if best is not None:
                sums.counts.update(by_variant[best].counts)
                sums.reasons.update(by_variant[best].reasons)
                for key, failures in by_variant[best].failures.items():
                    sums.failures[key].add(failures.by_dtype, failures.examples, failures.trials)
                fitting = [v for v in by_variant if v and by_variant[v].cost == by_variant[best].cost]
                varying = {name for variant in by_variant for name, _ in set(variant or ()) - set(best)}
                decided = {
                    n: v for n, v in best if n in varying and all((n, v) in other for other in fitting)
                }
                cell.conventions.update({route: decided} if decided else {})
            for (dtype, verdict), number in sums.counts.items():
                count(cell, route, dtype, verdict, number)
            cell.reasons = dict(Counter(cell.reasons) + sums.reasons)
            for key, failures in sorted(sums.failures.items()):
                yield Group(cell, route, key, best, failures)


def count(cell: Cell, route: str, dtype: str, verdict: Verdict, number: int) -> None:
    """Add to a cell's counts, or take from them."""
    for counts in (cell.counts, cell.routes.setdefault(route, {}).setdefault(dtype, {})):
        counts[verdict] = counts.get(verdict, 0) + number
        if counts[verdict] <= 0:
            del counts[verdict]
