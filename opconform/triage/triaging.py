"""The investigations of a run, shared out among its supervisors."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from opconform.backends.emulation.machines import TIME_LIMITS
from opconform.judge.outcome import Outcome
from opconform.plan import Plan
from opconform.results.checks import FUSED
from opconform.results.model import Place
from opconform.results.verdicts import GOOD, Verdict
from opconform.runner import Evidence, Fault, Session, Tally
from opconform.triage.assignments import GraphRevision, OpRevision
from opconform.triage.budget import Budget
from opconform.triage.conditions.grouping import WRONG_NUMBERS
from opconform.triage.findings import faults_by_kind
from opconform.triage.graphs.investigation import GraphInvestigation
from opconform.triage.investigation import Investigation
from opconform.triage.pollution import Pollution, differ
from opconform.triage.recounting import charge, clear_victims, recount
from opconform.workers import Launch, Supervisor, WorkerError

# Not the poison that the batches ran on, so that an answer which depends on it changes.
OTHER_POISON = 0x42
# With new failures in so many ops, deputies repay their start.
OPS_FOR_DEPUTIES = 4

AnyInvestigation = Investigation | GraphInvestigation


class Triage:
    """It takes the evidence of round after round, and keeps the new faults up to date."""

    def __init__(self, plan: Plan, session: Session | None) -> None:
        self._plan, self._session = plan, session
        self._of_failures: dict[Place, Investigation] = {}
        # Of the cases that pollute a worker.
        self._of_pollution: dict[Place, Investigation] = {}
        # By backend.
        self._of_graphs: dict[str, GraphInvestigation] = {}
        # The evidence that no investigation has taken account of yet.
        self._waiting: dict[Place, Evidence] = {}
        self._taken: Tally | None = None
        self._budget = Budget(plan.request.timeout, TIME_LIMITS if plan.cpu.emulated else 1)

    @property
    def investigations(self) -> list[AnyInvestigation]:
        return [*self._of_failures.values(), *self._of_pollution.values(), *self._of_graphs.values()]

    @property
    def cut_short(self) -> set[Place]:
        return {each.place for each in self.investigations if each.cut_short and each.faults}

    @property
    def notes(self) -> list[str]:
        return [
            f"The time for studying the failures of {' '.join(place)} ran out, so their cases may be "
            "unshrunk and their conditions too wide. A crash with no condition cannot be accepted; "
            "a longer --timeout gives more time."
            for place in sorted(self.cut_short)
        ]

    def faults(self) -> list[Fault]:
        """Failures that an interruption left uninvestigated are grouped by kind."""
        found = [fault for investigation in self.investigations for fault in investigation.faults]
        return found + [fault for waiting in self._waiting.items() for fault in faults_by_kind(*waiting)]

    def take_in(self, tally: Tally) -> None:
        if tally is not self._taken:
            self._taken = tally
            self._waiting = {
                place: evidence for place, evidence in tally.evidence.items() if evidence.failures
            }

    def find_causes(self, tally: Tally, relearn: bool = False) -> set[Place]:
        """The places that had failures beyond their causes. With `relearn`, the others are revised too."""
        self.take_in(tally)
        for place, evidence in self._waiting.items():
            if self._session and any(each.outcome.verdict == Verdict.TIMEOUT for each in evidence.failures):
                self._session.note_hang(place.backend, place.op)
        if self._session and len({place[:2] for place in self._waiting}) >= OPS_FOR_DEPUTIES:
            self._session.hire_deputies()
        of_graphs = self._revise_graphs(tally)
        for place in self._waiting:
            if place not in self._of_failures:
                self._of_failures[place] = Investigation(self._plan, place)
        met = {
            investigation: tally.evidence[place]
            for place, investigation in self._of_failures.items()
            if place in self._waiting or (relearn and place in tally.evidence)
        }
        surprised, polluters = self._revise(met, relearn), defaultdict[Investigation, Evidence](Evidence)
        for investigation in self.investigations:
            while investigation.pollutions:
                self._follow_up(
                    tally, investigation.place.backend, investigation.pollutions.pop(0), polluters
                )
        # An investigation whose failures were all the work of other cases is closed.
        self._of_failures = {place: each for place, each in self._of_failures.items() if each.failures}
        return surprised | of_graphs | self._revise(polluters, False)

    def confirm(self) -> None:
        """Each fault is run again alone, as its reproducer would be, and is unstable if it then changes."""
        session = self._session
        assert session

        def work(supervisor: Supervisor, item: tuple[Fault, AnyInvestigation]) -> None:
            fault, investigation = item
            launch = replace(session.launches[fault.rule.backend], poison=0)
            unstable = investigation.victim is not None
            with suppress(WorkerError):
                unstable = unstable or _changes_alone(supervisor, launch, fault)
                if not (investigation.victim or fault.shown.outcome.evidence):
                    _show_with_junk(supervisor, replace(launch, poison=OTHER_POISON), fault)
            fault.rule = replace(fault.rule, unstable=fault.rule.unstable or unstable)

        session.stage("confirming", work, [(f, each) for each in self.investigations for f in each.faults])

    def where_seen(self, places: Collection[Place]) -> set[Place]:
        """With the decompositions and graphs in which they failed."""
        return set(places).union(
            Place(each.place.backend, failure.source.case.op, failure.source.check)
            for each in self.investigations
            if each.place in places or any(fault.rule.place in places for fault in each.faults)
            for failure in each.failures
        )

    def _revise(self, evidence: Mapping[Investigation, Evidence], relearn: bool) -> set[Place]:
        by_op, surprised, backends = defaultdict(list), set[Place](), list(self._plan.backends)
        for each in sorted(evidence, key=lambda each: (backends.index(each.place.backend), each.place)):
            by_op[each.place[:2]].append(each)

        def work(supervisor: Supervisor | None, investigations: list[Investigation]) -> None:
            launch = self._launch(investigations[0].place.backend) if session else None
            new = [evidence[each] for each in investigations]
            revision = OpRevision(investigations, new, relearn, self._budget.lend(), launch)
            if session and supervisor:
                revision = session.assign(supervisor, revision)
            else:
                revision.do(self._plan, None, lambda: False)
            self._budget.settle(revision.budget)
            surprised.update(revision.surprised)
            for each, revised in zip(investigations, revision.investigations, strict=True):
                _bring_up_to_date(each, revised)
                self._waiting.pop(each.place, None)

        if session := self._session:
            session.stage("shrinking", work, list(by_op.values()), assigning=True)
        else:
            for investigations in by_op.values():
                work(None, investigations)
        return surprised

    def _revise_graphs(self, tally: Tally) -> set[Place]:
        session, surprised = self._session, set[Place]()
        backends = sorted({place.backend for place in self._waiting if place.check == FUSED})

        def work(supervisor: Supervisor, backend: str) -> None:
            assert session
            places = [place for place in tally.evidence if (place.backend, place.check) == (backend, FUSED)]
            investigation = self._of_graphs.setdefault(backend, GraphInvestigation(self._plan, backend))
            evidence = {place.op: tally.evidence[place] for place in sorted(places)}
            revision = GraphRevision(investigation, evidence, self._budget.lend(), self._launch(backend))
            revision = session.assign(supervisor, revision)
            self._budget.settle(revision.budget)
            _bring_up_to_date(investigation, revision.investigation)
            if revision.surprised:
                surprised.add(investigation.place)
            for place in places:
                self._waiting.pop(place, None)

        if session and backends:
            session.stage("shrinking graphs", work, backends, assigning=True)
        return surprised

    def _launch(self, backend: str) -> Launch:
        assert self._session
        return replace(self._session.launches[backend], poison=OTHER_POISON)

    def _follow_up(
        self, tally: Tally, backend: str, found: Pollution, polluters: defaultdict[Investigation, Evidence]
    ) -> None:
        """A polluter joins the cause that covers it, or else becomes evidence for an investigation."""
        victim = found.victims[0]
        clear_victims(tally, backend, found.victims)
        if not found.polluter or not (polluter := charge(self._plan, backend, *found.polluter, victim)):
            return
        place = Place(backend, polluter.trial.case.op, polluter.trial.check)
        own = self._of_failures.get(place)
        if own and any(own.matcher(polluter).covers(rule, polluter.trial.route) for rule in own.rules):
            own.polluters.append(polluter)
            own.conclude()
            return
        investigation = self._of_pollution.setdefault(place, Investigation(self._plan, place, victim.source))
        failures = polluters[investigation].failures
        if all(polluter.trial != other.trial for other in failures):
            failures.append(polluter)
            recount(tally, place, polluter, found.polluter[1].verdict)


def _bring_up_to_date(investigation: AnyInvestigation, revised: AnyInvestigation) -> None:
    """A deputy revises a copy, and callers know an investigation by its identity."""
    vars(investigation).update(vars(revised))


def _changes_alone(supervisor: Supervisor, launch: Launch, fault: Fault) -> bool:
    was, trial = fault.shown.outcome, fault.shown.trial

    def again(forked: bool) -> Outcome:
        outcome = supervisor.replay_one(launch, trial, forked).outcome(fault.variant)
        return outcome.about(lambda each: each.part == was.part)

    now = again(forked=True)
    # A case that was shrunk in forks may fail only for want of the worker's other threads.
    only_in_forks = False
    if supervisor.forks_lose_threads and not fault.rule.unstable and now.verdict == was.verdict:
        only_in_forks = again(forked=False).verdict in GOOD
    # A hang was shrunk at a shorter limit, and may be only slow.
    only_slow = was.verdict == fault.sighting.smallest.outcome.verdict == Verdict.TIMEOUT != now.verdict
    if only_in_forks or only_slow:
        fault.shown = fault.sighting.smallest
        # A rule for graphs is nothing without its pattern.
        fault.rule = (
            replace(fault.rule, unstable=True) if fault.rule.pattern else replace(fault.rule, case=None)
        )
        return False
    if now.verdict == was.verdict:
        fault.shown = fault.shown._replace(outcome=now)
    return differ(was, now)


def _show_with_junk(supervisor: Supervisor, launch: Launch, fault: Fault) -> None:
    """A wrong answer that a clean heap hides is asked for again on the heap that it was shrunk on."""
    was = fault.shown.outcome
    if was.verdict in WRONG_NUMBERS:
        now = supervisor.replay_one(launch, fault.shown.trial, forked=True).outcome(fault.variant)
        if (now := now.about(lambda each: each.part == was.part)).verdict == was.verdict:
            fault.shown = fault.shown._replace(outcome=now)
