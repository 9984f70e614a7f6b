"""Records added up into cells, with what it takes to find the cause of each failure."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from opconform.cases.aimed.aims import Aim, WorkloadCall
from opconform.cases.generator import CaseId
from opconform.checks import Record, Trial
from opconform.judge.expectation import Variant
from opconform.judge.outcome import Outcome
from opconform.known import FaultRule
from opconform.plan import Request
from opconform.results.checks import FUSED
from opconform.results.model import Cell, Counts, Place, Remark, Remarked, Supply
from opconform.results.severity import Severity
from opconform.results.trial_verdicts import TrialVerdicts
from opconform.results.verdicts import GOOD, NOT_JUDGED, Verdict
from opconform.workers import History

# For each route: of each verdict's failures, and of each dtype's passes.
FAILURES_KEPT = 3000
PASSES_KEPT = 320


class Failure(NamedTuple):
    # In a decomposition or a graph, the part that failed.
    trial: Trial
    outcome: Outcome
    # The trial as it was run and counted, and in which dtype.
    source: Trial
    dtype: str
    elements: int
    # What its worker had run, job by job; the last job holds the trial itself.
    history: History = ()

    @property
    def rank(self) -> tuple[bool, int]:
        """The least shows a fault best: on ordinary input if it has any, and then the smallest."""
        return not self.outcome.ordinary, self.elements


@dataclass
class Sighting:
    """The failures of one fault, added up."""

    # By `rank`.
    smallest: Failure
    count: int = 0
    dtypes: set[str] = field(default_factory=set)
    routes: set[str] = field(default_factory=set)
    verdicts: set[Verdict] = field(default_factory=set)
    # The ops in whose decompositions it showed.
    step_of: set[str] = field(default_factory=set)
    # The ops in whose graphs it showed.
    anchors: set[str] = field(default_factory=set)
    # The largest.
    error: float = 0
    # Whether any was on ordinary input.
    ordinary: bool = False
    # Whether any is too far off for a narrow accumulator to account for it.
    beyond_narrow: bool = False

    def add(self, failure: Failure) -> None:
        if failure.rank < self.smallest.rank:
            self.smallest = failure
        self.count += 1
        self.error = max(self.error, failure.outcome.error)
        self.ordinary |= failure.outcome.ordinary
        self.beyond_narrow |= failure.outcome.beyond_narrow
        self.dtypes.add(failure.dtype)
        self.routes.add(failure.trial.route)
        self.verdicts.add(failure.outcome.verdict)
        if failure.source.check == FUSED:
            self.anchors.add(failure.source.case.op)
        elif failure.source is not failure.trial:
            self.step_of.add(failure.source.case.op)

    def join(self, other: "Sighting") -> None:
        self.smallest = min(self.smallest, other.smallest, key=lambda failure: failure.rank)
        self.count += other.count
        self.error = max(self.error, other.error)
        self.ordinary |= other.ordinary
        self.beyond_narrow |= other.beyond_narrow
        self.dtypes |= other.dtypes
        self.routes |= other.routes
        self.verdicts |= other.verdicts
        self.step_of |= other.step_of
        self.anchors |= other.anchors


@dataclass
class Fault:
    """A cause or a known fault, with its failures and the one that shows it."""

    rule: FaultRule
    sighting: Sighting
    shown: Failure
    variant: Variant | None
    known: bool = False
    # Whether it has failed away from the worker that first met it.
    repeated: bool = True
    # If not, its rule's condition says nothing.
    investigated: bool = True
    # Whether triage ran out of time, so that the condition may be too wide.
    cut_short: bool = False
    # From `fuzz`: a run that meets it.
    origin: Request | None = None


@dataclass
class Evidence:
    """What one place's trials showed, known faults aside."""

    failures: list[Failure] = field(default_factory=list)
    # How many more failures there were than are kept, by route and verdict.
    surplus: Counter[tuple[str, Verdict]] = field(default_factory=Counter)
    # The case indices that passed, by route and by the id that they share but for the index.
    passes: dict[tuple[str, int, str, str, Aim | None], list[int]] = field(default_factory=dict)
    variants: dict[str, Variant] = field(default_factory=dict)

    def passed_on(self, op: str) -> defaultdict[CaseId, list[str]]:
        """By case, the routes."""
        routes = defaultdict(list)
        for (route, seed, series, dtype, aim), indices in sorted(
            self.passes.items(), key=lambda item: repr(item[0])
        ):
            for index in indices:
                routes[CaseId(seed, op, series, dtype, index, aim)].append(route)
        return routes


