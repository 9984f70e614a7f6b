"""How a batch goes on after each reply of its worker. These decisions depend on nothing else."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from opconform.checks import Record, Trial, only_infers
from opconform.results.verdicts import Verdict
from opconform.workers.process import Reply

# How many errors of our own code a batch may put down to a kernel's damage.
MOST_ERRORS = 12
# A fork that ends with fewer records than this has got nowhere.
LEAST_PROGRESS = 2
_MAY_DAMAGE = frozenset([Verdict.CORRUPTED, Verdict.ACCEPTED])


@dataclass(frozen=True)
class BatchState:
    # The last trial that has a record.
    after: Trial | None = None
    # Whether to go on in forks of the worker, so that the next death costs no restart.
    forking: bool = False
    # Whether the last fork got nowhere. The worker itself then runs `stint` cases, and more each time.
    stuck: bool = False
    stint: int = LEAST_PROGRESS
    errors: int = 0

    @property
    def in_fork(self) -> bool:
        return self.forking and not self.stuck

    @property
    def most_cases(self) -> int | None:
        return self.stint if self.stuck else None


class Next(Enum):
    GO_ON = auto()
    FINISH = auto()
    # The error is ours, and not the backend's.
    GIVE_UP = auto()


class Decision(NamedTuple):
    next: Next
    state: BatchState
    replace_worker: bool


def believed(reply: Reply) -> Reply:
    """Of a fork that has lost threads, only what came before its first new failure."""
    if not reply.lost_threads:
        return reply
    records = list(takewhile(lambda record: not _fails_anew(record), reply.settled))
    return reply if len(records) == len(reply.settled) else Reply(records, None, cut_short=True)


def decide(state: BatchState, reply: Reply, fresh: bool) -> Decision:
    """`fresh` tells whether the worker had done nothing before the job that `reply` answers."""
    records = believed(reply).settled
    following = replace(state, after=records[-1].trial if records else state.after, stuck=False)
    if len(records) < len(reply.settled):
        # The worker itself goes on from the failure.
        return Decision(Next.GO_ON, replace(following, forking=False), False)
    if reply.error or (reply.death and not reply.death.position):
        # A kernel that smashes the heap breaks our code too. The error is ours if it needs no help.
        unaided = fresh and not state.in_fork and not records
        action = Next.GIVE_UP if unaided or state.errors >= MOST_ERRORS else Next.GO_ON
        return Decision(action, replace(following, forking=False, errors=state.errors + 1), True)
    damaged = not state.in_fork and any(map(may_have_damaged, records))
    if reply.death:
        return Decision(Next.GO_ON, replace(following, forking=True), damaged)
    if state.in_fork and reply.cut_short and len(records) < LEAST_PROGRESS:
        return Decision(Next.GO_ON, replace(following, stuck=True, stint=2 * state.stint), damaged)
    unfinished = reply.cut_short or (state.stuck and bool(records))
    return Decision(Next.GO_ON if unfinished else Next.FINISH, following, damaged)


def _fails_anew(record: Record) -> bool:
    return any(outcome.is_new_failure for outcome in record.outcomes.values())


def may_have_damaged(record: Record) -> bool:
    """A kernel that wrote where it should not, or that ran on invalid input, may have damaged its process."""
    for outcome in record.outcomes.values():
        verdict = outcome.verdict
        if verdict in _MAY_DAMAGE and (verdict == Verdict.CORRUPTED or not only_infers(record.trial)):
            return True
    return False
