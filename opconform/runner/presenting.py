"""What reports need from the backends beyond verdicts: reproducers, other answers, and error curves."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from opconform.cases.case import Case
from opconform.known.rule import Coverage, Rule
from opconform.results.home import without_home
from opconform.results.model import Answer, ErrorCurve, Finding, Reproducer, TensorData
from opconform.results.verdicts import CHECKS, FAILURES, Verdict
from opconform.runner.bench import route_names
from opconform.runner.curves import curve_case, error_curve
from opconform.runner.drawing import drawn
from opconform.runner.findings import Fault, finding_of, with_ids
from opconform.runner.heap import heap_variables
from opconform.runner.lane import Lane, LaneError, may_have_damaged
from opconform.runner.messages import Launch, Outcome, Reproduce, Trial, shown_check
from opconform.runner.session import Session
from opconform.runner.tally import Place


class Presentation:
    def __init__(self, session: Session, faults: Sequence[Fault], places: Collection[Place]) -> None:
        """`places` are those that were run."""
        self.session = session
        self.places = places
        library, names = session.library, list(session.started)
        self.faults = sorted(
            faults,
            key=lambda f: (
                names.index(f.rule.backend),
                f.rule.op,
                CHECKS.index(f.rule.check),
                FAILURES.index(f.shown.outcome.verdict),
                f.rule.breaks,
                f.rule.routes,
                f.rule.when,
            ),
        )
        self.trials = [f.shown.trial._replace(case=drawn(library, f.shown.trial.case)) for f in self.faults]
        self.findings = with_ids(list(map(self._finding, self.faults, self.trials)))
        # By backend and op: the faults whose cases may kill or spoil a worker.
        self._harmful = defaultdict[tuple[str, str], list[Rule]](list)
        for rule in (*session.book.rules, *(fault.rule for fault in faults)):
            if rule.deadly or rule.damaging or rule.unstable:
                self._harmful[rule.backend, rule.op].append(rule)
        self._answers = defaultdict[int, dict[str, Answer]](dict)
        self._reproducers: dict[int, Reproducer] = {}
        self._traces = defaultdict[str, dict[str, dict[str, list[TensorData]]]](dict)

    def complete(self) -> tuple[list[Finding], dict[str, ErrorCurve]]:
        session, by_op = self.session, defaultdict[str, list[int]](list)
        # Made by the lanes, while other lanes wait on their workers.
        curve_of = cache(partial(curve_case, session.library))
        for number, trial in enumerate(self.trials):
            by_op[trial.case.op].append(number)

        def work(lane: Lane, task: tuple[str, str, bool]) -> None:
            name, op, tracing = task
            # Under the heap that reproducers will have.
            launch = replace(session.started[name].launch, junk=0)
            if tracing and not session.overdue() and (case := curve_of(op)):
                self._trace(lane, launch, name, case)
            for number in () if tracing else by_op[op]:
                finding = self.findings[number]
                if session.overdue() and (finding.known or finding.backend != name):
                    continue
                if finding.backend == name:
                    self._write_reproducer(lane, launch, number)
                else:
                    self._answers[number][name] = self._answer(lane, launch, name, self.trials[number])

        tasks = [(name, op, True) for name, op, check in self.places if check == "forward"]
        tasks += [(name, op, False) for name in session.started for op in by_op]
        session.stage("comparing", work, sorted(tasks))
        findings = [
            replace(
                finding,
                others=[
                    self._answers[number][name] for name in session.started if name in self._answers[number]
                ],
                reproducer=self._reproducers.get(number),
            )
            for number, finding in enumerate(self.findings)
        ]
        curves = {
            op: error_curve(
                session.library,
                case,
                {name: self._traces[op][name] for name in session.started if name in self._traces[op]},
            )
            for op in sorted(self._traces)
            if (case := curve_of(op))
        }
        return findings, curves

    def _finding(self, fault: Fault, trial: Trial) -> Finding:
        rule, case = fault.rule, trial.case
        assert isinstance(case, Case)
        routes = route_names(self.session.started[rule.backend].info, trial)
        return finding_of(
            self.session.library[rule.op],
            fault,
            case,
            routes,
            rule.place in self.places,
        )

    def _outcome(self, lane: Lane, launch: Launch, name: str, trial: Trial) -> Outcome:
        """In a copy of the worker only where there is cause, since copying a JVM costs many calls."""
        case = trial.case
        assert isinstance(case, Case)
        coverage = Coverage(self.session.library[case.op], shown_check(trial.check), case)
        if case.broken or any(coverage.covers(rule, trial.route) for rule in self._harmful[name, case.op]):
            return lane.replay_apart(launch, [trial])[0].outcome(None)
        (record,) = lane.replay(launch, [trial], fresh=False)
        if may_have_damaged(record):
            lane.close()
        return record.outcome(None)

    def _answer(self, lane: Lane, launch: Launch, name: str, trial: Trial) -> Answer:
        """From the first route that takes the case."""
        answer = Answer(name, "", Verdict.UNSUPPORTED, "the backend has no route for it", [])
        for route in (
            route_names(self.session.started[name].info, trial) if trial.check != "decomposed" else ()
        ):
            try:
                outcome = self._outcome(lane, launch, name, trial._replace(route=route))
            except LaneError:
                return Answer(name, route, Verdict.SKIPPED, "the adapter could not run this case", [])
            answer = Answer(name, route, outcome.verdict, outcome.message, (outcome.evidence or [[]])[0])
            if outcome.verdict != Verdict.UNSUPPORTED:
                break
        return answer

    def _trace(self, lane: Lane, launch: Launch, name: str, case: Case) -> None:
        trial = Trial(case, "forward", "")
        # A route that hung in the run would cost the whole time limit again.
        hung = {
            r
            for f in self.findings
            if (f.backend, f.op) == (name, case.op) and Verdict.TIMEOUT in f.verdicts
            for r in f.routes
        }
        for route in route_names(self.session.started[name].info, trial):
            with suppress(LaneError):
                evidence = (
                    route not in hung
                    and self._outcome(lane, launch, name, trial._replace(route=route)).evidence
                )
                if evidence and evidence[0]:
                    self._traces[case.op].setdefault(name, {})[route] = evidence[0]

    def _write_reproducer(self, lane: Lane, launch: Launch, number: int) -> None:
        finding, trial = self.findings[number], self.trials[number]
        if trial.check == "decomposed":
            return
        summary = (
            f"{trial.case.op}, route {finding.route}: {finding.verdict}, {finding.when}. {finding.message}"
        )
        written = lane.worker(launch).reproduce(
            Reproduce(trial, finding.id, without_home(summary), self.faults[number].variant)
        )
        if isinstance(written, str):
            self.session.errors.append(f"{finding.backend} {finding.op} {finding.check}: {written}")
        elif written:
            # A read of unwritten memory may find the right answer there, unless the heap holds junk.
            junk = heap_variables(Launch.junk) if finding.unstable else {}
            command = " ".join([*(f"{name}={value}" for name, value in junk.items()), written.command])
            self._reproducers[number] = replace(written, command=command)
