"""Trying chosen cases on one backend, as cheaply as is safe."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.judge.expectation import Variant
from opconform.known.rule import Coverage, Rule
from opconform.results.verdicts import DEATHS, FAILURES, GOOD, NOT_JUDGED, Verdict
from opconform.runner.drawing import trial_of
from opconform.runner.lane import Lane, LaneError, may_have_damaged
from opconform.runner.messages import (
    DECOMPOSED_ROUTE,
    INFER_PREFIX,
    BackendInfo,
    Launch,
    Outcome,
    Record,
    Trial,
)
from opconform.runner.routing import routes_for
from opconform.spec.model import Spec

# The share of the time limit that passes for a hang. What a finding shows is checked at the full limit.
PATIENCE = 0.15
LEAST_PATIENCE_SECONDS = 0.25
WARM_UP_CASES = 4


def route_names(info: BackendInfo, trial: Trial) -> list[str]:
    """The routes that such a trial could go to."""
    if trial.check == "decomposed":
        return [DECOMPOSED_ROUTE]
    return list(routes_for([route for route in info.routes if route.op == trial.case.op], trial.check))


@dataclass
class Bench:
    lane: Lane
    launch: Launch
    info: BackendInfo
    spec: Spec
    check: str
    known: Sequence[Rule]
    variants: Mapping[str, Variant]
    timeout: float
    # With this, a case fails by making the victim fail after it.
    victim: Trial | None = None
    # Once this is true, only the patient repeats of a run's own failures are tried.
    overdue: Callable[[], bool] = lambda: False
    # Once a case has harmed the worker unexpectedly, all are run apart.
    wary: bool = False
    _offered: set[tuple[object, str]] = field(default_factory=set)

    def routes(self, case: Case) -> list[str]:
        return route_names(self.info, trial_of(self.spec, case, self.check, ""))

    def outcome(self, case: Case, route: str, risky: bool, patient: bool = False) -> Outcome | None:
        """None where it teaches nothing: it is not judged, or a known fault is at work."""
        if not patient and self.overdue():
            return None
        coverage, trial = Coverage(self.spec, self.check, case), trial_of(self.spec, case, self.check, route)
        if coverage.deadly(self.known, route) is not None:
            return None
        # The generator may never draw such a case, and an adapter need not cope with it.
        limit = max(self.timeout * PATIENCE, min(self.timeout, LEAST_PATIENCE_SECONDS))
        with suppress(LaneError), self.lane.impatient(self.timeout if patient else limit):
            record = self._run(trial, risky or (bool(case.broken) and not route.startswith(INFER_PREFIX)))
            outcome = record.outcome(self.variants.get(route))
            if outcome.verdict in NOT_JUDGED or record.step:
                return None
            outcome = outcome.against(self.known, coverage, route)
            return outcome if outcome.rule is None else None
        return None

    def _run(self, trial: Trial, risky: bool) -> Record:
        if self.victim:
            *before, last = self.lane.replay_apart(self.launch, [trial, self.victim], evidence=False)
            harmed = bool(before) and last.outcome(None).verdict in FAILURES
            return Record(trial, {None: Outcome(Verdict.CORRUPTED if harmed else Verdict.PASS)})
        if risky or self.wary:
            self._warm_up(trial)
            return self.lane.replay_apart(self.launch, [trial], evidence=False)[0]
        (record,) = self.lane.replay(self.launch, [trial], fresh=False, evidence=False)
        if may_have_damaged(record) or record.outcome(None).verdict in DEATHS:
            self.wary = True
            self.lane.close()
        return record

    def _warm_up(self, trial: Trial) -> None:
        """Where every case tried fails, the lane meets no harmless one to warm its worker with."""
        key = (self.lane.worker(self.launch), trial.route)
        if key not in self._offered and not trial.route.startswith(INFER_PREFIX):
            self._offered.add(key)
            check = "forward" if self.check == "invalid" else self.check
            for index in range(WARM_UP_CASES):
                ordinary = Trial(
                    CaseId(0, self.spec.op, check, self.spec.main_dtype, index), check, trial.route
                )
                if self.lane.replay_apart(self.launch, [ordinary], evidence=False)[0].outcome(
                    None
                ).verdict in (*GOOD, Verdict.TIMEOUT):
                    return
