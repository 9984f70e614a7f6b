"""Reproducers run against the pinned libnnacl: each fails just when the adapter's verdict is a failure."""

from functools import partial

import numpy as np
import pytest

RANK_SIX = np.ones((1, 1, 1, 1, 1, 2), np.float32)
EMPTY = np.zeros((0, 1), np.float32)
ONES = partial(np.ones, dtype=np.float32)
IMAGE = np.arange(12, dtype=np.float32).reshape(1, 2, 2, 3)


def case(op, check, route, inputs, verdict, shows, **attrs):
    return pytest.param(op, check, route, inputs, attrs, verdict, shows, id=f"{route}-{verdict}")


@pytest.mark.parametrize(
    ("op", "check", "route", "inputs", "attrs", "verdict", "shows"),
    [
        case("reduce_max", "forward", "ReduceMax", [[[-1, -2], [-3, -4]]], "wrong_value", "e-38", axes=(0,)),
        case("reduce_max", "forward", "ReduceMax", [[[1, 2], [3, 4]]], "pass", "OK", axes=(0,)),
        case("cast", "forward", "Float32ToShort", [[1]], "wrong_value", "expected", dtype="float16"),
        case(
            "softmax", "gradient", "SoftmaxGradFusionOpt", [[[1, 2], [3, 5]]], "pass", "OK", dy=[[1, 0]] * 2
        ),
        case("split", "forward", "DoSplit", [[1, 2, 3]], "pass", "OK", sizes=(1, 2), axis=0),
        case("matmul", "forward", "GemmMatmul/transposed a", [[[1, 2]], [[3], [4]]], "pass", "11."),
        case(
            "maximum",
            "gradient",
            "MaximumByAxes",
            [RANK_SIX, RANK_SIX[..., :1] * 0],
            "crash",
            "Fatal",
            dy=RANK_SIX,
        ),
        case("add", "forward", "CreateKernel(AddFusion)/constant b", [[[1], [2]], [3, 4]], "pass", "OK"),
        case("add", "forward", "CreateKernel(AddFusion)/constant b", [EMPTY, [3, 4]], "crash", "Fatal"),
        case(
            "max_pool2d",
            "forward",
            "CreateKernel(MaxPoolFusion)/3 tasks",
            [IMAGE],
            "pass",
            "OK",
            kernel_shape=(2, 2),
        ),
        case(
            "floor_divide",
            "forward",
            "CreateKernel(FloorDiv)",
            [np.int32([-1]), np.int32([2])],
            "wrong_value",
            "-1",
        ),
        case("arange", "forward", "CreateKernel(RaggedRange)", [1, 4, 1], "pass", "OK"),
        case("lstm", "forward", "Lstm", [ONES((1, 2, 1)), ONES((1, 4, 1)), ONES((1, 4, 1))], "pass", "OK"),
        case("split", "infer", "SplitInferShape", [[1, 2, 3]], "pass", "(2,)", sizes=(1, 2), axis=0),
        case("add", "invalid", "infer: ArithmeticInferShape", [[1, 2], [1, 2, 3]], "pass", "refused"),
        case(
            "permute_dims",
            "invalid",
            "infer: TransposeInferShape",
            [[[1, 2]]],
            "accepted",
            "not refused",
            axes=(0, 0),
        ),
    ],
)
def test_its_exit_status_follows_the_verdict(
    try_case, reproducer_of, run_reproducer, op, check, route, inputs, attrs, verdict, shows
):
    assert try_case("nnacl", op, check, route, *inputs, **attrs).verdict == verdict
    reproducer = reproducer_of("nnacl", op, check, route, *inputs, **attrs)
    assert "opconform" not in reproducer.source
    done = run_reproducer(reproducer)
    assert (done.returncode == 0) == (verdict == "pass"), done.stderr
    assert shows in done.stdout + done.stderr
