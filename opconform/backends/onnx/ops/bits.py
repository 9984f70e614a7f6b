"""Ops on the bits of a number, on its class, and plain copies."""

from onnx.helper import np_dtype_to_tensor_dtype

from opconform.backends.onnx.binding import OnnxBinding, fixed, int64
from opconform.spec.dtypes import NUMPY_DTYPES

BINDINGS = (
    OnnxBinding("bitwise_not", "BitwiseNot"),
    OnnxBinding("bitwise_left_shift", "BitShift", attrs=fixed(direction="LEFT"), options=("any_count",)),
    OnnxBinding("bitwise_right_shift", "BitShift", attrs=fixed(direction="RIGHT"), options=("any_count",)),
    OnnxBinding(
        "bitcast",
        "BitCast",
        attrs=lambda dtype: {"to": np_dtype_to_tensor_dtype(NUMPY_DTYPES[dtype])},
        variable="T1",
    ),
    OnnxBinding("isposinf", "IsInf", attrs=fixed(detect_negative=0), variable="T1"),
    OnnxBinding("isneginf", "IsInf", attrs=fixed(detect_positive=0), variable="T1"),
    OnnxBinding("identity", "Identity", variable="V"),
    OnnxBinding("unsqueeze", "Unsqueeze", inputs=lambda x, axes: [x, int64(axes)]),
)
