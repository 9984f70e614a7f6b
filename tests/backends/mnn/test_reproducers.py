import subprocess
import sys

import numpy as np
import pytest

from opconform.backends.mnn import builds
from opconform.results.verdicts import FAILURES

IMAGE = np.arange(24, dtype=np.float32).reshape(1, 2, 3, 4)
POOLED = {"kernel_shape": (2, 3), "strides": (1, 1)}
LEVELS = np.array([-3, 0, 5], np.int8)
# A scale and a zero point.
HALVES = (np.array(0.5, np.float32), np.array(1, np.int8))
BROADCAST = {"dy": np.ones((2, 2, 3), np.float32), "shape": (2, 2, 3)}


@pytest.mark.parametrize(
    ("op", "check", "route", "inputs", "attrs", "failure"),
    [
        ("softmax", "forward", "lowered/NCHW", [[[88] * 17, [89] * 17]], {"axis": 0}, None),
        ("softmax", "forward", "expr.softmax/NCHW", [[[88] * 17, [89] * 17]], {"axis": 0}, "y is wrong"),
        ("matmul", "forward", "expr.matmul/NCHW", [[1, 2], [1, 2]], {}, "Fatal Python error"),
        ("max_pool2d", "forward", "expr.max_pool/NHWC", [IMAGE], POOLED, None),
        ("conv2d", "forward", "nn.conv/NC4HW4", [IMAGE, IMAGE], {}, None),
        ("logical_xor", "forward", "model.BinaryOp/NC4HW4", [IMAGE > 3, IMAGE > 9], {}, None),
        ("top_k", "forward", "model.TopKV2/NCHW", [[1, 3, 2]], {"k": 2}, None),
        ("attention", "forward", "model.Attention/NCHW", [IMAGE / 16] * 3, {"causal": False}, None),
        ("rotary_embedding", "forward", "model.RoPE/NCHW", [[[[[1, 2]]]], [[[0]]], [[[1]]]], {}, None),
        (
            "qlinear_add",
            "forward",
            "model.BinaryOp/NCHW",
            [LEVELS, *HALVES, LEVELS, *HALVES, *HALVES],
            {},
            None,
        ),
        ("split", "infer", "expr.split/NCHW", [[1, 2, 3]], {"sizes": (1, 2), "axis": 0}, None),
        ("argmax", "infer", "expr.argmax/NCHW", [IMAGE], {"axis": 1}, None),
        (
            "avg_pool2d",
            "gradient",
            "expr.avg_pool/NC4HW4",
            [IMAGE],
            {**POOLED, "dy": IMAGE[..., :2, :2]},
            None,
        ),
        ("broadcast_to", "gradient", "expr.broadcast_to/NCHW", [[[1], [2]]], BROADCAST, "FAIL"),
        ("add", "invalid", "expr.add/NCHW", [[1, 2], [1, 2, 3]], {}, None),
        ("argmax", "invalid", "expr.argmax/NCHW", [[[1, 2], [3, 4]]], {"axis": 2}, "not refused"),
    ],
)
def test_a_reproducer_fails_just_when_its_route_does(
    try_case, reproducer_of, run_reproducer, op, check, route, inputs, attrs, failure
):
    reproducer = reproducer_of("mnn", op, check, route, *inputs, **attrs)
    done = run_reproducer(reproducer)
    assert "opconform" not in reproducer.source
    assert (done.returncode != 0) == bool(failure), done.stderr
    assert (failure or "") in done.stderr
    assert (try_case("mnn", op, check, route, *inputs, **attrs).verdict in FAILURES) == bool(failure)


def test_writing_a_reproducer_leaves_the_routes_working(try_case, reproducer_of):
    case = ("mnn", "add", "forward", "expr.add/NCHW", [1], [2])
    assert "F.add(v1, v2)" in reproducer_of(*case).source
    assert try_case(*case).verdict == "pass"


@pytest.mark.skipif(sys.platform != "linux", reason="only the Linux wheels are pinned")
def test_the_published_wheel_is_pinned(describe):
    identity = describe("mnn").identity
    assert identity.pinned
    assert identity.details["sha256"] in builds.PUBLISHED.values()


@pytest.mark.skipif(sys.platform != "linux", reason="only the Linux wheels are pinned")
def test_another_build_of_the_same_version_is_not_pinned(describe, tmp_path):
    describe("mnn")
    program = """
import importlib.util, pathlib, sys
module = pathlib.Path(importlib.util.find_spec("_mnncengine").origin)
pathlib.Path(module.name).write_bytes(module.read_bytes() + bytes(1))
pathlib.Path("mnn.libs").symlink_to(module.parent / "mnn.libs")
importlib.invalidate_caches()
from opconform.backends.mnn.adapter import Setup, start
backend = start(Setup())
print(backend.version, backend.pinned, file=sys.stderr)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == "3.6.1 False\n"
