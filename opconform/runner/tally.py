"""Records added up into cells, with what it takes to find the cause of each failure."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from opconform.cases.generator import CaseId
from opconform.judge.expectation import Variant
from opconform.known.rule import Rule
from opconform.results.model import Cell
from opconform.results.verdicts import GOOD, NOT_JUDGED, Verdict
from opconform.runner.messages import Batch, Outcome, Record, Trial, shown_check

# For each route: of each verdict's failures, and of each dtype's passes.
FAILURES_KEPT = 3000
PASSES_KEPT = 320

# A backend, an op and a check.
Place = tuple[str, str, str]
# Batches, each with the name of its backend.
Tasks = Sequence[tuple[str, Batch]]


def place_of(task: tuple[str, Batch]) -> Place:
    return task[0], task[1].op, shown_check(task[1].check)


class Failure(NamedTuple):
    # In a decomposition, the step that failed.
    trial: Trial
    outcome: Outcome
    # The trial as it was run and counted, and in which dtype.
    source: Trial
    dtype: str
    elements: int
    # What its worker had run, job by job; the last job holds the trial itself.
    history: Sequence[Sequence[Trial]] = ()


@dataclass
class Sighting:
    """The failures of one fault, added up."""

    smallest: Failure
    count: int = 0
    dtypes: set[str] = field(default_factory=set)
    routes: set[str] = field(default_factory=set)
    verdicts: set[Verdict] = field(default_factory=set)
    # The ops in whose decompositions it showed.
    step_of: set[str] = field(default_factory=set)

    def add(self, failure: Failure) -> None:
        if failure.elements < self.smallest.elements:
            self.smallest = failure
        self.count += 1
        self.dtypes.add(failure.dtype)
        self.routes.add(failure.trial.route)
        self.verdicts.add(failure.outcome.verdict)
        if failure.source is not failure.trial:
            self.step_of.add(failure.source.case.op)

    def join(self, other: "Sighting") -> None:
        self.smallest = min(self.smallest, other.smallest, key=lambda failure: failure.elements)
        self.count += other.count
        self.dtypes |= other.dtypes
        self.routes |= other.routes
        self.verdicts |= other.verdicts
        self.step_of |= other.step_of


@dataclass
class Evidence:
    """What one place's trials showed, known faults aside."""

    failures: list[Failure] = field(default_factory=list)
    # How many more failures there were than are kept, by route and verdict.
    surplus: Counter[tuple[str, Verdict]] = field(default_factory=Counter)
    # The case indices that passed, by route and by the id that they share but for the index.
    passes: dict[tuple[str, int, str, str], list[int]] = field(default_factory=dict)
    variants: dict[str, Variant] = field(default_factory=dict)


@dataclass
class _Sums:
    counts: Counter[tuple[str, Verdict]] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    failures: defaultdict[tuple[str, str, Verdict], list[Failure]] = field(
        default_factory=lambda: defaultdict(list)
    )
    surplus: Counter[tuple[str, str, Verdict]] = field(default_factory=Counter)
    known: dict[Rule, Sighting] = field(default_factory=dict)
    passes: defaultdict[tuple[int, str, str], list[int]] = field(default_factory=lambda: defaultdict(list))

    @property
    def cost(self) -> tuple[int, int]:
        """New failures weigh first, so that luck cannot swap the conventions that known faults assume."""
        new = sum(map(len, self.failures.values())) + self.surplus.total()
        return new, sum(sighting.count for sighting in self.known.values())


