from contextlib import closing
from fnmatch import fnmatchcase
from threading import Event

import numpy as np
import pytest

from opconform.backends.nd4j.table import ROUTES
from opconform.cases.generator import CaseId, valid_case
from opconform.checks import Trial, why_unsupported
from opconform.plan import Request
from opconform.results.verdicts import GOOD
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.workers import Launch, Supervisor

TRIES = 12

# The routes that get no ordinary case right, by op and kind. Each has a shipped rule.
NEVER_RIGHT = {
    ("gelu_tanh", "forward"): "*",
    ("gelu_tanh", "gradient"): "*",
    ("mish", "gradient"): "*",
    ("fmod", "gradient"): "*",
    ("remainder", "gradient"): "*",
    ("cumulative_prod", "gradient"): "*",
    ("log_softmax", "gradient"): "SameDiff.*",
    ("batch_norm", "gradient"): "SameDiff.*",
    ("space_to_depth", "forward"): "*/[fv]*",
    ("depth_to_space", "forward"): "*/[fv]*",
    ("expand_dims", "forward"): "*/[vp]*",
    ("one_hot", "forward"): "*/view",
    ("nonzero", "forward"): "*/view",
    ("resize_bicubic", "forward"): "*/[fvp]*",
    ("cdist", "forward"): "*/f",
    ("trace", "forward"): "*/view",
    ("nms", "forward"): "*_v3/prefilled",
    ("bitcast", "forward"): "*/[vp]*",
    ("tensordot", "gradient"): "SameDiff.*",
    ("gru", "gradient"): "*",
    ("repeat", "forward"): "SameDiff.*",
    ("repeat", "gradient"): "SameDiff.*",
}


def tame_cases(library, route):
    """Generated cases that the route takes, without the kinds of input that kill the JVM."""
    spec = library[route.op]
    dtype = spec.main_dtype if spec.main_dtype in route.dtypes else route.dtypes[0]
    library = library.without(route.op, tuple(each for each in spec.options if each not in route.options))
    for index in range(Request.cases):
        case = valid_case(library, CaseId(0, route.op, route.kind, dtype, index), plain=True)
        is_backward = any(step < 0 for step in case.attrs.get("steps", ()))
        is_risky = (route.op == "sort" and case.attrs["axis"] < 0) or is_backward
        if not (is_risky or why_unsupported(spec, route, case)):
            yield case


def is_ever_right(supervisor, library, route):
    # Each try of this one costs a new JVM.
    tries = 1 if (route.name, route.kind) == ("SameDiff.Repeat", "forward") else TRIES
    for _, case in zip(range(tries), tame_cases(library, route), strict=False):
        (record,) = supervisor.replay(Launch("nd4j"), [Trial(case, route.kind, route.name)], fresh=False)
        if any(outcome.verdict in GOOD for outcome in record.outcomes.values()):
            return True
    return False


@pytest.mark.slow
def test_every_route_answers_a_generated_case_correctly_or_is_a_known_fault(describe, library):
    describe("nd4j")
    with closing(Supervisor(Request.timeout, Event())) as supervisor:
        never = [route for route in ROUTES if not is_ever_right(supervisor, library, route)]
    known = [r for r in ROUTES if fnmatchcase(r.name, NEVER_RIGHT.get((r.op, r.kind), ""))]
    assert [(r.op, r.kind, r.name) for r in never] == [(r.op, r.kind, r.name) for r in known]


@pytest.mark.parametrize(("kind", "ops"), [("forward", 130), ("gradient", 90), ("infer", 120)])
def test_reach(library, kind, ops):
    reached = {route.op for route in ROUTES if route.kind == kind}
    assert len({op for op in reached if kind != "gradient" or library[op].differentiable}) >= ops


def test_no_two_routes_share_a_name():
    assert len({(route.op, route.kind, route.name) for route in ROUTES}) == len(ROUTES)


@pytest.mark.parametrize("layout", ["", "/f", "/view", "/prefilled"])
def test_every_dtype_survives_every_layout(try_case, library, layout):
    verdicts = {
        try_case(
            "nd4j", "flip", "forward", f"reverse{layout}", x.astype(NUMPY_DTYPES[dtype]), axis=axis
        ).verdict
        for dtype in library["flip"].dtypes
        for x, axis in [(np.arange(24).reshape(2, 3, 4) % 7, (1,)), (np.array(1), ())]
    }
    assert verdicts == {"pass"}


@pytest.mark.parametrize(("op", "route"), [("conv2d", "conv2d"), ("conv2d_transpose", "SameDiff.DeConv2D")])
def test_convolution_keeps_every_axis_of_the_weights_apart(try_case, op, route):
    weights = (5, 4, 2, 3) if op == "conv2d" else (4, 5, 2, 3)
    x, w = (np.random.default_rng(0).random(shape, np.float32) for shape in [(2, 4, 9, 11), weights])
    outcome = try_case(
        "nd4j", op, "forward", route, x, w, strides=(1, 2), pads=(0, 1, 0, 1), dilations=(2, 1)
    )
    assert outcome.verdict == "pass"
