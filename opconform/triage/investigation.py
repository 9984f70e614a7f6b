"""The new failures of one backend, op and check, and all that has been learnt about them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.checks import Trial
from opconform.judge.expectation import Variant
from opconform.judge.outcome import Outcome
from opconform.known import FaultRule, Matcher
from opconform.plan import Plan
from opconform.results.model import Place
from opconform.results.verdicts import FAILURES, Verdict
from opconform.runner import Evidence, Failure, Fault, Sighting
from opconform.triage.conditions.grouping import Cause, causes_of
from opconform.triage.conditions.observations import Observations
from opconform.triage.pollution import Pollution
from opconform.triage.shrink.shrinking import bulk

# A larger case is drawn again whenever it is needed.
MOST_ELEMENTS_HELD = 20_000


class Investigation:
    def __init__(self, plan: Plan, place: Place, victim: Trial | None = None) -> None:
        """With a `victim`, the failures are cases that make it fail after them."""
        self.plan, self.place, self.victim = plan, place, victim
        self.spec = plan.library[place.op]
        # As of its last conclusion.
        self.faults: list[Fault] = []
        # Failures that turned out to be the work of an earlier case, until the tally is corrected.
        self.pollutions: list[Pollution] = []
        self.seen = Observations(self.spec, self.place.check)
        self.causes: list[Cause] = []
        self.variants: dict[str, Variant] = {}
        self.failures: list[Failure] = []
        # By row: the failure of the run behind it, or the shrunk case that it is.
        self.origins: dict[int, Failure] = {}
        self.shrunk: dict[int, Failure] = {}
        # The rows that have not failed alone.
        self.unrepeated: set[int] = set()
        # The rows that shrinking has started from.
        self.explored: set[int] = set()
        # The rows that a search for a threshold has started from, with the comparison that it was for.
        self.scaled: set[tuple[str, int]] = set()
        # Cases that were found to damage their process.
        self.polluters: list[Failure] = []
        # Whether its budget has run out.
        self.cut_short = False
        # By identity, the failures of large calls that a smaller case has stood in for.
        self.stood_in_for: set[int] = set()
        self._surplus = Counter[tuple[str, Verdict]]()
        # By the identity of a failure, the rule that was last seen to cover it.
        self._covered: dict[int, object] = {}
        self._cases: dict[CaseId, Case] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A failure's identity does not outlast pickling, so its position stands for it."""
        keys = list(map(id, self.failures))
        return vars(self) | {
            "stood_in_for": [position for position, key in enumerate(keys) if key in self.stood_in_for],
            "_covered": list(map(self._covered.get, keys)),
            "_cases": {},
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        keys = list(map(id, self.failures))
        self.stood_in_for = {keys[position] for position in state["stood_in_for"]}
        self._covered = dict(zip(keys, state["_covered"], strict=True))

    @property
    def rules(self) -> list[FaultRule]:
        return [cause.rule for cause in self.causes]

    def add(self, evidence: Evidence) -> None:
        self.variants = {**evidence.variants, **self.variants}
        self.failures += evidence.failures
        self._surplus += evidence.surplus

    def clear(self, victims: Sequence[Failure]) -> None:
        cleared = set(map(id, victims))
        self.failures = [failure for failure in self.failures if id(failure) not in cleared]
        self._covered = {key: rule for key, rule in self._covered.items() if key not in cleared}

    def case(self, which: CaseId | Case) -> Case:
        if isinstance(which, Case):
            return which
        case = self._cases.get(which) or self.plan.case(which)
        if case.elements <= MOST_ELEMENTS_HELD:
            self._cases[which] = case
        return case

    def learn(self) -> None:
        self.causes = causes_of(self.place.backend, self.seen)

    def unshrunk(self) -> list[Cause]:
        return [cause for cause in self.causes if not self.shrunk.keys() & set(cause.rows)]

    def observe(self, case: Case, route: str, outcome: Outcome, required: bool = False) -> int:
        return self.seen.add(case, route, outcome.verdict, *outcome.parts, required=required)

    def enter(self, failure: Failure, varied: bool) -> int:
        row = self.observe(self.case(failure.trial.case), failure.trial.route, failure.outcome, required=True)
        self.seen.rows[row].varied |= varied
        self.origins.setdefault(row, failure)
        return row

    def matcher(self, failure: Failure) -> Matcher:
        return Matcher(self.spec, self.place.check, self.case(failure.trial.case))

    def explaining(self, rules: Sequence[FaultRule], failure: Failure) -> int | None:
        """The rule for its first wrong part, if there is one for each."""
        return self.matcher(failure).match(failure.outcome, rules, failure.trial.route).rule

    def uncovered(self) -> list[Failure]:
        if not (rules := self.rules):
            return list(self.failures)
        signatures = list(map(_signature, rules))
        for failure in self.failures:
            if self._covered.get(id(failure)) not in signatures:
                position = self.explaining(rules, failure)
                self._covered[id(failure)] = None if position is None else signatures[position]
        return [failure for failure in self.failures if self._covered[id(failure)] is None]

    def conclude(self) -> None:
        """Brings `faults` up to date. Each failure counts towards one of them."""
        if not self.causes:
            self.faults = []
            return
        self.uncovered()
        sightings, surplus, rules = dict[object, Sighting](), dict(self._surplus), self.rules
        for failure in self.failures:
            akin = (rule for rule in rules if failure.outcome.verdict in rule.verdicts)
            key = self._covered[id(failure)] or _signature(next(akin, rules[0]))
            sighting = sightings.setdefault(key, Sighting(failure))
            sighting.add(failure)
            sighting.count += surplus.pop((failure.trial.route, failure.outcome.verdict), 0)
        self.faults = [
            self._fault(cause, sightings.pop(key))
            for cause in self.causes
            if (key := _signature(cause.rule)) in sightings
        ]
        self._cases.clear()

    def _fault(self, cause: Cause, sighting: Sighting) -> Fault:
        shrunk = [self.shrunk[row] for row in cause.rows if row in self.shrunk]
        origins = [self.origins[row] for row in cause.rows if row in self.origins]
        origins.sort(key=lambda failure: not failure.outcome.ordinary)
        with_evidence = next((failure for failure in origins if failure.outcome.evidence), origins[0])
        shown = min(shrunk, key=self._rank, default=with_evidence)
        routes = sorted(cause.rule.routes, key=lambda route: route != shown.trial.route)
        rule = replace(cause.rule, routes=tuple(routes), case=self.case(shown.trial.case))
        if any(self.matcher(polluter).covers(rule, polluter.trial.route) for polluter in self.polluters):
            rule = replace(rule, verdicts=(*rule.verdicts, Verdict.CORRUPTED), unstable=True)
        sighting.smallest = origins[0]
        repeated = any(row in self.origins and row not in self.unrepeated for row in cause.rows)
        variant = self.variants.get(shown.trial.route)
        return Fault(rule, sighting, shown, variant, repeated=repeated, cut_short=self.cut_short)

    def _rank(self, failure: Failure) -> tuple[object, ...]:
        outcome, case = failure.outcome, self.case(failure.trial.case)
        return not outcome.ordinary, FAILURES.index(outcome.verdict), bulk(self.spec, case)


def _signature(rule: FaultRule) -> object:
    return rule.when, rule.routes, rule.verdicts, rule.parts, rule.breaks
