"""The studies of a session's new failures, shared out among its lanes."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from opconform.known.rule import Rule
from opconform.results.verdicts import Verdict
from opconform.runner.bench import Bench
from opconform.runner.blame import Blame, differ
from opconform.runner.damage import charge, clear_victims, recount
from opconform.runner.findings import Fault, unstudied
from opconform.runner.lane import Lane, LaneError
from opconform.runner.messages import shown_check
from opconform.runner.session import Session
from opconform.runner.study import Study
from opconform.runner.tally import Evidence, Place, Tally

# Not the junk that the batches ran on, so that an answer which depends on it changes.
OTHER_JUNK = 0x42


class Inquiry:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._of_failures: dict[Place, Study] = {}
        # Of the cases that damage a worker.
        self._of_damage: dict[Place, Study] = {}
        # Those whose causes take account of all their evidence.
        self._revised: set[Study] = set()

    @property
    def studies(self) -> list[Study]:
        return [*self._of_failures.values(), *self._of_damage.values()]

    def find_causes(self, tally: Tally, relearn: bool = False) -> set[Place]:
        """The places that had failures beyond their causes. With `relearn`, the others are revised too."""
        for place, evidence in tally.evidence.items():
            if evidence.failures and place not in self._of_failures:
                self._of_failures[place] = Study(self.session.library, place)
        met = {
            study: tally.evidence[place]
            for place, study in self._of_failures.items()
            if place in tally.evidence and (relearn or tally.evidence[place].failures)
        }
        surprised, damage = self._revise(met, relearn), defaultdict[Study, Evidence](Evidence)
        for study in self.studies:
            while study.blames:
                self._follow_up(tally, study.book.backend, study.blames.pop(0), damage)
        return surprised | self._revise(damage, False)

    def forget_acquitted(self) -> None:
        """Drops the studies whose failures were all the work of other cases."""
        self._of_failures = {
            place: study for place, study in self._of_failures.items() if study.book.failures
        }
        self._revised.intersection_update(self.studies)

    def new_faults(self) -> list[Fault]:
        tasks = [(fault, study) for study in self.studies for fault in study.book.faults()]
        self.confirm(tasks)
        return [fault for fault, _ in tasks]

    def confirm(self, tasks: Sequence[tuple[Fault, Study]]) -> None:
        """Each is run again alone, as its reproducer would be, and is unstable if its result then changes."""

        def work(lane: Lane, task: tuple[Fault, Study]) -> None:
            fault, study = task
            unstable = study.victim is not None
            with suppress(LaneError):
                unstable = unstable or self._confirm(lane, fault)
            fault.rule = replace(fault.rule, unstable=fault.rule.unstable or unstable)

        self.session.stage("confirming", work, tasks)

    def faults_so_far(self, tally: Tally) -> list[Fault]:
        """After an interruption, with no worker. Failures that were not studied are grouped by kind."""
        studied = [study for study in self.studies if study in self._revised]
        places = {study.place for study in studied if not study.victim}
        return [
            *(fault for study in studied for fault in study.book.faults()),
            *(
                fault
                for place, evidence in tally.evidence.items()
                if place not in places
                for fault in unstudied(place, evidence)
            ),
        ]

    def where_seen(self, places: Collection[Place]) -> set[Place]:
        """With the decompositions in which they failed as steps."""
        studies = (study for study in self.studies if study.place in places)
        sources = ((study.place[0], failure.source) for study in studies for failure in study.book.failures)
        return {*places, *((backend, trial.case.op, shown_check(trial.check)) for backend, trial in sources)}

    def _revise(self, evidence: Mapping[Study, Evidence], relearn: bool) -> set[Place]:
        by_op, surprised, backends = defaultdict(list), set[Place](), list(self.session.started)
        for study in sorted(evidence, key=lambda study: (backends.index(study.book.backend), study.place)):
            by_op[study.place[:2]].append(study)

        def work(lane: Lane, studies: list[Study]) -> None:
            self._revised.difference_update(studies)
            for study in studies:
                study.book.add(evidence[study])
            if beyond := [study for study in studies if study.book.uncovered()]:
                surprised.update(study.place for study in beyond)
                lane.close()
            for study in studies if relearn else beyond:
                bench = self._bench(lane, study)
                if relearn:
                    study.try_deadly_conditions(bench)
                study.revise(bench, evidence[study])
            for study in studies:
                study.book.forget_cases()
            self._revised.update(studies)

        self.session.stage("shrinking", work, list(by_op.values()))
        return surprised

    def _bench(self, lane: Lane, study: Study) -> Bench:
        book, timeout = study.book, self.session.request.timeout
        launch, info = self.session.started[book.backend]
        known = [rule for rule in self._rules(book.backend) if rule.op == book.spec.op]
        launch = replace(launch, junk=OTHER_JUNK)
        return Bench(
            lane,
            launch,
            info,
            book.spec,
            book.check,
            known,
            book.variants,
            timeout,
            study.victim,
            self.session.overdue,
        )

    def _rules(self, backend: str) -> list[Rule]:
        return [rule for rule in self.session.book.rules if rule.backend == backend]

    def _follow_up(
        self, tally: Tally, backend: str, found: Blame, damage: defaultdict[Study, Evidence]
    ) -> None:
        """A culprit joins the cause that covers it, or else becomes evidence for a study of damage."""
        library, victim = self.session.library, found.victims[0]
        clear_victims(tally, backend, found.victims)
        if not found.culprit or not (
            culprit := charge(library, self._rules(backend), *found.culprit, victim)
        ):
            return
        place = (backend, culprit.trial.case.op, shown_check(culprit.trial.check))
        book = self._of_failures[place].book if place in self._of_failures else None
        if book and any(book.coverage(culprit).covers(rule, culprit.trial.route) for rule in book.rules):
            book.damaging.append(culprit)
            return
        failures = damage[self._of_damage.setdefault(place, Study(library, place, victim.source))].failures
        if all(culprit.trial != other.trial for other in failures):
            failures.append(culprit)
            recount(tally, backend, culprit, found.culprit[1].verdict)

    def _confirm(self, lane: Lane, fault: Fault) -> bool:
        """Whether its result changed."""
        launch = replace(self.session.started[fault.rule.backend].launch, junk=0)
        was = fault.shown.outcome
        now = lane.replay_apart(launch, [fault.shown.trial])[0].outcome(fault.variant)
        now = now.about(lambda each: each.part == was.part)
        if now.verdict == was.verdict:
            fault.shown = fault.shown._replace(outcome=now)
        elif was.verdict == Verdict.TIMEOUT and fault.sighting.smallest.outcome.verdict == Verdict.TIMEOUT:
            # It was shrunk at a shorter limit, and may be only slow.
            fault.shown = fault.sighting.smallest
            fault.rule = replace(fault.rule, case=None)
            return False
        return differ(was, now)
