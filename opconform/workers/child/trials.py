"""A worker's jobs: draw cases, run them, judge them, and write down what happened."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from opconform.backends.description import by_op
from opconform.backends.heap import reuse_huge_blocks, without_poison
from opconform.backends.protocol import Backend, Demonstration, GraphDemonstration
from opconform.backends.reproducers.seeds import abridged
from opconform.cases.aimed.calls import HUGE_ELEMENTS
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.traits import Traits, traits
from opconform.checks import (
    CHECK_BY_NAME,
    FORWARD,
    FUSED_CHECK,
    Check,
    Judged,
    Kernels,
    Offer,
    Record,
    Trial,
    call_of,
    case_of,
    drawn,
    matcher_for,
    with_evidence,
)
from opconform.judge.answers import PASSED, Assessment, evidence
from opconform.judge.demands import demands
from opconform.judge.expectation import Expectation, Variant
from opconform.judge.outcome import Outcome
from opconform.known import FaultRule, Matcher, matcher_on
from opconform.results.model import Reproducer
from opconform.results.verdicts import FAILURES, GOOD, CrashSkip, Verdict
from opconform.spec.library import SpecLibrary
from opconform.workers.child.float_environment import FloatEnvironment
from opconform.workers.child.forked_call import in_a_fork
from opconform.workers.child.gpu import GpuUse
from opconform.workers.child.growth import Growth, OutgrownError
from opconform.workers.child.in_kernel import InKernel
from opconform.workers.journal import Journal, noted
from opconform.workers.messages import EVERY_CASE, ForkEnded, Replay, Reproduce, RunBatch
from opconform.workers.task import Result, Task

if TYPE_CHECKING:
    from opconform.backends.emulation.link import Link

# Cases are drawn many at a time, so that they can share a reference, and our code stays in the caches.
STRETCH_CASES = 256
STRETCH_ELEMENTS = 100_000
HELD_BACK = Assessment(Verdict.SKIPPED, CrashSkip.KNOWN)
NO_CASE: dict[Variant | None, Outcome] = {
    None: Outcome(Verdict.SKIPPED, "no case could be made that breaks the rule")
}


_Stretch = list[tuple[CaseId, Case | None]]


@dataclass(slots=True)
class _Ready:
    """A drawn case, with its reference computed."""

    expectation: Expectation
    offers: list[Offer]
    ordinary: bool
    # Made when a rule is first asked about the case.
    matcher: Matcher | None = None


class Trials:
    def __init__(
        self,
        library: SpecLibrary,
        backend: Backend,
        journal: Journal,
        floats: FloatEnvironment,
        gpu: GpuUse,
        link: "Link | None" = None,
    ) -> None:
        """`link` is that of an emulated backend."""
        self._link, self._gpu = link, gpu
        self.library = library
        self.journal = journal
        self._guard = InKernel(journal, floats, gpu)
        self.kernels = Kernels(
            library, by_op(backend.routes), self._guard, self._before_step, backend.graph_routes
        )
        self.growth = Growth(link, gpu.possible)
        self._backend = backend
        self._rules: Sequence[FaultRule] = ()
        self._counts_shares = self._has_deadly = False
        # The size of the smallest failure of each kind in this batch. Only those are ever shown.
        self._smallest: dict[object, int] = {}
        # The positions of the rules with a failure in this batch that no narrow accumulator accounts for.
        self._beyond_narrow: set[int] = set()

    def do(self, job: RunBatch | Replay) -> ForkEnded | None:
        def work() -> None:
            return self._run_batch(job) if isinstance(job, RunBatch) else self._replay(job)

        if job.forked and self._gpu.has_begun():
            # CUDA does not survive a fork. The parent then has the worker itself do the job.
            return ForkEnded(False, None)
        if job.forked:
            return in_a_fork(work, self.journal, emulated=bool(self._link))
        work()
        return None

    def do_task(self, task: Task[Result]) -> Result:
        self._guard.trial, self._guard.elements = Trial(Case(task.op, ()), FORWARD.name, ""), task.elements
        self.growth.make_room(task.elements)
        return task.do(self.kernels)

    def reproducer(self, job: Reproduce) -> Reproducer | None:
        """None where the backend writes none."""
        if not (case := drawn(self.library, job.trial.case)).graph:
            return self._backend.reproducer(self.demonstration(job)) if self._backend.reproducer else None
        route = self.kernels.graph_route(job.trial.route)
        (variant,) = FUSED_CHECK.variants(self.kernels, case.op, route.name)
        expected = demands(FUSED_CHECK.expectation(self.library, case), variant, computes=True)
        expected, feeds = (
            abridged(expected, job.wrong, False),
            dict(zip(case.graph.inputs, case.inputs, strict=True)),
        )
        shown = GraphDemonstration(
            case.graph, feeds, expected, job.stem, job.summary, job.unstable, job.caveat
        )
        return route.reproducer(shown) if route.reproducer else None

    def demonstration(self, job: Reproduce) -> Demonstration:
        check, case = CHECK_BY_NAME[job.trial.check], drawn(self.library, job.trial.case)
        self._make_room(case)
        route, expectation = (
            check.route(self.kernels, case.op, job.trial.route),
            check.expectation(self.library, case),
        )
        variant = job.variant or self.kernels.variants(route)[0]
        labels = tuple(expectation.spec.input_labels(len(case.inputs)))
        expected = demands(expectation, variant, computes=check.traits.of_values)
        expected = abridged(expected, job.wrong, seeded=bool(case.seeds))
        return Demonstration(
            route,
            call_of(case),
            labels,
            expected,
            job.stem,
            job.summary,
            case.seeds,
            case.earlier,
            job.unstable,
            job.caveat,
        )

    def _run_batch(self, job: RunBatch) -> None:
        check, cases, after = CHECK_BY_NAME[job.batch.place.check], job.batch.cases(), job.after
        self._smallest, self._beyond_narrow, self._rules = {}, set(), job.rules
        self._counts_shares = any(rule.share is not None for rule in job.rules)
        self._has_deadly = any(rule.deadly for rule in job.rules)
        first = cases.index(after.case) if after and isinstance(after.case, CaseId) else 0
        # A kernel that strays in memory could spoil the cases that wait.
        strays = check.traits.of_invalid_input or any(rule.unstable or rule.damaging for rule in job.rules)
        wanted = check.not_passed_over(self.kernels, cases[first:])
        stretches = self._stretches(islice(wanted, job.most), alone=strays or bool(after))
        while prepared := self._prepare_next(check, job, stretches):
            for which, ready in prepared:
                if ready:
                    self._run_case(check, which, ready)
                    if self.growth.too_much_lately():
                        raise OutgrownError
                elif not (after and which == after.case):
                    self.journal.write(Record(Trial(which, check.name, ""), NO_CASE), common=True)

    def _prepare_next(
        self, check: Check, job: RunBatch, stretches: Iterator[_Stretch]
    ) -> list[tuple[CaseId, _Ready | None]]:
        """Empty after the last. Poisoning the arrays of a reference would take as long as computing them."""
        with without_poison():
            stretch = next(stretches, [])
            expectations = iter(check.expectations(self.library, [case for _, case in stretch if case]))
            return [
                (which, self._prepare(check, job, which, next(expectations)) if case else None)
                for which, case in stretch
            ]

    def _stretches(self, cases: Iterable[CaseId], alone: bool) -> Iterator[_Stretch]:
        stretch, elements = [], 0
        for which in cases:
            stretch.append((which, case := case_of(self.library, which)))
            elements += self._make_room(case) if case else 0
            self.journal.beat()
            if alone or len(stretch) == STRETCH_CASES or elements > STRETCH_ELEMENTS:
                yield stretch
                stretch, elements = [], 0
        yield stretch

    def _prepare(self, check: Check, job: RunBatch, which: CaseId, expectation: Expectation) -> _Ready:
        case = expectation.case
        self.journal.beat()
        offers = check.offers(self.kernels, which, case)
        matcher = matcher_on(self.library, check.name, case) if self._has_deadly else None
        if job.after and which == job.after.case:
            offers = offers[[name for name, _ in offers].index(job.after.route) + 1 :]
        found = traits(expectation.spec, case) if job.tripped else EVERY_CASE
        for position, (name, skip) in enumerate(offers):
            if not skip:
                skip = check.prepare(self.kernels, name, expectation)
            if not skip and matcher and matcher.deadly(job.rules, name) is not None:
                skip = HELD_BACK
            if not skip and job.tripped:
                skip = _tripped_by(job.tripped, name, found)
            if skip:
                offers[position] = name, skip
        return _Ready(expectation, offers, check.is_ordinary(expectation), matcher)

    def _run_case(self, check: Check, which: CaseId, ready: _Ready) -> None:
        guard, elements = self._guard, ready.expectation.case.elements
        guard.elements, guard.ordinary = elements, ready.ordinary
        for name, skip in ready.offers:
            trial = guard.trial = Trial(which, check.name, name)
            if self._beyond_narrow:
                ready.expectation.narrow_matters = partial(
                    self._narrow_matters, trial, self._matcher(trial, ready)
                )
            judged = Judged({None: skip}) if skip else check.run(self.kernels, name, ready.expectation)
            if judged.judgements.get(None) is PASSED and not self._counts_shares:
                self.journal.write_pass(trial, ready.ordinary, elements)
            else:
                self._record(trial, ready, judged)

    def _replay(self, job: Replay) -> None:
        self._rules, self._has_deadly = (), False
        for trial in job.trials:
            check, case = CHECK_BY_NAME[trial.check], drawn(self.library, trial.case)
            self._make_room(case)
            expectation = check.expectation(self.library, case)
            skip = check.skip_reason(self.kernels, trial.route, case)
            if skip := skip or check.prepare(self.kernels, trial.route, expectation):
                judged = Judged({None: skip})
            else:
                self._guard.trial, self._guard.elements = trial, case.elements
                self._guard.ordinary = check.is_ordinary(expectation)
                judged = check.run(self.kernels, trial.route, expectation)
            if job.evidence and trial is job.trials[-1]:
                outcomes = with_evidence(check, self.kernels, trial.route, expectation, judged)
            else:
                outcomes = check.outcomes(expectation, judged)
            self.journal.write(Record(noted(trial), outcomes, case.elements, judged.step))

    def _make_room(self, case: Case) -> int:
        """A workload's layer needs more memory and time than any drawn case. It returns the case's size."""
        if (elements := case.elements_with_outputs) > HUGE_ELEMENTS:
            self.growth.make_room(elements)
            reuse_huge_blocks()
            self.journal.expect(elements)
        return elements

    def _before_step(self, step: Trial) -> Assessment | None:
        if self._has_deadly and matcher_for(self.library, step).deadly(self._rules, step.route) is not None:
            return HELD_BACK
        self.journal.note_step(step)
        return None

    def _record(self, trial: Trial, ready: _Ready, judged: Judged) -> None:
        case, ordinary, matcher = ready.expectation.case, ready.ordinary, self._matcher(trial, ready)
        step, outcomes, common = judged.step, {}, True
        route, matcher = (step.route, matcher_for(self.library, step)) if step else (trial.route, matcher)
        for variant, judgement in judged.judgements.items():
            outcome = Outcome.of(judgement, ordinary)
            if judgement is HELD_BACK:
                outcome = outcome._replace(rule=matcher.deadly(self._rules, route))
            elif outcome.verdict in GOOD:
                outcome = outcome._replace(message="", covered=matcher.with_share(self._rules, route))
            elif outcome.verdict in FAILURES:
                outcome = matcher.match(outcome, self._rules, route)
                known = outcome.rule is not None
                if outcome.rule is not None and outcome.beyond_narrow and not step:
                    self._beyond_narrow.add(outcome.rule)
                smallest = self._is_smallest(
                    (route, outcome.verdict, outcome.rule, known and variant, ordinary), case
                )
                common = common and known and not smallest
                if known and not smallest:
                    outcome = outcome._replace(message="", part="", also=())
                elif smallest and not known:
                    # For a failure that never repeats, this is all that there will be to show.
                    shown = (evidence(judgement.got), evidence(judgement.expected))
                    outcome = outcome._replace(evidence=shown)
            outcomes[variant] = outcome
        step = noted(step) if step and common else step
        self.journal.write(Record(trial, outcomes, case.elements, step), common)

    def _matcher(self, trial: Trial, ready: _Ready) -> Matcher:
        ready.matcher = ready.matcher or matcher_on(self.library, trial.check, ready.expectation.case)
        return ready.matcher

    def _narrow_matters(self, trial: Trial, matcher: Matcher, judgement: Assessment) -> bool:
        """It does not if the failure's rule already has one that no narrow accumulator accounts for."""
        outcome = matcher.match(Outcome.of(judgement), self._rules, trial.route)
        if outcome.rule not in self._beyond_narrow:
            return True
        return any(self._rules[position].narrow_sums for position, _ in outcome.explained)

    def _is_smallest(self, kind: object, case: Case) -> bool:
        if smallest := case.elements < self._smallest.get(kind, case.elements + 1):
            self._smallest[kind] = case.elements
        return smallest


def _tripped_by(tripped: frozenset[tuple[str, Traits]], route: str, found: Traits) -> Assessment | None:
    if (route, EVERY_CASE) in tripped:
        return Assessment(Verdict.SKIPPED, CrashSkip.ROUTE)
    if any(name == route and fatal <= found for name, fatal in tripped):
        return Assessment(Verdict.SKIPPED, CrashSkip.ALIKE)
    return None
