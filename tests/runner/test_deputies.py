"""Deputies change who does a run's work, and nothing in its results."""

import os
from dataclasses import replace

import psutil
import pytest

from opconform import pipeline
from opconform.pipeline import Pipeline
from opconform.plan import Request
from opconform.runner import open_session
from opconform.triage import triaging
from opconform.workers import Supervisor
from tests.waiting import has_ended, wait_until

KERNELS = """
import numpy as np
DTYPES = ["float32"]
def negative(x): return -x + (x.ndim == 3)
def square(x): return x * x + (x.ndim == 2)
def floor(x): return np.floor(x)
"""
# The first holds. The second does not, so it is revoked and its batch runs again.
KNOWN = """
format: 2
faults:
  - {backend: k, op: square, check: forward, verdicts: [wrong_value, special], when: rank(x) == 2,
     reason: Off by one., case: {inputs: {x: [[1]]}}}
  - {backend: k, op: negative, check: forward, verdicts: [wrong_value, special], reason: Off by one.,
     case: {inputs: {x: [1]}}}
"""


@pytest.fixture(scope="module")
def request_(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deputies")
    (folder / "k.py").write_text(KERNELS)
    (folder / "known.yaml").write_text(KNOWN)
    return Request(
        [str(folder / "k.py")],
        checks=["forward"],
        cases=30,
        known=[folder / "known.yaml"],
        ops=["negative", "square", "floor"],
    )


@pytest.fixture(scope="module")
def alone(request_):
    with open_session(request_) as session:
        return checked(session)


def checked(session):
    results = Pipeline(session.plan, session).check(session.plan.places, complete=False)
    return replace(results, seconds=0)


def deputies():
    children = psutil.Process(os.getpid()).children()
    return [child for child in children if "opconform.runner.deputies" in child.cmdline()]


def test_deputies_run_and_shrink_with_the_same_results(request_, alone, monkeypatch):
    monkeypatch.setattr(pipeline, "MANY_JOBS", 2)
    monkeypatch.setattr(pipeline, "CASES_PER_DEPUTY", 1)
    with open_session(replace(request_, jobs=2)) as session:
        # A deputy is a new interpreter, so only the parent is without these.
        monkeypatch.delattr(Supervisor, "run_batch")
        monkeypatch.delattr(Supervisor, "time_limit")
        assert checked(session) == alone
        started = [each for deputy in deputies() for each in (deputy, *deputy.children(recursive=True))]
        assert started
    assert wait_until(lambda: all(has_ended(each.pid) for each in started))
    assert [(each.op, each.known) for each in alone.findings] == [("negative", False), ("square", True)]
    assert any("explains nothing" in note for note in alone.notes)


def test_the_parent_does_the_work_of_a_deputy_that_is_killed(request_, alone, monkeypatch):
    monkeypatch.setattr(triaging, "OPS_FOR_DEPUTIES", 1)
    killed = []

    def overdue():
        """The parent asks this while it waits for a deputy."""
        for deputy in [] if killed else deputies():
            deputy.kill()
            killed.append(deputy)
        return False

    with open_session(replace(request_, jobs=2)) as session:
        session.overdue = overdue
        assert checked(session) == alone
    assert killed
