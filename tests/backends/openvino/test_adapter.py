import os
import subprocess
import sys

import numpy as np
import pytest

from opconform.backends.openvino.adapter import start
from opconform.backends.openvino.sampling import SELDOM_SHARED
from opconform.backends.protocol import Setup, UnavailableError
from opconform.results.verdicts import GOOD

BACKEND = "openvino"
IMAGE = np.random.default_rng(0).normal(size=(2, 3, 5, 7)).astype(np.float32)


def test_without_the_runtime_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "openvino", None)
    monkeypatch.setenv("OPENVINO_TELEMETRY_OPTOUT", "1")
    with pytest.raises(UnavailableError, match=r'pip install "\.\[openvino\]"'):
        start(Setup())


def test_telemetry_is_off_before_the_runtime_is_imported(reproducer_of, tmp_path):
    # A stand-in that reports the switch and exits, so that a failure here sends nothing either.
    (tmp_path / "openvino.py").write_text(
        "import os\nraise SystemExit(os.environ['OPENVINO_TELEMETRY_OPTOUT'])"
    )
    adapter = "from opconform.backends.openvino.adapter import Setup, start\nstart(Setup())"
    for program in (adapter, reproducer_of(BACKEND, "exp", "forward", "Exp", [1]).source):
        environment = {**os.environ, "OPENVINO_TELEMETRY_OPTOUT": "0"}
        done = subprocess.run(
            [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.stderr == "1\n"


@pytest.mark.parametrize("route", ["Conv", "Conv/static"])
def test_a_convolution_is_computed_in_float32(try_case, route):
    assert try_case(BACKEND, "conv2d", "forward", route, IMAGE, IMAGE[..., :2, :3].copy()).verdict in GOOD


def test_a_kept_model_serves_other_sizes_but_only_its_own_constants(try_case):
    for x, axes in [(IMAGE, (1,)), (IMAGE[:1, :2], (1,)), (IMAGE, (2,))]:
        assert try_case(BACKEND, "reduce_sum", "forward", "ReduceSum", x, axes=axes).verdict in GOOD


def test_an_error_in_a_model_with_open_sizes_is_a_refusal(try_case):
    assert try_case(BACKEND, "add", "invalid", "Add", [1, 2], [1, 2, 3]).verdict in GOOD


def test_the_reproducer_of_an_inference_runs(reproducer_of, run_reproducer):
    done = run_reproducer(reproducer_of(BACKEND, "argmax", "infer", "ArgMax", [[1, 2]], axis=1))
    assert done.returncode == 0, done.stderr


def test_only_routes_that_seldom_share_a_model_are_sampled(describe, library):
    one_in = {route.name: route.one_in for route in describe(BACKEND).routes if route.kind == "forward"}
    assert one_in["Add"] == one_in["ReduceSum"] == 1 < one_in["Conv"] < one_in["Conv/static"]
    assert "QuantizeLinear/static" in one_in
    assert set(SELDOM_SHARED.split()) <= set(library)
