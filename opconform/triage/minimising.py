"""Experiments on one cause: shrink a case of it, and try that case's neighbours."""

import random
from collections.abc import Callable, Sequence

from opconform.cases.aimed.calls import HUGE_ELEMENTS
from opconform.cases.aimed.search import SearchTarget
from opconform.cases.case import Case
from opconform.checks import target_of
from opconform.judge.outcome import Outcome
from opconform.known import FaultRule, part_name
from opconform.results.verdicts import DAMAGE, GOOD, Verdict
from opconform.runner import Failure
from opconform.triage.conditions.grouping import Cause
from opconform.triage.investigation import Investigation
from opconform.triage.probe import Probe
from opconform.triage.shrink.neighbours import neighbour
from opconform.triage.shrink.shrinking import GiveUpError, fingerprint, shrink

# With fewer failing cases than this, a condition would rest on coincidence.
ENOUGH_FAILURES = 30
MOST_NEIGHBOURS = 100
# In elements, for the sake of large cases.
MOST_WANDERED = 10_000_000
MOST_HANGS = 12


class Minimiser:
    def __init__(
        self,
        probe: Probe,
        investigation: Investigation,
        cause: Cause,
        others: Sequence[FaultRule],
        origin: Failure,
    ) -> None:
        self.probe = probe
        self.investigation = investigation
        self.cause = cause
        self.others = others
        self.first = origin.outcome
        self.route, self.verdict, self.part = (
            origin.trial.route,
            self.first.verdict,
            part_name(self.first.part),
        )
        self._hangs = 0

    def shrunk(self, start: Case, confined: bool) -> tuple[Case, Outcome]:
        """It never strays into another cause. If `confined`, it stays within its own condition too."""
        if start.elements > HUGE_ELEMENTS:
            # It has been cut down as far as bold steps go, and each small one would take seconds.
            return start, self.first
        own, probe = self.cause.rule, self.probe
        matcher = probe.matcher(start)
        foreign = [rule for rule in self.others if not matcher.covers(rule, self.route)]
        near_misses: dict[object, Case] = {}
        last = self.first

        def fails(case: Case) -> bool:
            nonlocal last
            matcher = probe.matcher(case)
            if confined and not matcher.covers(own, self.route):
                return False
            if matcher.explaining(foreign, self.route, self.verdict, self.part) is not None:
                return False
            if self._must_stop():
                raise GiveUpError
            outcome = self._try(case, self.route)
            # Plain values pass by luck too often to be evidence, so only one pass of each form is kept.
            if outcome and outcome.verdict in GOOD and _form(case) != _form(start):
                near_misses.setdefault(_form(case), case)
            # A plain bug must not be shown by an empty tensor, or by one that overflows.
            if outcome and self._alike(outcome) and (outcome.ordinary or not self.first.ordinary):
                last = outcome
            return last is outcome

        smallest = shrink(probe.spec, start, fails, self._limits())
        for form, case in near_misses.items():
            if form != _form(smallest):
                self.investigation.seen.add(case, self.route, Verdict.PASS, required=False)
        return smallest, last

    def on_other_routes(self, case: Case) -> None:
        for route in self.probe.routes(case):
            if route != self.route:
                self._observe(case, route)

    def wander(self, start: Case, donor: Callable[[random.Random], Case]) -> None:
        """A random walk among failing cases, which loses the traits that do not matter."""
        if start.elements > HUGE_ELEMENTS:
            return
        failures = len({self.investigation.seen.rows[row].case for row in self.cause.rows})
        chance, case, visited = random.Random(failures), start, {fingerprint(start)}
        spent = 0
        for _ in range(
            MOST_NEIGHBOURS // 2 if self.verdict in (*DAMAGE, Verdict.ACCEPTED) else MOST_NEIGHBOURS
        ):
            if failures >= ENOUGH_FAILURES or spent > MOST_WANDERED or self._must_stop():
                return
            step = neighbour(self.probe.spec, case, donor(chance), chance)
            if step and fingerprint(step) not in visited:
                visited.add(fingerprint(step))
                spent += step.elements
                matcher = self.probe.matcher(step)
                foreign = matcher.explaining(self.others, self.route, self.verdict, self.part) is not None
                if not foreign and self._alike(self._observe(step, self.route)):
                    case, failures = step, failures + 1

    def own_outcome(self, case: Case) -> Outcome | None:
        """A pass, or a failure of this cause. None for any other."""
        outcome = None if self._must_stop() else self._try(case, self.route)
        if outcome is None or outcome.verdict in GOOD:
            return outcome
        matcher, part = self.probe.matcher(case), part_name(outcome.part)
        foreign = matcher.explaining(self.others, self.route, outcome.verdict, part) is not None
        return outcome if self.cause.rule.lists(outcome.verdict, part) and not foreign else None

    def _limits(self) -> SearchTarget | None:
        needs = self.probe.plan.needs_of(self.probe.place, self.route)
        return target_of(self.probe.spec, self.probe.check.traits.of_gradient, needs) if needs else None

    def _must_stop(self) -> bool:
        return self._hangs >= MOST_HANGS or self.probe.overdue()

    def _observe(self, case: Case, route: str) -> Outcome | None:
        outcome = self._try(case, route)
        if outcome:
            self.investigation.observe(case, route, outcome)
        return outcome

    def _try(self, case: Case, route: str) -> Outcome | None:
        probe, matcher = self.probe, self.probe.matcher(case)
        harmful = [rule for rule in self.others if set(rule.verdicts) & set(DAMAGE)]
        risky = bool(set(self.cause.rule.verdicts) & set(DAMAGE)) or any(
            matcher.covers(rule, route) for rule in harmful
        )
        if self.verdict != Verdict.TIMEOUT and any(
            rule.only_hangs and matcher.covers(rule, route) for rule in harmful
        ):
            return None
        outcome = probe.outcome(case, route, risky)
        if outcome and outcome.verdict == Verdict.TIMEOUT:
            self._hangs += 1 if self.verdict == Verdict.TIMEOUT else MOST_HANGS // 3
            return outcome if self.verdict == Verdict.TIMEOUT else None
        return outcome and outcome.about(self._alike)

    def _alike(self, outcome: Outcome | None) -> bool:
        if outcome is None or outcome.verdict != self.verdict:
            return False
        return self.probe.check.traits.of_invalid_input or part_name(outcome.part) == self.part


def _form(case: Case) -> tuple[object, ...]:
    return (
        tuple((x.dtype, x.shape) for x in case.inputs),
        repr(case.attrs),
        case.given,
        bool(case.earlier),
        case.same_tensor,
    )
