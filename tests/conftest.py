import os
from functools import cache
from threading import Event

import numpy as np
import pytest

from opconform.backends import registry
from opconform.backends.protocol import Setup, UnavailableError
from opconform.cases.given import given_case
from opconform.cases.library import open_library
from opconform.results.verdicts import CHECKS
from opconform.runner.lane import Lane
from opconform.runner.messages import INVALID_DTYPES, Launch, Trial
from opconform.runner.process import Worker
from opconform.runner.run import Request, run


@pytest.fixture(scope="session")
def library():
    return open_library()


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
def survey(describe):
    """The results of a run on a real backend, shared by the tests that ask for the same one."""

    @cache
    def survey(backend, *ops, checks=CHECKS, cases=Request.cases, seed=0):
        describe(backend)
        results = run(Request([backend], ops, checks, cases=cases, seed=seed))
        assert results.errors == []
        return results

    return survey


@pytest.fixture(scope="session")
def try_case(describe, library):
    """The outcome of one chosen case on one route of a real backend. Lists become float32 arrays."""
    lanes = {}

    def arrays(items):
        return [item if isinstance(item, np.ndarray) else np.array(item, np.float32) for item in items]

    def try_case(backend, op, check, route, *inputs, dy=None, **attrs):
        describe(backend)
        case = given_case(library[op], arrays(inputs), attrs, arrays([] if dy is None else [dy]))
        if case.broken and case.broken not in library[op].requires:
            check = INVALID_DTYPES
        lane = lanes.setdefault(backend, Lane(Request.timeout, Event()))
        (record,) = lane.replay(Launch(backend), [Trial(case, check, route)], fresh=False)
        return min(record.outcomes.values(), key=lambda outcome: outcome.verdict != "pass")

    yield try_case
    for lane in lanes.values():
        lane.close()
