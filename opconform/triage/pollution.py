"""For a failure that does not repeat alone: the earlier case that brings it about, if there is one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from opconform.checks import Trial
from opconform.judge.expectation import Variant
from opconform.judge.outcome import Outcome
from opconform.results.verdicts import DEATHS, FAILURES, Verdict
from opconform.runner import Failure
from opconform.workers import Launch, Supervisor

# How far back to look. Each step of the search costs a fresh worker and a replay.
MOST_SUSPECTS = 1000


class Pollution(NamedTuple):
    victims: Sequence[Failure]
    # With its own outcome. None where it is one of a fault's cases, and no matter which.
    polluter: tuple[Trial, Outcome] | None = None


def find_polluter(
    supervisor: Supervisor,
    launch: Launch,
    victims: Sequence[Failure],
    variant: Variant | None,
    spent: Callable[[], bool],
) -> Pollution | None:
    """It gives up once its time is `spent`, and leaves no worker behind that may have been damaged."""
    failure = min(victims, key=lambda victim: not victim.history)
    try:
        polluter = _polluter(supervisor, launch, failure, variant, spent)
    finally:
        supervisor.close()
    return polluter and Pollution(victims, polluter)


def _polluter(
    supervisor: Supervisor,
    launch: Launch,
    failure: Failure,
    variant: Variant | None,
    spent: Callable[[], bool],
) -> tuple[Trial, Outcome] | None:
    victim = failure.source

    def fails_after(before: Sequence[Trial]) -> bool:
        records = supervisor.replay(launch, [*before, victim], fresh=True, evidence=False)
        return len(records) > len(before) and records[-1].outcome(variant).verdict in FAILURES

    earlier = [trial for job in failure.history for trial in job]
    if victim not in earlier:
        return None
    earlier, died = earlier[: earlier.index(victim)], failure.outcome.verdict in DEATHS
    own = [trial for trial in earlier if trial.case.op == victim.case.op]
    # A wrong answer that depends on the op's own earlier calls is that op's fault either way.
    suspects = [trial for trial in earlier if died or trial.case.op != victim.case.op][-MOST_SUSPECTS:]
    if not suspects or spent() or not fails_after(suspects):
        return None
    first, last = 0, len(suspects) - 1
    while first < last:
        if spent():
            return None
        middle = (first + last + 1) // 2
        first, last = (middle, last) if fails_after(suspects[middle:]) else (first, middle - 1)
    records = supervisor.replay(launch, [suspects[first], victim], fresh=True, evidence=False)
    if len(records) < 2 or (again := records[1].outcome(variant)).verdict not in FAILURES:
        return None
    # A stray read also shows by an answer that depends on the history, or that its own op can bring about.
    if not died and (differ(again, failure.outcome) or fails_after([*own, victim])):
        return None
    return suspects[first], records[0].outcome(None)


def differ(first: Outcome, second: Outcome) -> bool:
    """Whether two outcomes of one trial are not the same. Refusals and crashes print addresses."""
    if first.verdict != second.verdict:
        return True
    return (
        first.verdict in (Verdict.WRONG_VALUE, Verdict.SPECIAL, Verdict.WRONG_SHAPE)
        and first.message != second.message
    )
