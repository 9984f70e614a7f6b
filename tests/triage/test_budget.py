import os
import time

import pytest

from opconform.modes.accept import accept
from opconform.pipeline import Pipeline
from opconform.plan import Request
from opconform.runner import open_session
from opconform.triage import budget


@pytest.fixture
def no_time(monkeypatch):
    monkeypatch.setattr(budget, "SECONDS", 0)
    monkeypatch.setattr(budget, "TIME_LIMITS", 0)


def seconds_given(monkeypatch, backends, load):
    now, shared, given = [0], budget.Budget(timeout=1), []
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(os, "getloadavg", lambda: (load * os.cpu_count(),) * 3)
    for backend in backends:
        began, spent = now[0], shared.start(backend)
        while not spent():
            now[0] += 1
        given.append(now[0] - began)
    return given


def test_each_overrun_halves_the_time_of_that_backend(monkeypatch):
    assert seconds_given(monkeypatch, "aaaaaaab", load=0.5) == [120, 60, 30, 15, 8, 4, 4, 120]


def test_a_loaded_machine_gets_longer(monkeypatch):
    assert seconds_given(monkeypatch, "a", load=4) == [480]


@pytest.mark.usefixtures("no_time")
def test_every_failure_is_reported_with_few_more_calls(check_kernels, tmp_path):
    source = f"""
        def negative(x):
            with open({str(tmp_path / "calls")!r}, "a") as calls:
                calls.write(".")
            return -x + (x.ndim > 1)
        """
    results = check_kernels(source, ops=["negative"])
    failures = sum(results.counts().values()) - results.counts()["pass"]
    assert sum(finding.count for finding in results.findings) == failures > 10
    assert "negative forward ran out" in results.notes[0]
    assert len((tmp_path / "calls").read_text()) < 50


@pytest.mark.usefixtures("no_time")
def test_a_crash_that_was_not_studied_gets_no_unconditional_rule(tmp_path):
    (tmp_path / "k.py").write_text("import os\ndef negative(x): return -x if x.size == 77 else os.abort()")
    request = Request([str(tmp_path / "k.py")], ["negative"], ["forward"], cases=4, jobs=1)
    with open_session(request) as session:
        pipeline = Pipeline(session.plan, session)
        accepted = accept(pipeline, {0: set()})
    assert (accepted.rules, accepted.elusive) == ([], [])
    assert "cannot be accepted" in pipeline.triage.notes[0]
