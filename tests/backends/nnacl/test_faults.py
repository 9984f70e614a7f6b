"""Real faults of the pinned libnnacl: generated cases find them, and the documented inputs show them."""

import platform

import numpy as np
import pytest

from opconform.results.verdicts import GOOD

x86_only = pytest.mark.skipif(platform.machine() != "x86_64", reason="the fault is in the x86 SIMD code")
NAN = float("nan")


@pytest.mark.parametrize(
    ("op", "check", "route", "verdict"),
    [
        ("maximum", "gradient", "MaximumByAxes", "wrong_value"),
        ("maximum", "gradient", "MaximumByAxes", "crash"),
        ("reduce_max", "forward", "ReduceMax", "wrong_value"),
        pytest.param("round", "forward", "ElementRound", "wrong_value", marks=x86_only),
        pytest.param("relu6", "forward", "Fp32Relu6", "special", marks=x86_only),
    ],
)
def test_generated_cases_find_it(survey, op, check, route, verdict):
    findings = survey("nnacl", op, checks=(check,)).findings
    assert any(route in each.routes and verdict in each.verdicts and not each.unstable for each in findings)


@pytest.mark.parametrize(("op", "checks"), [("softmax", ("forward", "gradient")), ("add", ("forward",))])
def test_no_false_alarm_on_ordinary_input(survey, op, checks):
    results = survey("nnacl", op, checks=checks)
    for cell in results.cells:
        assert cell.counts["pass"] > 100
    assert {finding.severity for finding in results.findings} <= {"edge"}


def test_maximum_reads_dy_at_the_wrong_place(try_case):
    outcome = try_case(
        "nnacl", "maximum", "gradient", "MaximumByAxes", [[0], [0]], [[1, 1], [1, 1]], dy=[[1, 2], [3, 4]]
    )
    assert (outcome.verdict, outcome.part) == ("wrong_value", "db")
    assert outcome.evidence[0][-1].values == [1, 2, 2, 3]


def test_maximum_overruns_at_rank_six_and_the_next_case_still_runs(try_case):
    a, b = np.ones((1, 1, 1, 1, 1, 2), np.float32), np.zeros((1,) * 6, np.float32)
    assert try_case("nnacl", "maximum", "gradient", "MaximumByAxes", a, b, dy=a).verdict == "crash"
    assert try_case("nnacl", "maximum", "gradient", "MaximumByAxes", a[0], b[0], dy=a[0]).verdict == "pass"


@x86_only
@pytest.mark.parametrize(
    ("route", "batch", "hidden", "is_right"),
    [("Lstm/one sequence", 1, 9, False), ("Lstm/one sequence", 1, 40, True), ("Lstm", 2, 9, True)],
)
def test_the_lstm_of_one_sequence_needs_a_multiple_of_eight_units(try_case, route, batch, hidden, is_right):
    random, shapes = np.random.default_rng(0), [(3, batch, 2), (2, 4 * hidden, 2), (2, 4 * hidden, hidden)]
    inputs = [random.uniform(-0.3, 0.3, shape).astype(np.float32) for shape in shapes]
    outcome = try_case("nnacl", "lstm", "forward", route, *inputs, direction="bidirectional")
    assert outcome.verdict in (GOOD if is_right else {"wrong_value"})


@pytest.mark.parametrize(
    ("op", "check", "route", "inputs", "attrs", "verdict"),
    [
        ("pad", "infer", "PadInferShape", [np.array(1, np.float32)], {"pads": ()}, "pass"),
        (
            "nll_loss",
            "forward",
            "CreateKernel(NLLLoss)",
            [np.zeros((0, 1), np.float32), np.int64([])],
            {"reduction": "sum"},
            "pass",
        ),
        ("softmax", "forward", "SoftmaxLastAxis", [[[0, 1], [-np.inf, -np.inf]]], {}, "skipped"),
        (
            "strided_slice",
            "infer",
            "StridedSliceInferShape",
            [[1, 2]],
            {"starts": (-3,), "ends": (-3,), "steps": (-1,)},
            "unsupported",
        ),
    ],
)
def test_what_is_no_fault(try_case, op, check, route, inputs, attrs, verdict):
    assert try_case("nnacl", op, check, route, *inputs, **attrs).verdict == verdict


def fault(op, route, inputs, got, verdict="wrong_value", marks=(), **attrs):
    return pytest.param(op, route, inputs, attrs, verdict, got, id=f"{op}-{route}", marks=marks)


def ints(*values):
    return np.array(values, np.int32)


@pytest.mark.parametrize(
    ("op", "route", "inputs", "attrs", "verdict", "got"),
    [
        fault("reduce_max", "ReduceMax", [[[-1, -2], [-3, -4]]], [1.1754944e-38] * 2, axes=(0,)),
        fault("round", "ElementRound", [[2.5] * 5], [2, 2, 2, 2, 3], marks=x86_only),
        fault("relu6", "Fp32Relu6", [[NAN] * 5], [0, 0, 0, 0, NAN], "special", marks=x86_only),
        fault("pow", "Power", [[2] * 4, [1, -1, 1, 1]], [2] * 4),
        fault("softplus", "Softplus", [[-17] * 5], [0, 0, 0, 0, 4.14e-8], marks=x86_only),
        fault("mish", "ElementMish", [[45]], [NAN]),
        fault("floor_divide", "ElementFloorDivInt", [ints(-1), ints(2)], [0]),
        fault("binary_cross_entropy", "BinaryCrossEntropy", [[0.5], [1]], [1.3862944], reduction="sum"),
        fault("cast", "Float32ToShort", [[1]], [-32768], dtype="float16"),
        fault("gemm", "GemmMatmul", [[[1]], [[1]]], [1], alpha=3.0),
        fault("cdist", "CdistInfNormalOpt", [[[NAN, 0]], [[0, 0]]], [0], "special", p=np.inf),
        fault("max_pool3d", "MaxPooling3D_NDHWC", [[[[[[NAN, 0]]]]]], [0], "special", kernel_shape=(1, 1, 2)),
    ],
)
def test_a_documented_input_shows_it(try_case, op, route, inputs, attrs, verdict, got):
    outcome = try_case("nnacl", op, "forward", route, *inputs, **attrs)
    assert outcome.verdict == verdict
    np.testing.assert_allclose(np.array(outcome.evidence[0][0].values, float), got, rtol=1e-3)
