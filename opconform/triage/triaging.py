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
from opconform.runner import Evidence, Fault, Isolator, Session, Tally
from opconform.triage.budget import Budget
from opconform.triage.conditions.grouping import WRONG_NUMBERS
from opconform.triage.findings import faults_by_kind
from opconform.triage.graphs.investigation import GraphInvestigation
from opconform.triage.graphs.probe import GraphProbe
from opconform.triage.investigation import Investigation
from opconform.triage.pollution import Pollution, differ
from opconform.triage.probe import Probe
from opconform.triage.recounting import charge, clear_victims, recount
from opconform.triage.revising import learn_from_records, revise
from opconform.workers import Launch, Supervisor, WorkerError

# Not the poison that the batches ran on, so that an answer which depends on it changes.
OTHER_POISON = 0x42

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
            for each in investigations:
                each.add(evidence[each])
            beyond = [each for each in investigations if each.uncovered()]
            surprised.update(each.place for each in beyond)
            if beyond and supervisor:
                supervisor.close()
            for each in investigations if relearn else beyond:
                if supervisor:
                    revise(each, self._probe(supervisor, each), evidence[each], relearn)
                else:
                    learn_from_records(each, evidence[each])
            for each in investigations:
                each.conclude()
                self._waiting.pop(each.place, None)

        if self._session:
            self._session.stage("shrinking", work, list(by_op.values()))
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
            book, launch = self._plan.book, replace(session.launches[backend], poison=OTHER_POISON)
            rules = [rule for rule in book.rules if rule.backend == backend and rule not in book.revoked]
            # It does the work of one investigation for each anchor.
            spent = self._budget.start(backend, sum(place in self._waiting for place in places))
            isolator = Isolator(self._plan, supervisor, launch, backend, rules)
            investigation = self._of_graphs.setdefault(backend, GraphInvestigation(self._plan, backend))
            supervisor.close()
            probe = GraphProbe(isolator, lambda: session.overdue() or spent(), spent)
            if investigation.revise(probe, {place.op: tally.evidence[place] for place in sorted(places)}):
                surprised.add(investigation.place)
            for place in places:
                self._waiting.pop(place, None)

        if session and backends:
            session.stage("shrinking graphs", work, backends)
        return surprised

    def _probe(self, supervisor: Supervisor, investigation: Investigation) -> Probe:
        session, place = self._session, investigation.place
        assert session
        launch = replace(session.launches[place.backend], poison=OTHER_POISON)
        spent = self._budget.start(place.backend)
        return Probe(
            supervisor,
            launch,
            self._plan,
            place,
            investigation.variants,
            investigation.victim,
            lambda: session.overdue() or spent(),
            spent,
        )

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
