"""Trying chosen cases on one backend, as cheaply as is safe."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from opconform.cases.aimed.aims import Needs
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.checks import CHECK_BY_NAME, FORWARD, Record, Trial, only_infers
from opconform.judge.expectation import Variant
from opconform.judge.outcome import Outcome
from opconform.known import Matcher
from opconform.plan import Plan
from opconform.results.model import Place
from opconform.results.verdicts import DEATHS, FAILURES, GOOD, NOT_JUDGED, Verdict
from opconform.workers import (
    LEAST_PATIENCE_SECONDS,
    Launch,
    Supervisor,
    WorkerError,
    may_have_damaged,
    short_limit,
)

WARM_UP_CASES = 4


@dataclass
class Probe:
    supervisor: Supervisor
    launch: Launch
    plan: Plan
    place: Place
    # By route, the conventions that it was seen to follow.
    variants: Mapping[str, Variant]
    # With this, a case fails by making the victim fail after it.
    victim: Trial | None = None
    # Once this is true, only the patient repeats of a run's own failures are tried.
    overdue: Callable[[], bool] = lambda: False
    # Whether the investigation's own time is up. Then `overdue` is true too, and few failures are repeated.
    spent: Callable[[], bool] = lambda: False
    # Once a case has harmed the worker unexpectedly, all are run in forks.
    wary: bool = False
    _warmed: set[tuple[object, str]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.spec, self.check = self.plan.library[self.place.op], CHECK_BY_NAME[self.place.check]
        book = self.plan.book
        self._known = [rule for rule in book.rules if rule.place == self.place and rule not in book.revoked]

    def routes(self, case: Case) -> list[str]:
        return self.plan.route_names(self.place, case)

    def matcher(self, case: Case) -> Matcher:
        return Matcher(self.spec, self.check.name, case)

    def outcome(self, case: Case, route: str, risky: bool, patient: bool = False) -> Outcome | None:
        """None where it teaches nothing: it is not judged, or a known fault is at work."""
        if not patient and self.overdue():
            return None
        matcher, trial = self.matcher(case), Trial(case, self.check.name, route)
        deadly = [rule for rule in self._known if rule.deadly and matcher.covers(rule, route)]
        risky = risky or bool(deadly) or (bool(case.broken) and not only_infers(trial))
        limit = self.plan.request.timeout
        if not patient:
            known_hang = any(Verdict.TIMEOUT in rule.verdicts for rule in deadly)
            limit = min(limit, LEAST_PATIENCE_SECONDS) if known_hang else short_limit(limit)
        # The generator may never draw such a case, and an adapter need not cope with it.
        with suppress(WorkerError), self.supervisor.time_limit(limit):
            record = self._run(trial, risky)
            outcome = record.outcome(self.variants.get(route))
            if outcome.verdict in NOT_JUDGED or record.step:
                return None
            outcome = matcher.match(outcome, self._known, route)
            return outcome if outcome.rule is None else None
        return None

    def _run(self, trial: Trial, risky: bool) -> Record:
        if self.victim:
            *before, last = self.supervisor.replay_forked(self.launch, [trial, self.victim], evidence=False)
            harmed = bool(before) and last.outcome(None).verdict in FAILURES
            ordinary = harmed and before[0].outcome(None).ordinary
            verdict = Verdict.CORRUPTED if harmed else Verdict.PASS
            return Record(trial, {None: Outcome(verdict, ordinary=ordinary)})
        if self.plan.backends[self.place.backend].accelerated:
            return self.supervisor.probe_on_device(self.launch, trial)
        if forked := risky or self.wary:
            self._warm_up(trial)
        record = self.supervisor.replay_one(self.launch, trial, forked, evidence=False)
        self.wary |= not forked and (may_have_damaged(record) or record.outcome(None).verdict in DEATHS)
        return record

    def _warm_up(self, trial: Trial) -> None:
        """Where every case tried fails, the supervisor meets no harmless one to warm its worker with."""
        key = (self.supervisor.worker(self.launch), trial.route)
        if key in self._warmed or only_infers(trial):
            return
        self._warmed.add(key)
        check = FORWARD if self.check.traits.of_invalid_input else self.check
        for index in range(WARM_UP_CASES):
            plain = Needs(without=self.spec.options) if self.spec.options else None
            which = CaseId(0, self.spec.op, check.name, self.spec.main_dtype, index, plain)
            ordinary = Trial(which, check.name, trial.route)
            record = self.supervisor.replay_one(self.launch, ordinary, forked=True, evidence=False)
            if record.outcome(None).verdict in (*GOOD, Verdict.TIMEOUT):
                return
