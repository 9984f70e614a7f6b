import platform
from collections import defaultdict
from contextlib import closing
from threading import Event

import numpy as np
import pytest

from opconform.backends.description import needs_of
from opconform.cases.library import open_library
from opconform.checks import drawn
from opconform.plan import Batch, Plan, Request
from opconform.results.model import Place
from opconform.results.verdicts import GOOD
from opconform.spec.combinations import is_offered
from opconform.workers import CircuitBreaker, Launch, Supervisor

KINDS = ("forward", "gradient", "infer")
# The converter gives a 1-D convolution's result a fourth axis whenever it is the model's output.
NEVER_RIGHT = [("conv1d", "forward", "converter"), ("conv1d_transpose", "forward", "converter")]

LIBRARY = open_library()


def never_right(supervisor, op, kind, aim, routes):
    """Run the op's generated cases only until each route has answered a non-empty one correctly."""
    waiting = {route.name for route in routes}
    offered = ([each for each in LIBRARY[op].dtypes if is_offered(each, route.dtypes)] for route in routes)
    dtypes = tuple(sorted({each[0] for each in offered}))

    # The first series of some ops has no case that is large enough for several threads.
    unreached = {route.name for route in routes if route.least_elements}

    def take(records, history):
        for record in records:
            unreached.discard(record.trial.route)
            if record.outcome(None).verdict in GOOD and not drawn(LIBRARY, record.trial.case).empty:
                waiting.discard(record.trial.route)

    for index in range(Request.cases):
        batch = Batch(Place("mnn", op, kind), 0, kind, dtypes, range(index, index + 1), aim=aim)
        supervisor.run_batch(Launch("mnn"), batch, CircuitBreaker(lambda case: frozenset()), take)
        if not waiting:
            break
    return [(op, kind, name) for name in sorted(waiting - unreached)]


@pytest.mark.slow
def test_every_route_answers_a_generated_case_correctly(describe):
    by_cell = defaultdict(list)
    for route in describe("mnn").routes:
        by_cell[route.op, route.kind, needs_of(LIBRARY[route.op], route)].append(route)
    with closing(Supervisor(Request.timeout, Event())) as supervisor:
        never = [
            each
            for (op, kind, aim), routes in by_cell.items()
            for each in never_right(supervisor, op, kind, aim, routes)
        ]
    assert sorted(never) == NEVER_RIGHT


@pytest.mark.parametrize(("kind", "ops"), [("forward", 95), ("gradient", 45), ("infer", 80)])
def test_reach(describe, kind, ops):
    assert len({route.op for route in describe("mnn").routes if route.kind == kind}) >= ops


def test_route_names_are_unique(describe):
    names = [(route.op, route.kind, route.name) for route in describe("mnn").routes]
    assert len(names) == len(set(names))


def test_an_op_that_is_not_listed_is_not_bound_and_a_missing_gradient_says_why(describe, library):
    plan = Plan(Request(checks=KINDS), library, ["isnan", "elu"], {"mnn": describe("mnn")})
    reasons = {place[1:]: why for place in plan.places if (why := plan.why_unsupported(place))}
    assert reasons.pop(("elu", "gradient")).startswith("MNN's autodiff has no rule")
    assert reasons == {("isnan", "forward"): "not bound", ("isnan", "infer"): "not bound"}


def test_unbound_ops_are_those_without_a_route(describe):
    unbound = describe("mnn").unbound
    assert "expr.svd" in unbound
    assert not {"expr.add", "expr.const"} & set(unbound)


@pytest.mark.parametrize("axis", [0, 1, 2, -1, -3])
def test_lowered_softmax_is_right_on_every_axis(try_case, axis):
    x = np.random.default_rng(0).normal(88, 1, (2, 3, 9)).astype(np.float32)
    assert try_case("mnn", "softmax", "forward", "lowered/NCHW", x, axis=axis).verdict in GOOD


@pytest.mark.parametrize("route", ["expr.conv2d/NC4HW4", "nn.conv/NC4HW4"])
def test_convolution_keeps_height_and_width_apart(try_case, route):
    random = np.random.default_rng(0)
    x, w = (random.normal(size=shape).astype(np.float32) for shape in [(2, 3, 9, 11), (5, 3, 2, 3)])
    attrs = {"strides": (1, 2), "pads": (0, 1, 2, 3), "dilations": (2, 1)}
    assert try_case("mnn", "conv2d", "forward", route, x, w, **attrs).verdict in GOOD


def test_a_refusal_passes_on_invalid_input(try_case):
    assert try_case("mnn", "add", "invalid", "expr.add/NCHW", [1, 2], [1, 2, 3]).verdict == "pass"


def test_a_limit_gives_its_reason(survey):
    (cell,) = survey("mnn", "reduce_sum", checks=("infer",)).cells
    assert list(cell.reasons) == ["an empty list of axes means all of them"]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the fault is known for the x86 kernels")
def test_a_quantised_model_reaches_the_int8_kernel(try_case):
    """The float kernel, which MNN falls back to in silence, would give 21."""
    x, w = np.ones((1, 2, 1, 1), np.int8), np.full((2, 1, 1, 1), 2, np.int8)
    zero, five = np.array(0, np.int8), np.array(5, np.int8)
    inputs = (x, 8, zero, w, 1, zero, 1, five)
    outcome = try_case("mnn", "qlinear_conv", "forward", "model.Convolution/NCHW", *inputs, groups=2)
    assert outcome.evidence[0][0].values == [16, 16]
