"""The examples of docs/faults/onnxruntime.md."""

import platform

import numpy as np
import pytest

import opconform

NAN, ODD = np.nan, np.int64([2**53 + 1])
ALL = {"axes": (0,)}
SCALAR = np.array(1, np.float32)


@pytest.fixture(autouse=True)
def pinned_release(describe):
    if platform.machine() != "x86_64" or not describe("onnxruntime").identity.pinned:
        pytest.skip("the faults are those of version 1.32.0 on x86-64")


@pytest.mark.parametrize(
    ("op", "route", "inputs", "attrs", "verdict"),
    [
        ("divide", "Div", [np.int32([-(2**31)]), np.int32([-1])], {}, "crash"),
        ("reduce_logsumexp", "ReduceLogSumExp", [[1000]], ALL, "wrong_value"),
        ("reduce_logsumexp", "ReduceLogSumExp/opset18", [[1000]], ALL, "pass"),
        ("reduce_sum", "ReduceSum", [ODD], ALL, "wrong_value"),
        ("pow", "Pow", [ODD, np.int64([1])], {}, "wrong_value"),
        ("hard_shrink", "Shrink", [np.float64([1.1])], {"lambd": 0.5}, "wrong_value"),
        ("sigmoid", "Sigmoid", [[-30]], {}, "wrong_value"),
        ("squeeze", "Squeeze", [[[1]]], {"axis": ()}, "wrong_shape"),
        ("silu", "Swish", [[1]], {}, "rejected"),
        ("matmul", "MatMul", [np.zeros((1, 0), np.uint32), np.zeros((0, 1), np.uint32)], {}, "rejected"),
        ("reduce_any", "ReduceMax", [np.zeros(0, bool)], ALL, "rejected"),
        ("flip", "Slice", [SCALAR], {"axis": ()}, "rejected"),
        ("pad", "Pad", [SCALAR], {"pads": ()}, "rejected"),
        ("divide", "Div", [np.int32([]), np.int32([0])], {}, "rejected"),
        (
            "softmax_cross_entropy",
            "SoftmaxCrossEntropyLoss",
            [np.zeros((0, 2), np.float32), np.int64([])],
            {"reduction": "sum"},
            "rejected",
        ),
        ("reduce_max", "ReduceMax", [[0, NAN, 1]], ALL, "special"),
        ("max_pool2d", "MaxPool", [[[[[NAN, 1]]]]], {"kernel_shape": (1, 2), "strides": (1, 1)}, "special"),
        ("sign", "Sign", [np.float16([NAN])], {}, "special"),
        ("log_softmax", "LogSoftmax", [np.float64([1, NAN])], {}, "special"),
        (
            "nll_loss",
            "NegativeLogLikelihoodLoss",
            [np.zeros((3, 2), np.float32), np.int64([0, 1])],
            {},
            "accepted",
        ),
    ],
)
def test_fault(try_case, op, route, inputs, attrs, verdict):
    check = "invalid" if verdict == "accepted" else "forward"
    assert try_case("onnxruntime", op, check, route, *inputs, **attrs).verdict == verdict


def test_what_onnx_leaves_open_is_intended():
    findings = opconform.run(backends=["onnxruntime"], ops=["sign"], checks=["forward"]).findings
    assert [(finding.known, finding.severity) for finding in findings] == [(True, "intended")]