class Tally:
    def __init__(self) -> None:
        self._cells: dict[Place, Cell] = {}
        self._sums: dict[tuple[str, str, str, str], defaultdict[Variant | None, _Sums]] = {}
        # Filled in by `close`.
        self.evidence: defaultdict[Place, Evidence] = defaultdict(Evidence)
        self.known: dict[Rule, Sighting] = {}

    def cell(self, backend: str, op: str, check: str) -> Cell:
        key = (backend, op, shown_check(check))
        return self._cells.get(key) or self._cells.setdefault(key, Cell(*key))

    def mark_unsupported(self, place: Place, reason: str, cases: int) -> None:
        """For a place that has no batch."""
        cell = self.cell(*place)
        cell.counts[Verdict.UNSUPPORTED] = cell.reasons[reason] = cases

    @property
    def cells(self) -> list[Cell]:
        return list(self._cells.values())

    def add(
        self,
        backend: str,
        record: Record,
        dtype: str,
        rules: Sequence[Rule],
        history: Sequence[Sequence[Trial]] = (),
    ) -> None:
        trial, which = record.trial, record.trial.case
        key = (backend, which.op, shown_check(trial.check), trial.route)
        by_variant = self._sums.get(key) or self._sums.setdefault(key, defaultdict(_Sums))
        for variant, outcome in record.outcomes.items():
            sums = by_variant[variant]
            sums.counts[dtype, outcome.verdict] += 1
            if outcome.verdict in GOOD:
                if isinstance(which, CaseId) and which.index < PASSES_KEPT:
                    sums.passes[which.seed, which.check, dtype].append(which.index)
            elif outcome.verdict in NOT_JUDGED:
                sums.reasons[outcome.message] += 1
            elif outcome.rule is not None:
                failure = Failure(record.step or trial, outcome, trial, dtype, record.elements)
                rule = rules[outcome.rule]
                (sums.known.get(rule) or sums.known.setdefault(rule, Sighting(failure))).add(failure)
            else:
                failed = record.step or trial
                kind = (failed.case.op, failed.route, outcome.verdict)
                if len(sums.failures[kind]) < FAILURES_KEPT:
                    sums.failures[kind].append(
                        Failure(failed, outcome, trial, dtype, record.elements, history)
                    )
                else:
                    sums.surplus[kind] += 1

    def close(self) -> None:
        """Fill in the cells. A route is held to the one choice of conventions that fits most of its cases."""
        for backend, op, check, route in sorted(self._sums):
            by_variant = self._sums.pop((backend, op, check, route))
            cell, chosen = self.cell(backend, op, check), [by_variant.pop(None, _Sums())]
            best = min(
                sorted(filter(None, by_variant)), key=lambda variant: by_variant[variant].cost, default=None
            )
            if best is not None:
                chosen.append(by_variant[best])
                self.evidence[backend, op, check].variants[route] = best
                fitting = [v for v in by_variant if v and by_variant[v].cost == by_variant[best].cost]
                varying = {name for variant in by_variant for name, _ in set(variant or ()) - set(best)}
                decided = {
                    n: v for n, v in best if n in varying and all((n, v) in other for other in fitting)
                }
                cell.conventions.update({route: decided} if decided else {})
            for sums in chosen:
                self._settle(cell, route, sums)
        # Batches end in any order.
        for evidence in self.evidence.values():
            evidence.failures.sort(key=_order)

    def _settle(self, cell: Cell, route: str, sums: _Sums) -> None:
        for (dtype, verdict), number in sums.counts.items():
            count(cell, route, dtype, verdict, number)
        cell.reasons = dict(Counter(cell.reasons) + sums.reasons)
        for key, indices in sums.passes.items():
            self.evidence[cell.backend, cell.op, cell.check].passes.setdefault((route, *key), []).extend(
                indices
            )
        for (op, failed_route, verdict), failures in sums.failures.items():
            evidence = self.evidence[cell.backend, op, shown_check(failures[0].trial.check)]
            evidence.failures += failures
            evidence.surplus[failed_route, verdict] += sums.surplus[op, failed_route, verdict]
        for rule, sighting in sums.known.items():
            if self.known.setdefault(rule, sighting) is not sighting:
                self.known[rule].join(sighting)


def _order(failure: Failure) -> tuple[str, str, str, int, str]:
    source = failure.source
    index = source.case.index if isinstance(source.case, CaseId) else -1
    return source.case.op, source.check, failure.dtype, index, source.route


def count(cell: Cell, route: str, dtype: str, verdict: Verdict, number: int) -> None:
    """Add to a cell's counts, or take from them."""
    for counts in (cell.counts, cell.routes.setdefault(route, {}).setdefault(dtype, {})):
        counts[verdict] = counts.get(verdict, 0) + number
        if counts[verdict] <= 0:
            del counts[verdict]
