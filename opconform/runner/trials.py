"""A worker's work: draw cases, run them, judge them, and write down what happened."""

from collections.abc import Sequence
from typing import Any

from opconform.backends.protocol import Backend, Demonstration, Route
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.traits import Traits, traits
from opconform.judge.answers import PASSED, Judgement, evidence
from opconform.judge.demands import demands
from opconform.judge.expectation import Expectation, Variant
from opconform.known.rule import Coverage, Rule
from opconform.results.verdicts import FAILURES, Verdict
from opconform.runner.copies import in_a_copy
from opconform.runner.decomposition import decomposed
from opconform.runner.drawing import drawn, stretches
from opconform.runner.errands import Errand, Result
from opconform.runner.evidence import evidence_of
from opconform.runner.float_environment import FloatEnvironment
from opconform.runner.growth import Growth, OutgrownError
from opconform.runner.in_kernel import InKernel
from opconform.runner.kernels import Judgements, Kernels, call_of, reasons_unsupported
from opconform.runner.messages import (
    DECOMPOSED_ROUTE,
    EVERY_CASE,
    KNOWN_CRASH,
    CopyEnded,
    Outcome,
    Record,
    Replay,
    Reproduce,
    RunBatch,
    Trial,
    shown_check,
)
from opconform.runner.routing import by_op, routes_for
from opconform.runner.scratch import Scratch, noted
from opconform.spec.errors import UsageError
from opconform.spec.library import Library

# The routes that a case goes to, each with the reason why it is not run, if there is one.
Chosen = list[tuple[str, Route | None, Judgement | None]]
HELD_BACK = Judgement(Verdict.SKIPPED, KNOWN_CRASH)
BLIND_TO_DATA = Judgement(Verdict.UNSUPPORTED, "inference does not look at a tensor's contents")
PASSING: dict[Variant | None, Outcome] = {None: Outcome(Verdict.PASS)}
NO_CASE: dict[Variant | None, Outcome] = {
    None: Outcome(Verdict.SKIPPED, "no case could be made that breaks the rule")
}


