from dataclasses import replace

import pytest

from opconform.cases.generator import CaseId
from opconform.checks import Record, Trial
from opconform.judge.outcome import Outcome
from opconform.results.verdicts import Verdict
from opconform.workers import Death
from opconform.workers.messages import Position
from opconform.workers.process import Reply
from opconform.workers.resuming import MOST_ERRORS, BatchState, Next, decide


def trial(index, check="forward", route="plain"):
    return Trial(CaseId(0, "abs", check, "float32", index), check, route)


def records(count, verdict=Verdict.PASS, **where):
    return [Record(trial(index, **where), {None: Outcome(verdict)}) for index in range(count)]


def death(index):
    position = None if index is None else Position(trial(index), "", 1, 0)
    return Death(Verdict.CRASH, "died", index is not None, position, False, None)


START, FORKING, STUCK = BatchState(), BatchState(forking=True), BatchState(forking=True, stuck=True, stint=4)
GO_ON, FINISH, GIVE_UP = Next
INFERRED = {"check": "invalid", "route": "infer: shape"}

# The state, the reply and whether the worker was fresh; what comes next, how the state changes, and whether
# the worker is replaced.
TABLE = {
    "a whole batch": (START, Reply(records(3), None), True, FINISH, {"after": trial(2)}, False),
    "a whole batch in a fork": (FORKING, Reply(records(3), None), False, FINISH, {"after": trial(2)}, False),
    "a crash": (
        START,
        Reply(records(2), None, death(2)),
        True,
        GO_ON,
        {"after": trial(2), "forking": True},
        False,
    ),
    "a death after the call": (
        START,
        Reply(records(3), None, death(1)),
        True,
        GO_ON,
        {"after": trial(1), "forking": True},
        False,
    ),
    "a kill from outside": (
        START,
        Reply(records(1), None, cut_short=True),
        False,
        GO_ON,
        {"after": trial(0)},
        False,
    ),
    "a fork that got somewhere": (
        FORKING,
        Reply(records(2), None, cut_short=True),
        False,
        GO_ON,
        {"after": trial(1)},
        False,
    ),
    "a fork that got nowhere": (
        FORKING,
        Reply([], None, cut_short=True),
        False,
        GO_ON,
        {"stuck": True, "stint": 4},
        False,
    ),
    "the end of a stint": (
        STUCK,
        Reply(records(4), None),
        False,
        GO_ON,
        {"after": trial(3), "stuck": False},
        False,
    ),
    "a stint with nothing left": (STUCK, Reply([], None), False, FINISH, {"stuck": False}, False),
    "a stray write": (
        START,
        Reply(records(1, Verdict.CORRUPTED), None),
        True,
        FINISH,
        {"after": trial(0)},
        True,
    ),
    "a stray write in a fork": (
        FORKING,
        Reply(records(1, Verdict.CORRUPTED), None),
        False,
        FINISH,
        {"after": trial(0)},
        False,
    ),
    "inference on invalid input": (
        START,
        Reply(records(1, Verdict.ACCEPTED, **INFERRED), None),
        True,
        FINISH,
        {"after": trial(0, **INFERRED)},
        False,
    ),
    "an error in a used worker": (START, Reply([], "Traceback"), False, GO_ON, {"errors": 1}, True),
    "an error after some cases": (
        START,
        Reply(records(1), "Traceback"),
        True,
        GO_ON,
        {"after": trial(0), "errors": 1},
        True,
    ),
    "an error in a fork": (
        FORKING,
        Reply([], "Traceback"),
        True,
        GO_ON,
        {"forking": False, "errors": 1},
        True,
    ),
    "an error that needs no help": (START, Reply([], "Traceback"), True, GIVE_UP, {"errors": 1}, True),
    "a death before any call": (START, Reply([], None, death(None)), True, GIVE_UP, {"errors": 1}, True),
    "one error too many": (
        BatchState(errors=MOST_ERRORS),
        Reply([], "Traceback"),
        False,
        GIVE_UP,
        {"errors": MOST_ERRORS + 1},
        True,
    ),
}


@pytest.mark.parametrize("name", TABLE)
def test_what_follows_a_reply(name):
    state, reply, fresh, following, changes, replaced = TABLE[name]
    assert decide(state, reply, fresh) == (following, replace(state, **changes), replaced)


def test_a_death_replaces_the_verdict_on_the_answer_that_preceded_it():
    settled = Reply(records(3), None, death(1)).settled
    assert [record.outcome(None).verdict for record in settled] == ["pass", "crash"]
