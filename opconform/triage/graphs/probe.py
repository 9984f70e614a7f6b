"""Trying chosen graphs on one backend."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from opconform.backends.protocol import CONVERSION
from opconform.cases.case import Case
from opconform.checks import Trial
from opconform.judge.outcome import Outcome
from opconform.known import GraphMatcher
from opconform.results.checks import FUSED
from opconform.results.verdicts import FAILURES, NOT_JUDGED, Verdict
from opconform.runner import Isolator
from opconform.workers import WorkerError, short_limit


class Kind(NamedTuple):
    """What failures of one cause have in common."""

    verdict: Verdict
    # As a rule names them.
    parts: tuple[str, ...]


def kind_of(outcome: Outcome) -> Kind:
    """A wrong number is `special` wherever NaN is near."""
    verdict = Verdict.WRONG_VALUE if outcome.verdict == Verdict.SPECIAL else outcome.verdict
    return Kind(verdict, (CONVERSION,) if outcome.part == CONVERSION else ())


@dataclass
class GraphProbe:
    isolator: Isolator
    # As in `Probe`.
    overdue: Callable[[], bool]
    spent: Callable[[], bool]

    def outcome(
        self, case: Case, route: str, risky: bool, patient: bool = False, as_met: bool = False
    ) -> Outcome | None:
        """None where it teaches nothing: it is not judged, a known fault is at work, or an op fails alone.

        If its nodes are `as_met` in the run, they have been tried alone already.
        """
        isolator, trial = self.isolator, Trial(case, FUSED, route)
        supervisor, limit = isolator.supervisor, isolator.plan.request.timeout
        matcher = GraphMatcher(isolator.plan.library, case)
        if not patient and matcher.deadly(isolator.rules, route) is not None:
            return None
        with suppress(WorkerError), supervisor.time_limit(limit if patient else short_limit(limit)):
            record = isolator.replay(trial, risky)
            outcome = record.outcome(None)
            if outcome.verdict not in FAILURES:
                return None if outcome.verdict in NOT_JUDGED else outcome
            outcome = matcher.match(outcome, isolator.rules, route)
            if outcome.rule is not None:
                return None
            # A changed size or attribute may lead into the fault of one of its ops.
            if not as_met and isolator.isolated(record).step:
                return None
            return outcome
        return None
