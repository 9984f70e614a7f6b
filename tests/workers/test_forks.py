"""Workers that have other threads, which their forks lack."""

from threading import Event

import numpy as np
import pytest

from opconform.cases.generator import CaseId
from opconform.cases.given import given_case
from opconform.checks import Trial
from opconform.workers import Launch, Supervisor, Worker, process
from opconform.workers.messages import Replay
from tests.waiting import has_ended, wait_until

THREADED = """
import os, threading, time
WORKER = os.getpid()
threading.Thread(target=threading.Event().wait, daemon=True).start()
def spin():
    while True:
        pass
def negative(x):
    if {crashes}:
        os.abort()
    if os.getpid() != WORKER:
        {in_fork}
    return -x
"""
TRIAL = Trial(CaseId(0, "negative", "forward", "float32", 0), "forward", "negative")


def launch(tmp_path, in_fork, crashes=False):
    (tmp_path / "k.py").write_text(THREADED.format(in_fork=in_fork, crashes=crashes))
    return Launch(str(tmp_path / "k.py"))


@pytest.mark.parametrize("in_fork", ["time.sleep(600)", "spin()"])
def test_a_fork_that_gets_no_further_is_given_up(tmp_path, in_fork):
    with Worker(launch(tmp_path, in_fork), timeout=600) as worker:
        reply = worker.run(Replay((TRIAL,), forked=True))
        assert (reply.cut_short, reply.death, worker.alive) == (True, None, True)


def test_a_replay_confirms_a_failure_in_the_worker(tmp_path):
    supervisor = Supervisor(10, Event())
    record = supervisor.replay_confirmed(launch(tmp_path, "os.abort()"), TRIAL)
    supervisor.close()
    assert record.outcome(None).verdict == "pass"


def test_a_fork_that_spins_past_the_limit_is_no_timeout(tmp_path):
    supervisor = Supervisor(0.3, Event())
    record = supervisor.replay_one(launch(tmp_path, "spin()"), TRIAL, forked=True)
    supervisor.close()
    assert record.outcome(None).verdict == "pass"


@pytest.mark.parametrize("in_fork", ["os.abort()", "x = x + 1"])
def test_what_fails_only_in_a_fork_is_no_finding(check_kernels, in_fork):
    results = check_kernels(THREADED.format(in_fork=in_fork, crashes="x.ndim == 5"), ops=["negative"])
    alone = check_kernels(THREADED.format(in_fork="pass", crashes="x.ndim == 5"), ops=["negative"])
    assert results.cells == alone.cells
    assert [(each.verdict, len(each.case.inputs[0].shape)) for each in results.findings] == [("crash", 5)]


def test_a_known_crash_that_changes_only_in_a_fork_is_not_new(check_kernels, tmp_path):
    rule = (
        "{backend: kernels, op: negative, check: forward, verdicts: [crash], when: rank(x) == 5, reason: r}"
    )
    (tmp_path / "known.yaml").write_text(f"format: 1\nfaults: [{rule}]")
    source = THREADED.format(in_fork="x = x + 1", crashes=False)
    assert check_kernels(source, ops=["negative"], known=[tmp_path / "known.yaml"]).findings == []


def test_off_linux_a_worker_with_threads_is_never_forked(check_kernels, tmp_path, monkeypatch):
    monkeypatch.setattr(process, "FORKS_THREADED_WORKERS", False)
    source = THREADED.format(in_fork=f"open({str(tmp_path / 'forked')!r}, 'w')", crashes="x.ndim == 5")
    results = check_kernels(source, ops=["negative"])
    assert [each.condition for each in results.findings] == ["rank(x) == 5"]
    assert sum(results.counts().values()) == 40
    assert not (tmp_path / "forked").exists()


