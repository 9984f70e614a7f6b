"""What reports need from the backends beyond verdicts: reproducers, other answers, and error curves."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from opconform.backends.protocol import NOT_BOUND
from opconform.backends.reproducers.heaps import UNSTABLE
from opconform.cases.case import Case
from opconform.checks import FORWARD, Trial, matcher_for
from opconform.judge.outcome import Outcome
from opconform.known import FaultRule
from opconform.results.checks import CHECK_TRAITS
from opconform.results.home import without_home
from opconform.results.model import Answer, ErrorCurve, Finding, Place, Reproducer, TensorData
from opconform.results.verdicts import Verdict
from opconform.runner import Fault, Session
from opconform.triage.budget import Budget
from opconform.triage.curves import curve_case, error_curve
from opconform.triage.verifying import Showing, Verification, verify, verify_on_worker
from opconform.workers import Launch, Reproduce, Supervisor, WorkerError

# Of an investigation's time, for running all the reproducers of a run.
VERIFYING_SHARE = 0.5
NOT_SHOWN = (
    "An OK from this program proves nothing: it also printed OK, on every heap, while the fault lived. "
    "Check with `opconform replay` and `opconform run`."
)


class Presentation:
    def __init__(self, session: Session, faults: Sequence[Fault], findings: Sequence[Finding]) -> None:
        """Each finding is that of the fault beside it."""
        self._session, self._plan, self._faults, self._findings = session, session.plan, faults, findings
        self._trials = [f.shown.trial._replace(case=self._plan.case(f.shown.trial.case)) for f in faults]
        # By backend and op: the faults whose cases may kill or spoil a worker.
        self._harmful = defaultdict[tuple[str, str], list[FaultRule]](list)
        for rule in (*self._plan.book.rules, *(fault.rule for fault in faults)):
            if rule.deadly or rule.damaging or rule.unstable:
                self._harmful[rule.backend, rule.op].append(rule)
        self._answers = defaultdict[int, dict[str, Answer]](dict)
        self._reproducers: dict[int, Reproducer] = {}
        self._traces = defaultdict[str, dict[str, dict[str, list[TensorData]]]](dict)

    def complete(self, places: Collection[Place]) -> tuple[list[Finding], dict[str, ErrorCurve]]:
        """`places` are those that were run."""
        session, names, by_op = self._session, list(self._plan.backends), defaultdict[str, list[int]](list)
        # Made by the supervisors' threads, while other threads wait on their workers.
        curve_of = cache(partial(curve_case, self._plan.library))
        for number, trial in enumerate(self._trials):
            by_op[trial.case.op].append(number)

        def work(supervisor: Supervisor, item: tuple[str, str, bool]) -> None:
            name, op, tracing = item
            if not tracing:
                for number in by_op[op]:
                    self._ask_about(supervisor, name, number)
            elif not session.overdue() and (case := curve_of(op)):
                self._trace(supervisor, name, case)

        items = [(name, op, True) for name, op, check in places if check == FORWARD.name]
        items += [(name, op, False) for name in names for op in by_op]
        session.stage("comparing", work, sorted(items))
        self._verify_reproducers()
        findings = []
        for number, finding in enumerate(self._findings):
            others = [self._answers[number][name] for name in names if name in self._answers[number]]
            findings.append(replace(finding, others=others, reproducer=self._reproducers.get(number)))
        curves = {
            op: error_curve(self._plan.library, case, {name: got[name] for name in names if name in got})
            for op, got in sorted(self._traces.items())
            if (case := curve_of(op))
        }
        return findings, curves

    def _launch(self, name: str) -> Launch:
        """Under the heap that reproducers will have."""
        return replace(self._session.launches[name], poison=0)

    def _ask_about(self, supervisor: Supervisor, name: str, number: int) -> None:
        finding = self._findings[number]
        if self._session.overdue() and (finding.known or finding.backend != name):
            return
        if finding.backend == name:
            self._write_reproducer(supervisor, number, finding.unstable)
        else:
            self._answers[number][name] = self._answer(supervisor, name, self._trials[number])

    def _outcome(self, supervisor: Supervisor, name: str, trial: Trial) -> Outcome:
        """In a fork of the worker only where there is cause, since forking a JVM costs many calls."""
        case, matcher = self._plan.case(trial.case), matcher_for(self._plan.library, trial)
        risky = any(matcher.covers(rule, trial.route) for rule in self._harmful[name, case.op])
        return supervisor.replay_one(self._launch(name), trial, risky or bool(case.broken)).outcome(None)

    def _answer(self, supervisor: Supervisor, name: str, trial: Trial) -> Answer:
        """From the first route that takes the case."""
        answer = Answer(name, "", Verdict.UNSUPPORTED, NOT_BOUND, [])
        if CHECK_TRAITS[trial.check].by_steps:
            return answer
        case = self._plan.case(trial.case)
        for route in self._plan.route_names(Place(name, case.op, trial.check), case):
            try:
                outcome = self._outcome(supervisor, name, trial._replace(route=route))
            except WorkerError:
                return Answer(name, route, Verdict.SKIPPED, "the adapter could not run this case", [])
            answer = Answer(name, route, outcome.verdict, outcome.message, (outcome.evidence or [[]])[0])
            if outcome.verdict != Verdict.UNSUPPORTED:
                break
        return answer

    def _trace(self, supervisor: Supervisor, name: str, case: Case) -> None:
        own = (finding for finding in self._findings if (finding.backend, finding.op) == (name, case.op))
        # A route that hung in the run would cost the whole time limit again.
        hung = {route for finding in own if Verdict.TIMEOUT in finding.verdicts for route in finding.routes}
        # A route on several threads would only draw its twin's curve again.
        twins = {route.name for route in self._plan.backends[name].routes_of(case.op) if route.least_elements}
        for route in self._plan.route_names(Place(name, case.op, FORWARD.name)):
            if route not in hung | twins:
                with suppress(WorkerError):
                    shown = self._outcome(supervisor, name, Trial(case, FORWARD.name, route)).evidence
                    if shown and shown[0]:
                        self._traces[case.op].setdefault(name, {})[route] = shown[0]

    def _write_reproducer(
        self, supervisor: Supervisor, number: int, unstable: bool, caveat: str = ""
    ) -> None:
        """If `unstable`, the program tries several heaps."""
        finding, trial = self._findings[number], self._trials[number]
        if CHECK_TRAITS[trial.check].by_steps or not finding.case_file:
            return
        ops = ", ".join(finding.ops)
        summary = f"{ops}, route {finding.route}: {finding.verdict}, {finding.when}. {finding.message}"
        wrong, caveat = {each.name: each.wrong for each in finding.got}, caveat or UNSTABLE * unstable
        job = Reproduce(
            trial, finding.id, without_home(summary), self._faults[number].variant, unstable, wrong, caveat
        )
        written = supervisor.worker(self._launch(finding.backend)).reproduce(job)
        if isinstance(written, str):
            self._session.errors.append(f"{finding.backend} {finding.op} {finding.check}: {written}")
        elif written:
            self._reproducers[number] = replace(written, caveat=caveat)

    def _verify_reproducers(self) -> None:
        """Those of new findings, the likeliest to mislead first."""
        session, findings = self._session, self._findings
        new = [number for number in self._reproducers if not findings[number].known]
        new.sort(key=lambda number: (not findings[number].unstable, number))
        spent = Budget(self._plan.request.timeout, VERIFYING_SHARE).start("")

        def work(supervisor: Supervisor, number: int) -> None:
            if not (spent() or session.overdue()):
                self._verify(supervisor, number)

        if new:
            session.stage("running reproducers", work, new)

    def _verify(self, supervisor: Supervisor, number: int) -> None:
        def tried() -> Verification:
            if self._plan.request.scheduler:
                launch = self._launch(self._findings[number].backend)
                return verify_on_worker(supervisor, launch, self._reproducers[number])
            return verify(
                self._reproducers[number], lambda: supervisor.is_cancelled() or self._session.overdue()
            )

        showing, ending = tried()
        if showing is Showing.OK and not self._findings[number].unstable:
            self._write_reproducer(supervisor, number, unstable=True)
            showing, ending = tried()
        if showing is Showing.OK:
            self._write_reproducer(supervisor, number, unstable=True, caveat=NOT_SHOWN)
        elif showing is Showing.BROKEN:
            caveat = f"In a folder of its own, the program ended before it reached a verdict: {ending}"
            self._reproducers[number] = replace(self._reproducers[number], caveat=caveat)
        elif showing is Showing.FAULT:
            self._reproducers[number] = replace(self._reproducers[number], verified=True)
