"""A kernel under emulation gets the verdicts that it would get in the worker itself."""

from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event

import numpy as np
import pytest

from opconform.cases.given import given_case
from opconform.checks import Trial
from opconform.fork_server import ForkServer
from opconform.triage.verifying import Showing, verify
from opconform.workers import Launch, Reproduce, Supervisor, Worker
from opconform.workers.guests import group_of
from tests.waiting import has_ended, wait_until

KERNELS = """
import ctypes, os, platform
from pathlib import Path
import numpy as np

LIMITS = {"negative": ["rank(x) < 2"]}
calls = []
Path(__file__).with_name("group").write_text(str(os.getpgid(0)))

def negative(x):
    calls.append(x)
    match platform.machine(), int(x[0]):
        case "aarch64", 1: ctypes.string_at(0)
        case "aarch64", 2: os.abort()
        case "aarch64", 3: os._exit(7)
        case "aarch64", 4:
            while True: pass
        case "aarch64", 5: x[0] = 0
        case "aarch64", 6: raise ValueError("no six")
        case "aarch64", 7: return np.empty(1000, x.dtype)[:1]
        case "aarch64", 8: return np.full_like(x, len(calls))
        case "aarch64", 9: return x
    return -x
"""


@pytest.fixture(scope="module")
def launch(on_arm, tmp_path_factory):
    (path := tmp_path_factory.mktemp("emulated") / "kernels.py").write_text(KERNELS)
    return Launch(str(path), on_arm)


@pytest.fixture(scope="module")
def supervisor():
    with (
        ForkServer() as server,
        closing(Supervisor(10, Event(), partial(Worker, fork_server=server))) as made,
    ):
        yield made


@pytest.fixture(scope="module")
def trial(library):
    return lambda x: Trial(
        given_case(library["negative"], [np.array(x, np.float32)], {}), "forward", "negative"
    )


@pytest.fixture
def outcome(supervisor, launch, trial):
    return lambda x, forked=True: supervisor.replay_one(launch, trial(x), forked).outcome(None)


@pytest.mark.parametrize(
    ("x", "verdict", "message"),
    [
        ([0], "pass", ""),
        ([1], "crash", "the process died of signal 11"),
        ([2], "crash", "the process died of signal 6"),
        ([3], "crash", "the process exited with status 7"),
        ([5], "corrupted", "the input x was changed"),
        ([6], "rejected", "no six"),
        ([7], "wrong_value", "is 0.7470588"),
        ([[0]], "unsupported", "rank(x) < 2"),
    ],
)
def test_a_forked_call_gets_its_verdict_and_costs_no_restart(
    supervisor, launch, outcome, x, verdict, message
):
    worker, got = supervisor.worker(launch), outcome(x)
    assert got.verdict == verdict
    assert message in got.message
    assert supervisor.worker(launch) is worker


def test_a_fork_starts_from_the_guests_state_and_leaves_it_alone(outcome):
    outcome([0], forked=False)
    first, second, own, later = (outcome([8], forked).message for forked in (True, True, False, True))
    assert first == second == own != later


def test_a_reproducer_runs_under_the_emulator(supervisor, launch, trial):
    reproducer = supervisor.worker(launch).reproduce(Reproduce(trial([9]), "fault"))
    assert reproducer.command in reproducer.source
    assert verify(reproducer).showing is Showing.FAULT


def test_the_death_of_the_workers_own_guest_is_charged_to_the_call(outcome):
    assert outcome([1], forked=False).message.startswith("the process died of signal 11")
    assert outcome([0], forked=False).verdict == "pass"


def test_a_guest_that_hangs_is_stopped_with_its_worker(supervisor, launch, outcome):
    # A reproducer notes its own group in the same file, so a new worker must write it.
    supervisor.close()
    outcome([0], forked=False)
    guests = group_of(int(Path(launch.source).with_name("group").read_text()))
    with supervisor.time_limit(0.05):
        assert outcome([4], forked=False).verdict == "timeout"
    assert len(guests) > 1
    assert wait_until(lambda: all(has_ended(each.pid) for each in guests))
