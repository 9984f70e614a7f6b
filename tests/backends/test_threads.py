"""Routes on several threads."""

from threading import Event

import numpy as np
import pytest

from opconform.cases.given import given_case
from opconform.checks import Trial
from opconform.workers import Launch, Supervisor

TWINS = {
    "mnn": "expr.matmul/NCHW/4 threads",
    "nd4j": "matmul/3 threads",
    "onnxruntime": "MatMul/3 threads",
    "torch": "matmul/3 threads",
}
A, B = np.random.default_rng(0).standard_normal((2, 96, 96), np.float32)


@pytest.mark.parametrize("backend", TWINS)
def test_a_fork_of_a_worker_that_has_used_threads_gives_the_true_verdict(describe, library, backend):
    describe(backend)
    trial, supervisor = (
        Trial(given_case(library["matmul"], [A, B], {}), "forward", TWINS[backend]),
        Supervisor(5, Event()),
    )
    try:
        records = [supervisor.replay_one(Launch(backend), trial, forked) for forked in (True, False, True)]
    finally:
        supervisor.close()
    assert [record.outcome(None).verdict for record in records] == ["pass"] * 3


@pytest.mark.parametrize(
    ("backend", "setting"),
    [
        ("mnn", "set_thread_number(4)"),
        ("nd4j", "setMaxMasterThreads(3)"),
        ("onnxruntime", "threads=3"),
        ("torch", "set_num_threads(3)"),
    ],
)
def test_a_reproducer_sets_the_threads(reproducer_of, run_reproducer, backend, setting):
    reproducer = reproducer_of(
        backend, "matmul", "forward", TWINS[backend], A[:2, :3].copy(), B[:3, :2].copy()
    )
    done = run_reproducer(reproducer)
    assert setting in reproducer.source and done.returncode == 0, done.stderr


def test_a_twin_gets_only_large_cases_and_takes_no_turn(survey):
    (cell,) = survey("onnxruntime", "matmul", checks=("forward",), cases=60).cells
    counts = {route: sum(by_dtype["float64"].values()) for route, by_dtype in cell.routes.items()}
    assert counts["MatMul"] + counts["MatMul/static"] == 60
    assert 0 < counts[TWINS["onnxruntime"]] < 30
