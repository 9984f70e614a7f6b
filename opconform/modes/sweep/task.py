"""A worker's part of a sweep: call the kernels on a span of values, and judge what they give."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from opconform.backends.protocol import CorruptedError, RefusedError, Route
from opconform.cases.case import Case
from opconform.checks import FORWARD, Kernels, short_message, why_unsupported
from opconform.judge.answers import Assessment, judge_refusal, judge_values
from opconform.judge.expectation import Expectation
from opconform.known import FaultRule
from opconform.modes.sweep.attribution import Attribution
from opconform.modes.sweep.grading import graded
from opconform.modes.sweep.selection import Selection, in_each_rank
from opconform.modes.sweep.tally import ValueTally, merged
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import Array, TensorType, dtype_name
from opconform.spec.errors import UnspecifiedError
from opconform.spec.library import SpecLibrary
from opconform.workers import Task, without_poison


@dataclass(frozen=True)
class FailedCall:
    """One that gave no values to judge."""

    route: str
    span: range
    verdict: Verdict
    message: str
    part: str = ""


@dataclass(frozen=True)
class Swept:
    # By route, one for each of its variants. They leave out the values of failed calls.
    tallies: dict[str, list[ValueTally]] = field(default_factory=dict)
    failed: list[FailedCall] = field(default_factory=list)
    # A call that killed or damaged the worker. Nothing else is then kept.
    fatal: FailedCall | None = None

    @property
    def failures(self) -> list[FailedCall]:
        return [self.fatal] if self.fatal else self.failed


@dataclass
class SweepSpan(Task[Swept]):
    op: str
    selection: Selection
    span: range
    routes: Sequence[str]
    rules: Sequence[FaultRule]

    def do(self, kernels: Kernels) -> Swept:
        chosen = [r for r in FORWARD.routes(kernels.routes_of(self.op)).values() if r.name in self.routes]
        variants = {route.name: kernels.variants(route) for route in chosen}
        attribution = Attribution(kernels.library, self.selection, self.rules)
        tallies, failed = defaultdict(list), []
        for call in self.selection.calls(self.span):
            inputs, answers = self.selection.padded(self.selection.line.values(call)), {}
            for route in chosen:
                answer = self._answer(kernels, route, call, inputs)
                if isinstance(answer, Assessment):
                    failed.append(FailedCall(route.name, call, answer.verdict, answer.message, answer.part))
                    if answer.verdict == Verdict.CORRUPTED:
                        return Swept(fatal=failed[-1])
                else:
                    answers[route.name] = answer
            if answers:
                with without_poison():
                    for name, each in graded(attribution, call, inputs, answers, variants).items():
                        tallies[name].append(each)
        by_variant = {name: [*map(merged, zip(*each, strict=True))] for name, each in tallies.items()}
        return Swept(by_variant, failed)

    def place_of(self, label: str) -> tuple[str, range]:
        """The route and the call that a death is charged to."""
        number, start, stop = map(int, label.split())
        return self.routes[number], range(start, stop)

    def _answer(self, kernels: Kernels, route: Route, call: range, inputs: Array) -> Array | Assessment:
        case = case_for(kernels.library, self.selection, route, inputs)
        if isinstance(case, Assessment):
            return case
        label = f"{self.routes.index(route.name)} {call.start} {call.stop}"
        expectation, variant = Expectation(kernels.library, case), kernels.variants(route)[0]
        try:
            answer = replace(kernels, guard=lambda _: kernels.guard(label)).call(route, case)
        except CorruptedError as error:
            return Assessment(Verdict.CORRUPTED, short_message(error))
        except RefusedError as error:
            return judge_refusal(expectation, variant, short_message(error), computes=True)
        types = [TensorType(dtype_name(y), y.shape) if isinstance(y, np.ndarray) else None for y in answer]
        if tuple(types) != case.outputs:
            return judge_values(expectation, variant, answer)
        # A copy, since a library may give the next route the same buffer.
        return np.asarray(answer[0]).flatten()


def case_for(library: SpecLibrary, selection: Selection, route: Route, inputs: Array) -> Case | Assessment:
    """In the lowest rank that the route takes, or else why it is not run."""
    reasons = []
    for shaped in in_each_rank(inputs):
        try:
            case = selection.case(library, shaped)
            broken = case.broken
        except UnspecifiedError as error:
            broken = error.rule
        if broken:
            reasons.append(Assessment(Verdict.SKIPPED, f"the input breaks the rule '{broken}'"))
        elif reason := why_unsupported(library[selection.op], route, case):
            reasons.append(Assessment(Verdict.UNSUPPORTED, reason))
        else:
            return case
    return reasons[0]
