"""One case on one route, and what came of it."""

from typing import NamedTuple

from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.judge.expectation import Variant
from opconform.judge.outcome import Outcome
from opconform.results.verdicts import FAILURES


class Trial(NamedTuple):
    # A drawn case travels as its id, and is drawn again where it is needed.
    case: CaseId | Case
    check: str
    route: str


class Record(NamedTuple):
    trial: Trial
    # One for each choice of conventions where that matters, and else a single one under None.
    outcomes: dict[Variant | None, Outcome]
    elements: int = 0
    # The step at which a decomposition stopped, or the part of a graph that fails alone. It has the outcome.
    step: Trial | None = None

    def outcome(self, variant: Variant | None) -> Outcome:
        """Under a route's conventions or, where those are not known, the kindest."""
        return self.outcomes.get(variant) or min(
            self.outcomes.values(), key=lambda each: each.verdict in FAILURES
        )
