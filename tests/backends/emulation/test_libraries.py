"""The aarch64 builds of the real libraries."""

from contextlib import closing
from threading import Event

import numpy as np
import pytest

from opconform.cases.given import given_case
from opconform.checks import Trial
from opconform.modes.run import run
from opconform.plan import Request
from opconform.triage.verifying import Showing, verify
from opconform.workers import Launch, Reproduce, Supervisor


@pytest.fixture(scope="module")
def supervisor():
    with closing(Supervisor(Request.timeout, Event())) as made:
        yield made


@pytest.fixture
def outcome(on_arm, supervisor, library):
    def outcome(op, route, dtype, *inputs):
        trial = Trial(given_case(library[op], [np.array(x, dtype) for x in inputs], {}), "forward", route)
        return trial, supervisor.replay_one(Launch("mnn", on_arm), trial, forked=False).outcome(None)

    return outcome


def test_the_arm_builds_are_the_pinned_ones_and_pass(on_arm):
    results = run(Request(["mnn", "nnacl"], ["floor"], ["forward"], cases=20, setup=on_arm))
    assert [backend.pinned for backend in results.backends] == [True, True]
    assert (results.errors, results.findings) == ([], [])
    assert all(cell.counts["pass"] for cell in results.cells)


def test_mnns_less_has_no_sse_fault_on_neon(outcome):
    assert outcome("less", "expr.less/NCHW", "float32", [-1], [-2])[1].verdict == "pass"


def test_mnns_float16_route_has_other_kernels_and_its_reproducer_reaches_them(on_arm, supervisor, outcome):
    """Only the float16 kernel of exp saturates."""
    trial, got = outcome("exp", "expr.exp/NCHW/fp16", "float16", [20])
    assert "is 65500.0, expected inf" in got.message
    assert outcome("exp", "expr.exp/NCHW", "float32", [20])[1].verdict in ("pass", "approximate")
    reproducer = supervisor.worker(Launch("mnn", on_arm)).reproduce(Reproduce(trial, "fault"))
    assert verify(reproducer).showing is Showing.FAULT


def test_mnn_has_float16_routes_only_where_the_cpu_has_float16(on_arm, supervisor, describe):
    def with_float16(info):
        return {route.op for route in info.routes if "float16" in route.dtypes}

    assert with_float16(describe("mnn")) == set()
    assert {"conv2d", "matmul", "softmax"} <= with_float16(
        supervisor.worker(Launch("mnn", on_arm)).describe()
    )
