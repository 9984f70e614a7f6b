"""Whether a failure is the fault of its own case, or of one that ran before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from opconform.results.verdicts import DEATHS, FAILURES
from opconform.runner.lane import Lane
from opconform.runner.messages import Launch, Outcome, Record, Trial
from opconform.runner.tally import Example, Group


@dataclass(frozen=True)
class Confirmed:
    example: Example
    # It does not fail alone, or fails in another way each time.
    unstable: bool = False
    # An earlier case that makes it fail, with that case's own outcome.
    culprit: tuple[Trial, Outcome] | None = None


def confirm(lane: Lane, launch: Launch, group: Group) -> Confirmed:
    alone = _repeat_smallest(lane, launch, group) or _repeat_others(lane, launch, group)
    return alone or _find_culprit(lane, launch, group)


def _outcome(group: Group, record: Record) -> Outcome:
    return record.outcomes.get(group.variant) or next(iter(record.outcomes.values()))


def _repeat_smallest(lane: Lane, launch: Launch, group: Group) -> Confirmed | None:
    for example in group.failures.examples:
        if example.died_alone:
            return Confirmed(example)
        # The op's other findings may have used this worker: the very same answer there is proof enough.
        was_fresh = lane.is_fresh(launch)
        again = _outcome(
            group, lane.replay(launch, [example.trial], fresh=example.outcome.verdict in DEATHS)[-1]
        )
        if not (was_fresh or example.outcome.verdict in DEATHS or _same(again, example.outcome)):
            again = _outcome(group, lane.replay(launch, [example.trial], fresh=True)[-1])
        if again.verdict in FAILURES:
            return Confirmed(example, unstable=not _same(again, example.outcome))
    return None


def _repeat_others(lane: Lane, launch: Launch, group: Group) -> Confirmed | None:
    """The smallest may be victims of damage while larger cases fail in their own right."""
    tried = [example.trial for example in group.failures.examples]
    others = [trial for trial in group.failures.trials if trial not in tried]
    repeated = lane.replay(launch, others, fresh=True) if others else []
    failing = [record for record in repeated if _outcome(group, record).verdict == group.key.verdict]
    if failing:
        (alone,) = lane.replay(launch, [min(failing, key=lambda record: record.elements).trial], fresh=True)
        if _outcome(group, alone).verdict == group.key.verdict:
            return Confirmed(
                Example(alone.trial, _outcome(group, alone), alone.elements, (), alone.died_alone)
            )
    return None


def _find_culprit(lane: Lane, launch: Launch, group: Group) -> Confirmed:
    """For a failure that does not repeat alone: the earlier case that brings it about, if there is one."""
    victim = group.failures.examples[0]

    def fails_after(before: Sequence[Trial]) -> bool:
        records = lane.replay(launch, [*before, victim.trial], fresh=True)
        return len(records) > len(before) and _outcome(group, records[-1]).verdict in FAILURES

    earlier = [trial for job in victim.history for trial in job]
    earlier, died = earlier[: earlier.index(victim.trial)], victim.outcome.verdict in DEATHS
    own = [trial for trial in earlier if trial.case.op == victim.trial.case.op]
    # A wrong answer that depends on the op's own earlier calls is that op's fault either way.
    suspects = [trial for trial in earlier if died or trial.case.op != victim.trial.case.op]
    if not suspects:
        return Confirmed(victim, unstable=True)
    # A kernel that reads memory which it never wrote is itself at fault, whoever left something there.
    (dirty,) = lane.replay(replace(launch, dirty_heap=True), [victim.trial], fresh=True)
    if _outcome(group, dirty).verdict in FAILURES or not fails_after(suspects):
        return Confirmed(victim, unstable=True)
    first, last = 0, len(suspects) - 1
    while first < last:
        middle = (first + last + 1) // 2
        first, last = (middle, last) if fails_after(suspects[middle:]) else (first, middle - 1)
    culprit = suspects[first]
    records = lane.replay(launch, [culprit, victim.trial], fresh=True)
    if len(records) < 2 or _outcome(group, records[1]).verdict not in FAILURES:
        return Confirmed(victim, unstable=True)
    # A stray read also shows by an answer that depends on the history, or that its own op can bring about.
    if not died and (
        not _same(_outcome(group, records[1]), victim.outcome) or fails_after([*own, victim.trial])
    ):
        return Confirmed(victim, unstable=True)
    return Confirmed(victim, culprit=(culprit, _outcome(group, records[0])))


def _same(first: Outcome, second: Outcome) -> bool:
    # Refusals and crashes print addresses and process ids.
    answers = [outcome.evidence and outcome.evidence[0] for outcome in (first, second)]
    return first.verdict == second.verdict and answers[0] == answers[1]
