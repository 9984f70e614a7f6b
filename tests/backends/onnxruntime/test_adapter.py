import os
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest

from opconform.backends.onnxruntime.adapter import start
from opconform.backends.protocol import Setup, UnavailableError
from opconform.cases.generator import CaseId
from opconform.checks import Trial, case_of
from opconform.results.verdicts import GOOD
from opconform.workers import Launch

BACKEND = "onnxruntime"
IMAGE = np.random.default_rng(0).normal(size=(2, 3, 5, 7)).astype(np.float32)
HALVES = np.array([[1.5, -3e30]], ml_dtypes.bfloat16)


def test_without_the_runtime_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    with pytest.raises(UnavailableError, match=r'pip install "\.\[onnxruntime\]"'):
        start(Setup())


def test_telemetry_is_off_before_the_runtime_is_imported(reproducer_of, tmp_path):
    # A stand-in that reports the switch and exits, so that a failure here sends nothing either.
    (tmp_path / "onnxruntime.py").write_text(
        "import os\nraise SystemExit(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    adapter = "from opconform.backends.onnxruntime.adapter import Setup, start\nstart(Setup())"
    for program in (adapter, reproducer_of(BACKEND, "exp", "forward", "Exp", [1]).source):
        environment = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
        done = subprocess.run(
            [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.stderr == "1\n"


def test_unbound_ops_are_those_without_a_route(describe):
    unbound = set(describe(BACKEND).unbound)
    assert "DFT" in unbound
    assert not {"Add", "MemcpyToHost"} & unbound


def test_dtypes_are_those_of_the_kernels(describe):
    dtypes = {route.op: set(route.dtypes) for route in describe(BACKEND).routes}
    assert dtypes["logical_and"] == {"bool"}
    assert {"bfloat16", "uint64", "bool"} <= dtypes["concat"]
    # It would run, but only through casts that the runtime inserts.
    assert "float16" not in dtypes["tan"]


def test_every_route_answers_a_generated_case_correctly(describe, chosen_trial, library):
    supervisor, _ = chosen_trial(BACKEND, "exp", "forward", "Exp", [1])

    def is_right(route, index):
        dtype = next(
            each
            for each in ("float32", "bool", "int32", *route.dtypes)
            if each in set(route.dtypes) & set(library[route.op].dtypes)
        )
        case = case_of(library, CaseId(0, route.op, route.kind, dtype, index))
        (record,) = supervisor.replay(Launch(BACKEND), [Trial(case, route.kind, route.name)], fresh=False)
        return not case.empty and any(outcome.verdict in GOOD for outcome in record.outcomes.values())

    never = {
        route.name for route in describe(BACKEND).routes if not any(is_right(route, i) for i in range(20))
    }
    # The runtime refuses every model of these routes.
    assert {name.removesuffix("/3 threads") for name in never} <= {"GlobalLpPool", "RoiAlign", "Swish"}


@pytest.mark.parametrize("route", ["Conv", "Conv/static"])
def test_a_kept_session_serves_only_its_own_attributes(try_case, route):
    for x, strides in [(IMAGE, (1, 2)), (IMAGE, (2, 1)), (IMAGE[:1, :, 1:], (1, 2))]:
        attrs = {"strides": strides, "pads": (0, 1, 2, 3)}
        assert try_case(BACKEND, "conv2d", "forward", route, x, IMAGE[..., :2, :3], **attrs).verdict in GOOD


@pytest.mark.parametrize(
    ("op", "check", "route", "inputs", "attrs", "failure"),
    [
        ("concat", "forward", "Concat", [HALVES, HALVES], {"axis": 0}, None),
        ("stack", "forward", "ConcatFromSequence", [[1, 2], [3, 4]], {"axis": 1}, None),
        ("resize_bilinear", "forward", "Resize", [IMAGE], {"sizes": (2, 3)}, None),
        ("full", "forward", "ConstantOfShape", [7], {"shape": (2, 1)}, None),
        ("matmul", "forward", "MatMul/static", [[[1, 2]], [[3], [4]]], {}, None),
        ("reduce_sum", "infer", "ReduceSum", [[1, 2]], {"axes": (0,)}, None),
        ("add", "invalid", "Add", [[1, 2], [1, 2, 3]], {}, None),
        ("reduce_sum", "invalid", "ReduceSum", [[1, 2]], {"axes": (0, 0)}, "was not refused"),
        ("sigmoid", "forward", "Sigmoid", [[-30]], {}, "y is wrong"),
    ],
)
def test_a_reproducer_fails_just_when_its_route_does(
    describe, try_case, reproducer_of, run_reproducer, op, check, route, inputs, attrs, failure
):
    if failure and describe(BACKEND).identity.version != "1.32.0":
        pytest.skip("the fault is one of version 1.32.0")
    done = run_reproducer(reproducer_of(BACKEND, op, check, route, *inputs, **attrs))
    assert (done.returncode != 0) == bool(failure), done.stderr
    assert (failure or "") in done.stderr
    assert (try_case(BACKEND, op, check, route, *inputs, **attrs).verdict in GOOD) != bool(failure)