def test_a_fork_that_is_given_up_keeps_its_records_and_the_worker_runs_only_the_next_case(tmp_path, library):
    stalls_on_a_matrix = launch(tmp_path, "time.sleep(600 * (x.ndim == 2))")
    inputs = [np.ones(shape, np.float32) for shape in [(1,), (2,), (1, 1), (3,)]]
    trials = [TRIAL._replace(case=given_case(library["negative"], [x], {})) for x in inputs]
    supervisor = Supervisor(10, Event())
    worker = supervisor.worker(stalls_on_a_matrix)
    answers = [supervisor.replay_leading(stalls_on_a_matrix, trials[start:]) for start in (0, 2)]
    assert worker.alive and worker.jobs_done == 1
    supervisor.close()
    assert [[record.outcome(None).verdict for record in each] for each in answers] == [["pass"] * 2, ["pass"]]


def test_a_leading_case_that_times_out_in_every_fork_goes_to_the_worker(tmp_path):
    supervisor = Supervisor(0.3, Event())
    (record,) = supervisor.replay_leading(launch(tmp_path, "spin()"), [TRIAL, TRIAL])
    supervisor.close()
    assert record.outcome(None).verdict == "pass"


def test_a_hang_in_a_fork_stops_the_fork_and_its_children_but_not_the_worker(tmp_path):
    pid = tmp_path / "pid"
    starts_a_child = f"os.fork() or print(os.getpid(), file=open({str(pid)!r}, 'w'), flush=True); spin()"
    with Worker(launch(tmp_path, starts_a_child), timeout=0.3) as worker:
        assert worker.run(Replay((TRIAL,), forked=True)).death.verdict == "timeout"
        (record,) = worker.run(Replay((TRIAL,))).records
        assert record.outcome(None).verdict == "pass"
        assert wait_until(lambda: has_ended(int(pid.read_text())))


@pytest.mark.parametrize(("known_hang", "verdict"), [(True, "timeout"), (False, "pass")])
def test_a_known_hang_is_left_to_forks_once_one_has_answered(tmp_path, library, known_hang, verdict):
    spins_on_a_matrix = launch(tmp_path, "x.ndim == 2 and spin()")
    inputs = [np.ones(shape, np.float32) for shape in [(1,), (1, 1)]]
    trials = [TRIAL._replace(case=given_case(library["negative"], [x], {})) for x in inputs]
    supervisor = Supervisor(0.3, Event())
    worker = supervisor.worker(spins_on_a_matrix)
    records = [supervisor.replay_leading(spins_on_a_matrix, [each], known_hang)[0] for each in trials]
    assert (supervisor.worker(spins_on_a_matrix) is worker) == known_hang
    supervisor.close()
    assert [record.outcome(None).verdict for record in records] == ["pass", verdict]


@pytest.mark.parametrize("shipped", [True, False])
def test_only_a_shipped_hang_is_seen_in_a_fork_that_stalls(tmp_path, shipped):
    (path := tmp_path / "stalling.py").write_text("import time\ndef negative(x): time.sleep(600)")
    stalling, supervisor = Launch(str(path)), Supervisor(0.5, Event())
    first = supervisor.replay_leading(stalling, [TRIAL], True, shipped)
    worker = supervisor.worker(stalling)
    second = supervisor.replay_leading(stalling, [TRIAL], True, shipped)
    is_kept = worker.alive
    supervisor.close()
    assert [record.outcome(None).verdict for record in first + second] == ["timeout", "timeout"]
    assert is_kept == shipped


def test_a_worker_whose_fork_waited_for_its_threads_is_replaced(tmp_path):
    spins_in_a_fork = launch(tmp_path, "spin()")
    supervisor = Supervisor(0.3, Event())
    worker = supervisor.worker(spins_in_a_fork)
    (record,) = supervisor.replay_leading(spins_in_a_fork, [TRIAL], known_hang=True)
    is_replaced = not worker.alive
    supervisor.close()
    assert (record.outcome(None).verdict, is_replaced) == ("pass", True)
