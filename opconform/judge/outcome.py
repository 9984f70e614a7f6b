"""A verdict as data that can leave a worker."""

from collections.abc import Callable
from typing import NamedTuple

from opconform.judge.answers import Assessment
from opconform.results.model import TensorData
from opconform.results.verdicts import FAILURES, Verdict


class Outcome(NamedTuple):
    verdict: Verdict
    message: str = ""
    part: str = ""
    # Got and expected. A batch sends them only for the smallest failures so far.
    evidence: tuple[list[TensorData], list[TensorData]] | None = None
    # The position among the batch's rules of the one that explains a failure, or that held the case back.
    rule: int | None = None
    # The other results that have wrong numbers.
    also: tuple["Outcome", ...] = ()
    error: float = 0
    # For each wrong part that a rule explains, even if another part is new: its position, and the error.
    explained: tuple[tuple[int, float], ...] = ()
    # The positions of the rules that cover its case, among those that record a share.
    covered: tuple[int, ...] = ()
    # Each gradient that was due, and whether the route gave it.
    gradients: tuple[tuple[str, bool], ...] = ()
    # Whether its case is ordinary input: valid, not empty, and with no NaN, infinity or overflow.
    ordinary: bool = False
    beyond_narrow: bool = False

    @property
    def parts(self) -> list[str]:
        return [each.part for each in (self, *self.also)]

    @property
    def is_new_failure(self) -> bool:
        return self.rule is None and self.verdict in FAILURES

    @staticmethod
    def of(judgement: Assessment, ordinary: bool = False) -> "Outcome":
        also = tuple(Outcome.of(each, ordinary) for each in judgement.also)
        return Outcome(
            judgement.verdict,
            judgement.message,
            judgement.part,
            also=also,
            error=judgement.error,
            gradients=judgement.gradients,
            ordinary=ordinary and judgement.verdict != Verdict.SPECIAL,
            beyond_narrow=judgement.beyond_narrow,
        )

    def about(self, fits: Callable[["Outcome"], bool]) -> "Outcome":
        """With the first part that fits, if any does, ahead of the others."""
        first, *others = sorted((self._replace(also=()), *self.also), key=lambda each: not fits(each))
        return first._replace(evidence=self.evidence, also=tuple(others))