@dataclass
class _Sums:
    # By dtype, verdict, whether the input is ordinary, and remark.
    counts: Counter[tuple[str, Verdict, bool, Remark | None]] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    # By dtype, gradient, and whether it was given.
    gradients: Counter[tuple[str, str, bool]] = field(default_factory=Counter)
    failures: defaultdict[tuple[str, str, str, Verdict], list[Failure]] = field(
        default_factory=partial(defaultdict, list)
    )
    surplus: Counter[tuple[str, str, str, Verdict]] = field(default_factory=Counter)
    known: dict[FaultRule, Sighting] = field(default_factory=dict)
    passes: defaultdict[tuple[int, str, str, Aim | None], list[int]] = field(
        default_factory=partial(defaultdict, list)
    )
    # By seed.
    trials: defaultdict[int, TrialVerdicts] = field(default_factory=partial(defaultdict, TrialVerdicts))

    def join(self, other: "_Sums") -> None:
        self.counts.update(other.counts)
        self.reasons.update(other.reasons)
        self.gradients.update(other.gradients)
        self.surplus.update(other.surplus)
        for kind, failures in other.failures.items():
            room = FAILURES_KEPT - len(self.failures[kind])
            self.failures[kind] += failures[:room]
            self.surplus[kind] += len(failures[room:])
        _join_sightings(self.known, other.known)
        for key, indices in other.passes.items():
            self.passes[key] += indices
        for seed, trials in other.trials.items():
            self.trials[seed].update(trials)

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
        self.known: dict[FaultRule, Sighting] = {}
        # By place and seed.
        self.trials = defaultdict[tuple[Place, int], TrialVerdicts](TrialVerdicts)

    def cell(self, place: Place) -> Cell:
        return self._cells.get(place) or self._cells.setdefault(place, Cell(*place))

    @property
    def cells(self) -> list[Cell]:
        return list(self._cells.values())

    def add(
        self,
        backend: str,
        record: Record,
        dtype: str,
        rules: Sequence[FaultRule],
        history: History = (),
    ) -> None:
        trial, which = record.trial, record.trial.case
        key = (backend, which.op, trial.check, trial.route)
        by_variant = self._sums.get(key) or self._sums.setdefault(key, defaultdict(_Sums))
        for variant, outcome in record.outcomes.items():
            sums = by_variant[variant]
            remark = None if outcome.rule is None else remark_on(outcome.verdict, rules[outcome.rule])
            sums.counts[dtype, outcome.verdict, outcome.ordinary, remark] += 1
            for name, given in outcome.gradients:
                sums.gradients[dtype, name, given] += outcome.verdict not in NOT_JUDGED
            # The calls of a workload share their indices.
            if isinstance(which, CaseId) and not isinstance(which.aim, WorkloadCall):
                sums.trials[which.seed].note(trial.route, which.series, dtype, which.index, outcome.verdict)
            if outcome.verdict in GOOD:
                if isinstance(which, CaseId) and which.index < PASSES_KEPT:
                    sums.passes[which.seed, which.series, dtype, which.aim].append(which.index)
            elif outcome.verdict in NOT_JUDGED:
                sums.reasons[str(outcome.message)] += 1
            elif outcome.rule is not None:
                failure = Failure(record.step or trial, outcome, trial, dtype, record.elements)
                rule = rules[outcome.rule]
                (sums.known.get(rule) or sums.known.setdefault(rule, Sighting(failure))).add(failure)
            else:
                failed = record.step or trial
                kind = (failed.case.op, failed.check, failed.route, outcome.verdict)
                if len(sums.failures[kind]) < FAILURES_KEPT:
                    sums.failures[kind].append(
                        Failure(failed, outcome, trial, dtype, record.elements, history)
                    )
                else:
                    sums.surplus[kind] += 1

    def join(self, other: "Tally") -> None:
        """Neither is closed, and the other is not used again."""
        for key, by_variant in other._sums.items():
            ours = self._sums.setdefault(key, defaultdict(_Sums))
            for variant, sums in by_variant.items():
                if ours.setdefault(variant, sums) is not sums:
                    ours[variant].join(sums)

    def close(self) -> None:
        """Fill in the cells. A route is held to the one choice of conventions that fits most of its cases."""
        for backend, op, check, route in sorted(self._sums):
            by_variant = self._sums.pop((backend, op, check, route))
            cell, chosen = self.cell(Place(backend, op, check)), [by_variant.pop(None, _Sums())]
            best = min(
                sorted(filter(None, by_variant)), key=lambda variant: by_variant[variant].cost, default=None
            )
            if best is not None:
                chosen.append(by_variant[best])
                self.evidence[cell.place].variants[route] = best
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
        for (dtype, verdict, ordinary, remark), number in sums.counts.items():
            count(cell, route, dtype, verdict, number, ordinary, remark)
        for (dtype, name, given), number in sums.gradients.items():
            count_gradient(cell, route, dtype, name, Supply(number * given, number))
        cell.reasons = dict(Counter(cell.reasons) + sums.reasons)
        for seed, trials in sums.trials.items():
            self.trials[cell.place, seed].update(trials)
        for key, indices in sums.passes.items():
            self.evidence[cell.place].passes.setdefault((route, *key), []).extend(indices)
        for (op, check, failed_route, verdict), failures in sums.failures.items():
            evidence = self.evidence[Place(cell.backend, op, check)]
            evidence.failures += failures
            evidence.surplus[failed_route, verdict] += sums.surplus[op, check, failed_route, verdict]
        _join_sightings(self.known, sums.known)


