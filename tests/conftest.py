import importlib.util
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from textwrap import dedent
from threading import Event

import numpy as np
import pytest

from opconform.backends import registry
from opconform.backends.protocol import Setup, UnavailableError
from opconform.cases.given import given_case
from opconform.cases.library import open_library
from opconform.checks import FORWARD, Trial
from opconform.modes.run import run
from opconform.plan import Request
from opconform.results.checks import CHECKS
from opconform.triage import presenting
from opconform.workers import Launch, Reproduce, Supervisor, Worker


@pytest.fixture(scope="session", autouse=True)
def _no_time_for_reproducers():
    """Starting one for each finding of each test would take minutes. `verifying` gives the time back."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(presenting, "VERIFYING_SHARE", 0)
        yield


@pytest.fixture
def verifying(monkeypatch):
    monkeypatch.setattr(presenting, "VERIFYING_SHARE", 1)


@pytest.fixture(scope="session")
def library():
    return open_library()


@pytest.fixture(scope="session")
def default_cases(library):
    """How many forward cases an op has in float32, the further ones included."""

    def default_cases(op, cases=Request.cases):
        return cases + sum(
            each.systematic for each in FORWARD.further(library, library[op], ["float32"], cases)
        )

    return default_cases


@pytest.fixture(scope="session")
def describe():
    """The routes of a real backend. A test that needs a missing one is skipped, except in CI."""

    @cache
    def describe(backend):
        try:
            registry.fetch(backend, Setup())
            with Worker(Launch(backend)) as worker:
                return worker.describe(list_unbound=True)
        except UnavailableError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{backend} cannot start: {error}")

    return describe


@pytest.fixture(scope="session")
def needs():
    """A test that needs a missing package is skipped, except in CI."""

    def needs(package):
        if not importlib.util.find_spec(package):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{package} is not installed")

    return needs


@pytest.fixture(scope="session")
def survey(describe):
    """A run on a real backend, without the known faults and their cases. Tests share it."""

    @cache
    def survey(backend, *ops, checks=CHECKS, cases=Request.cases, seed=0):
        describe(backend)
        results = run(Request([backend], ops, checks, cases=cases, seed=seed, shipped_known=False))
        assert results.errors == []
        return results

    return survey


@pytest.fixture
def check_kernels(tmp_path):
    def check_kernels(source, **options):
        path = tmp_path / "kernels.py"
        path.write_text(f"import ctypes, os, sys\nimport numpy as np\n{dedent(source)}")
        results = run(Request([str(path)], **{"cases": 40, "checks": ["forward"], **options}))
        assert results.errors == []
        return results

    return check_kernels


@pytest.fixture(scope="session")
def chosen_trial(describe, library):
    """A supervisor of a backend, and the trial of a chosen case.

    Lists become float32 arrays. For an op with several outputs, `dy` is a tuple.
    """
    supervisors = {}

    def arrays(items):
        return [item if isinstance(item, np.ndarray) else np.array(item, np.float32) for item in items]

    def chosen_trial(backend, op, check, route, *inputs, dy=None, **attrs):
        describe(backend)
        cotangents = dy if isinstance(dy, tuple) else [] if dy is None else [dy]
        case = given_case(library[op], arrays(inputs), attrs, arrays(cotangents))
        return supervisors.setdefault(backend, Supervisor(Request.timeout, Event())), Trial(
            case, check, route
        )

    yield chosen_trial
    for supervisor in supervisors.values():
        supervisor.close()


@pytest.fixture(scope="session")
def try_case(chosen_trial):
    """The outcome of one chosen case on one route of a real backend."""

    def try_case(backend, *arguments, **attrs):
        supervisor, trial = chosen_trial(backend, *arguments, **attrs)
        (record,) = supervisor.replay(Launch(backend), [trial], fresh=False)
        return min(record.outcomes.values(), key=lambda outcome: outcome.verdict != "pass")

    return try_case


@pytest.fixture
def run_reproducer(tmp_path):
    def run_reproducer(reproducer):
        (tmp_path / reproducer.filename).write_text(reproducer.source, encoding="utf-8")
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            reproducer.command,
            shell=True,
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run_reproducer


@pytest.fixture(scope="session")
def reproducer_of(chosen_trial):
    """The reproducer of one chosen case, given as to `try_case`."""

    def reproducer_of(backend, *arguments, summary="", **attrs):
        supervisor, trial = chosen_trial(backend, *arguments, **attrs)
        reproducer = supervisor.worker(Launch(backend)).reproduce(Reproduce(trial, "fault-1", summary))
        assert not isinstance(reproducer, str), reproducer
        return reproducer

    return reproducer_of
