"""The examples of docs/faults/onnxruntime.md for pools and col2im."""

import numpy as np
import pytest

from tests.backends.onnxruntime.test_faults import pinned_release  # noqa: F401

DILATED = {"image_shape": (6,), "block_shape": (2,), "strides": (1,), "pads": (0, 0), "dilations": (5,)}


@pytest.mark.parametrize(
    ("op", "route", "x", "attrs", "verdict"),
    [
        ("col2im", "Col2Im", np.eye(6)[5].reshape(1, 6, 1), DILATED, "wrong_value"),
        ("max_pool2d", "MaxPool", [[[[0]]]], {"kernel_shape": (1, 2), "strides": (1, 2)}, "wrong_shape"),
        ("avg_pool2d", "AveragePool/static", np.zeros((1, 80, 1, 1)), {"kernel_shape": (2, 2)}, "crash"),
        ("max_pool1d", "MaxPool", [[[-np.inf]]], {"kernel_shape": (3,), "pads": (1, 1)}, "special"),
        ("global_lp_pool", "GlobalLpPool", [[[3, 4]]], {}, "rejected"),
        ("global_lp_pool", "GlobalLpPool/opset21", [[[3, 4]]], {}, "pass"),
    ],
)
def test_each_example_shows(try_case, op, route, x, attrs, verdict):
    assert try_case("onnxruntime", op, "forward", route, np.float32(x), **attrs).verdict == verdict
