import sys
from itertools import combinations, permutations

import ml_dtypes
import numpy as np
import pytest

from opconform.backends import registry
from opconform.backends.ncnn.adapter import start
from opconform.backends.protocol import Call, Setup, UnavailableError
from opconform.modes.run import run
from opconform.plan import Request
from opconform.results.verdicts import GOOD, Verdict

BACKEND = "ncnn"


def normal(*shape, dtype=np.float32):
    return np.random.default_rng(shape).normal(size=shape).astype(dtype)


@pytest.fixture(scope="module")
def routes(needs, library):
    needs("ncnn")
    return {(route.op, route.name): route for route in registry.start(BACKEND, Setup(), library).routes}


def names(routes, op):
    return [name for each, name in routes if each == op]


def test_without_the_library_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "ncnn", None)
    with pytest.raises(UnavailableError, match=r'pip install "\.\[ncnn\]"'):
        start(Setup())


def test_it_runs_only_when_named():
    assert BACKEND not in registry.default_backends()


def test_a_switch_is_a_route_only_where_the_layer_reads_it(routes):
    assert names(routes, "conv3d") == ["Convolution3D"]
    assert names(routes, "softmax") == ["Softmax", "Softmax/packed", "Softmax/bf16"]
    assert [key for key in routes if key[1].endswith("fp16")] == [("gemm", "InnerProduct/fp16")]
    assert {op for op, name in routes if "winograd" in name} == {"conv2d", "conv_integer"}


@pytest.mark.parametrize("channels", [20, 40])
def test_each_algorithm_of_a_convolution_rounds_in_its_own_way(routes, channels):
    """ncnn falls back to another without a word, as it would from F(6, 3) beyond 32 channels."""
    attrs = {"strides": (1, 1), "pads": (0, 0, 0, 0), "dilations": (1, 1), "groups": 1}
    call = Call((normal(1, channels, 14, 14), normal(channels, channels, 3, 3)), attrs)
    switches = ["packed", "winograd23", "winograd43", "winograd63"]
    results = [routes["conv2d", f"Convolution/{each}"].run(call)[0] for each in switches]
    for first, second in combinations(results, 2):
        assert 0 < np.abs(first - second).max() < 0.01


def test_float16_storage_rounds_the_weights_and_declares_it(routes, try_case):
    a, b = np.ones((1, 1), np.float32), np.full((1, 1), 1.0001, np.float32)
    assert routes["gemm", "InnerProduct/packed"].run(Call((a, b)))[0] == b
    assert routes["gemm", "InnerProduct/fp16"].run(Call((a, b)))[0] == 1
    assert try_case(BACKEND, "gemm", "forward", "InnerProduct/fp16", a, b).verdict in GOOD


def test_bfloat16_storage_is_held_to_sums_in_float32(routes, try_case):
    route = routes["gemm", "Gemm/bf16"]
    assert (route.dtypes, route.accumulator) == (("bfloat16",), "float32")
    a, b = normal(4, 2048, dtype=ml_dtypes.bfloat16), normal(2048, 4, dtype=ml_dtypes.bfloat16)
    assert try_case(BACKEND, "gemm", "forward", "Gemm/bf16", a, b).verdict == Verdict.PASS


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        ((2, 3), (3,), Verdict.PASS),
        ((2, 1, 4), (1, 3, 4), Verdict.PASS),
        ((), (), Verdict.PASS),
        # ncnn would add these down the rows, and along the channels.
        ((2, 2), (2,), Verdict.UNSUPPORTED),
        ((3, 3, 3), (3, 3), Verdict.UNSUPPORTED),
        ((2, 0), (2, 0), Verdict.UNSUPPORTED),
    ],
)
def test_it_gets_the_broadcasts_that_it_shares_with_numpy(try_case, a, b, verdict):
    x, y = (np.asarray(np.random.default_rng(1).normal(size=shape), np.float32) for shape in (a, b))
    assert try_case(BACKEND, "add", "forward", "BinaryOp", x, y).verdict == verdict


def test_a_long_axis_is_a_limit_only_where_it_is_the_batch(try_case):
    x = normal(20_000, 2)
    assert try_case(BACKEND, "prelu", "forward", "PReLU", x, [0.5]).verdict == Verdict.PASS
    assert try_case(BACKEND, "prelu", "forward", "PReLU", x, [0.5, 2]).verdict == Verdict.UNSUPPORTED


def test_every_order_of_four_axes_has_its_type(routes):
    x = normal(2, 3, 4, 5)
    for axes in permutations(range(4)):
        (y,) = routes["permute_dims", "Permute"].run(Call((x,), {"axes": axes}))
        np.testing.assert_array_equal(y, x.transpose(axes), strict=True)


@pytest.mark.parametrize(("value", "status"), [(0, 0), (1, 1)])
def test_a_bfloat16_reproducer_needs_only_ncnn_and_numpy(
    describe, reproducer_of, run_reproducer, value, status
):
    if not describe(BACKEND).identity.pinned:
        pytest.skip("another build may pad rightly")
    x = np.array([5], ml_dtypes.bfloat16)
    reproducer = reproducer_of(
        BACKEND, "pad", "forward", "Padding/bf16", x, pads=(1, 0), constant_value=value
    )
    assert "ml_dtypes" not in reproducer.source
    done = run_reproducer(reproducer)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)


def test_the_shipped_rules_explain_a_run(describe):
    if not describe(BACKEND).identity.pinned:
        pytest.skip("the rules are for the published wheels")
    results = run(Request([BACKEND], ["exp", "pad"], ["forward"], cases=40))
    assert results.errors == []
    assert {(finding.op, bool(finding.known)) for finding in results.findings} == {
        ("exp", True),
        ("pad", True),
    }