def _join_sightings(whole: dict[FaultRule, Sighting], part: Mapping[FaultRule, Sighting]) -> None:
    for rule, sighting in part.items():
        if whole.setdefault(rule, sighting) is not sighting:
            whole[rule].join(sighting)


def _order(failure: Failure) -> tuple[str, str, str, int, str, str]:
    which, check, route = failure.source
    series, index = (which.series, which.index) if isinstance(which, CaseId) else (check, -1)
    return which.op, series, failure.dtype, index, route, repr(which.aim) if isinstance(which, CaseId) else ""


def count_gradient(cell: Cell, route: str, dtype: str, name: str, more: Supply) -> None:
    supplies = cell.gradients.setdefault(route, {}).setdefault(dtype, {})
    given, due = supplies.get(name, (0, 0))
    supplies[name] = Supply(given + more.given, due + more.due)


def remark_on(verdict: Verdict, rule: FaultRule) -> Remark | None:
    """For a trial that the rule explains, or held back."""
    if rule.severity == Severity.INTENDED:
        return Remark.INTENDED
    return Remark.KNOWN_CRASH if verdict == Verdict.SKIPPED else None


def count(
    cell: Cell,
    route: str,
    dtype: str,
    verdict: Verdict,
    number: int,
    ordinary: bool,
    remark: Remark | None = None,
) -> None:
    """Add to a cell's counts, or take from them."""
    _add(cell.counts, verdict, number)
    for lanes in (cell.routes, cell.ordinary) if ordinary else (cell.routes,):
        _add(lanes.setdefault(route, {}).setdefault(dtype, {}), verdict, number)
    if remark:
        _add_remarked(cell, Remarked(route, dtype, verdict, ordinary, remark, number))


def add_counts(whole: Cell, part: Cell) -> None:
    for route, by_dtype in part.routes.items():
        for dtype, counts in by_dtype.items():
            ordinary = part.ordinary.get(route, {}).get(dtype, {})
            for verdict, number in counts.items():
                if plain := ordinary.get(verdict, 0):
                    count(whole, route, dtype, verdict, plain, True)
                count(whole, route, dtype, verdict, number - plain, False)
    for remarked in part.remarked:
        _add_remarked(whole, remarked)


def _add(counts: Counts, verdict: Verdict, number: int) -> None:
    counts[verdict] = counts.get(verdict, 0) + number
    if counts[verdict] <= 0:
        del counts[verdict]


def _add_remarked(cell: Cell, more: Remarked) -> None:
    numbers = Counter({each[:-1]: each.number for each in cell.remarked})
    numbers[more[:-1]] += more.number
    cell.remarked = sorted(Remarked(*kind, number) for kind, number in numbers.items() if number > 0)