class Trials:
    def __init__(
        self, library: Library, backend: Backend, scratch: Scratch, floats: FloatEnvironment
    ) -> None:
        self.library = library
        self.routes = by_op(backend.routes)
        self.scratch = scratch
        self._guard = InKernel(scratch, floats)
        self.kernels = Kernels(library, self._guard)
        self.growth = Growth()
        # By op, check and dtype, and then by name.
        self._offered: dict[tuple[str, str, str], dict[str, Route]] = {}
        self._rules: Sequence[Rule] = ()
        # The size of the smallest failure of each kind in this batch. Only those are ever shown.
        self._smallest: dict[object, int] = {}

    def run_batch(self, job: RunBatch) -> None:
        cases, after = job.batch.cases(), job.after
        self._smallest, self._rules = {}, job.rules
        first = cases.index(after.case) if after and isinstance(after.case, CaseId) else 0
        # A kernel that strays in memory could spoil the cases that wait.
        strays = job.batch.check == "invalid" or any(rule.unstable or rule.damaging for rule in job.rules)
        for stretch in stretches(self.library, cases[first:][: job.most], alone=strays or bool(after)):
            prepared = [(which, case and self._prepared(job, which, case)) for which, case in stretch]
            for which, ready in prepared:
                if ready:
                    self._run_case(which, *ready)
                    if self.growth.too_much():
                        raise OutgrownError
                elif not (after and which == after.case):
                    self.scratch.write(Record(Trial(which, which.check, ""), NO_CASE), common=True)

    def _prepared(self, job: RunBatch, which: CaseId, case: Case) -> tuple[Expectation, Coverage, Chosen]:
        expectation = Expectation(self.library, case, which.check == "gradient")
        coverage, chosen = (
            Coverage(expectation.spec, shown_check(which.check), case),
            self._choose(which, case),
        )
        if job.after and which == job.after.case:
            chosen = chosen[[name for name, _, _ in chosen].index(job.after.route) + 1 :]
        found = traits(expectation.spec, case) if job.stopped else EVERY_CASE
        for position, (name, route, excuse) in enumerate(chosen):
            if not excuse and coverage.deadly(job.rules, name) is not None:
                excuse = HELD_BACK
            if not excuse and job.stopped:
                excuse = _stop_reason(job.stopped, name, found)
            if route and not excuse:
                self.kernels.expect(route, expectation)
            chosen[position] = name, route, excuse
        return expectation, coverage, chosen

    def _run_case(self, which: CaseId, expectation: Expectation, coverage: Coverage, chosen: Chosen) -> None:
        for name, route, excuse in chosen:
            trial = Trial(which, which.check, name)
            if excuse:
                self._record(trial, expectation.case, coverage, {None: excuse}, None)
            else:
                judgements, _, step = self._run(trial, route, expectation)
                self._record(trial, expectation.case, coverage, judgements, step)

    def replay(self, job: Replay) -> None:
        self._rules = ()
        for trial in job.trials:
            case = drawn(self.library, trial.case)
            route = routes_for(self.routes.get(case.op, []), trial.check).get(trial.route)
            if route is None and trial.check != "decomposed":
                raise UsageError(f"the backend has no {trial.check} route '{trial.route}' for {case.op}")
            expectation = Expectation(self.library, case, trial.check == "gradient")
            excuse = route and self._excuses([route], case)[0]
            judgements, answer, step = (
                ({None: excuse}, (), None) if excuse else self._run(trial, route, expectation)
            )
            outcomes = {variant: Outcome.of(judgement) for variant, judgement in judgements.items()}
            for variant, judgement in judgements.items() if job.evidence and trial is job.trials[-1] else ():
                followed = variant or (self.kernels.variants(route)[0] if route else ())
                shown = evidence_of(
                    expectation, followed, judgement, answer, not route or route.kind != "infer"
                )
                outcomes[variant] = outcomes[variant]._replace(evidence=shown)
            self.scratch.write(Record(noted(trial), outcomes, case.elements, step))

    def do(self, job: RunBatch | Replay) -> CopyEnded | None:
        def work() -> None:
            return self.run_batch(job) if isinstance(job, RunBatch) else self.replay(job)

        if job.apart:
            return in_a_copy(work)
        work()
        return None

    def do_errand(self, errand: Errand[Result]) -> Result:
        self._guard.trial, self._guard.elements = Trial(Case(errand.op, ()), "forward", ""), 0
        return errand.do(self.kernels, self.routes.get(errand.op, []))

    def demonstration(self, job: Reproduce) -> Demonstration:
        case = drawn(self.library, job.trial.case)
        route = routes_for(self.routes[case.op], job.trial.check)[job.trial.route]
        expectation = Expectation(self.library, case, route.kind == "gradient")
        variant = job.variant or self.kernels.variants(route)[0]
        labels = tuple(expectation.spec.input_labels(len(case.inputs)))
        expected = demands(expectation, variant, computes=route.kind != "infer")
        return Demonstration(route, call_of(case), labels, expected, job.stem, job.summary)

    def _choose(self, which: CaseId, case: Case) -> Chosen:
        if which.check == "decomposed":
            return [(DECOMPOSED_ROUTE, None, None)]
        spec, key = self.library[case.op], (case.op, which.check, which.dtype)
        if key not in self._offered:
            routes = routes_for(self.routes[case.op], which.check).items()
            self._offered[key] = {name: route for name, route in routes if which.dtype in route.dtypes}
        offered = list(self._offered[key].values())
        chosen: Chosen = list(zip(self._offered[key], offered, self._excuses(offered, case), strict=True))
        if which.dtype == spec.main_dtype:
            return chosen
        # In other dtypes the routes share the cases out, each rule of the invalid check among all of them.
        willing = [choice for choice in chosen if choice[2] is None] or chosen
        turn = which.index // len(spec.requires) if which.check == "invalid" else which.index
        return [willing[turn % len(willing)]]

    def _excuses(self, routes: Sequence[Route], case: Case) -> list[Judgement | None]:
        reasons = reasons_unsupported(self.library[case.op], routes, case)
        return [
            BLIND_TO_DATA
            if case.broken_by_data and route.kind == "infer"
            else (Judgement(Verdict.UNSUPPORTED, reason) if reason else None)
            for route, reason in zip(routes, reasons, strict=True)
        ]

    def _run(
        self, trial: Trial, route: Route | None, expectation: Expectation
    ) -> tuple[Judgements, Sequence[Any], Trial | None]:
        """The verdicts, the route's answer, and the step at which a decomposition stopped."""
        self._guard.trial, self._guard.elements = trial, expectation.case.elements
        if route is None:
            judgement, step = decomposed(self.kernels, self.routes, expectation, self._before_step)
            return {None: judgement}, (), step
        return *self.kernels.judge(route, expectation), None

    def _before_step(self, step: Trial) -> Judgement | None:
        if self._step_coverage(step).deadly(self._rules, step.route) is not None:
            return HELD_BACK
        self.scratch.note_step(step)
        return None

    def _step_coverage(self, step: Trial) -> Coverage:
        assert isinstance(step.case, Case)
        return Coverage(self.library[step.case.op], step.check, step.case)

    def _record(
        self, trial: Trial, case: Case, coverage: Coverage, judgements: Judgements, step: Trial | None
    ) -> None:
        if judgements.get(None) is PASSED:
            self.scratch.write(Record(trial, PASSING, case.elements), common=True)
            return
        route, outcomes, common = step.route if step else trial.route, {}, True
        coverage = self._step_coverage(step) if step else coverage
        for variant, judgement in judgements.items():
            outcome = Outcome.of(judgement)
            if judgement is HELD_BACK:
                outcome = outcome._replace(rule=coverage.deadly(self._rules, route))
            elif outcome.verdict in FAILURES:
                outcome = outcome.against(self._rules, coverage, route)
                kind = (route, outcome.verdict, outcome.rule, outcome.rule is not None and variant)
                smallest = case.elements < self._smallest.get(kind, case.elements + 1)
                if smallest:
                    self._smallest[kind] = case.elements
                common = common and outcome.rule is not None and not smallest
                if outcome.rule is not None and not smallest:
                    outcome = Outcome(outcome.verdict, rule=outcome.rule, beside=outcome.beside)
                elif outcome.rule is None and smallest:
                    # For a failure that never repeats, this is all that there will be to show.
                    outcome = outcome._replace(
                        evidence=(evidence(judgement.got), evidence(judgement.expected))
                    )
            outcomes[variant] = outcome
        step = noted(step) if step and common else step
        self.scratch.write(Record(trial, outcomes, case.elements, step), common)


def _stop_reason(stopped: frozenset[tuple[str, Traits]], route: str, found: Traits) -> Judgement | None:
    if (route, EVERY_CASE) in stopped:
        return Judgement(Verdict.SKIPPED, "the route was stopped after repeated crashes or timeouts")
    if any(name == route and fatal <= found for name, fatal in stopped):
        return Judgement(Verdict.SKIPPED, "cases like it had crashed")
    return None
