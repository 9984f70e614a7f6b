"""Quantisation, and the ops on quantised tensors. Some are ONNX Runtime's own."""

from functools import partial
from typing import Any

from opconform.backends.onnx.binding import OnnxBinding, fixed
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import Array

_WINDOW = "strides pads dilations group=groups"
# The runtime has no kernel for their version 28, which adds only dtypes.
_QDQ_OPSET = 25
# The runtime's own ops do not document their rounding, so each is held to the variant that fits it.
_rounding_as_onnx = partial(
    OnnxBinding, conventions={"rounding": "half_even", "zero_point_added": "after_rounding"}
)
_DEFAULT_AXIS = Limit(
    "a vector of scales lies along axis 1 if no axis is given",
    lambda call: call.broken == "scales_match" and "axis" not in call.attrs,
)


def _nbits_inputs(
    *inputs: Array, zero_points: Array | None = None, bias: Array | None = None, **_: Any
) -> list[Array | None]:
    # The fifth input is a deprecated order of the blocks. The model must state the bias's length, and
    # that of a view is not left open.
    return [*inputs, zero_points, None, None if bias is None else bias.view()]


def _nbits_sizes(a: Array, b: Array, *_: Array) -> dict[str, int]:
    return {"K": (1, *a.shape)[-1], "N": (*b.shape, 1)[0]}


BINDINGS = (
    _rounding_as_onnx(
        "quantize_linear",
        "QuantizeLinear",
        "axis block_size saturate",
        variables=("T1", "T3"),
        opset=_QDQ_OPSET,
        limits=(_DEFAULT_AXIS,),
    ),
    OnnxBinding(
        "dequantize_linear",
        "DequantizeLinear",
        "axis block_size",
        variables=("T1", "T2"),
        opset=_QDQ_OPSET,
        limits=(_DEFAULT_AXIS,),
    ),
    _rounding_as_onnx(
        "dynamic_quantize_linear", "DynamicQuantizeLinear", outputs=lambda: 3, variables=("T1",)
    ),
    OnnxBinding(
        "matmul_integer",
        "MatMulInteger",
        inputs=lambda a, b, a_zero_point=None, b_zero_point=None: [a, b, a_zero_point, b_zero_point],
        variables=("T1", "T2"),
        static=True,
    ),
    OnnxBinding(
        "conv_integer",
        "ConvInteger",
        _WINDOW,
        inputs=lambda x, w, x_zero_point=None, w_zero_point=None, **_: [x, w, x_zero_point, w_zero_point],
        variables=("T1", "T2"),
    ),
    _rounding_as_onnx("qlinear_matmul", "QLinearMatMul", variables=("T1", "T2", "TS"), static=True),
    _rounding_as_onnx(
        "qlinear_conv",
        "QLinearConv",
        _WINDOW,
        inputs=lambda *inputs, bias=None, **_: [*inputs, bias],
        variables=("T1", "T2"),
        static=True,
    ),
    OnnxBinding("qlinear_add", "com.microsoft.QLinearAdd", variables=("T",)),
    OnnxBinding("qlinear_multiply", "com.microsoft.QLinearMul", variables=("T",)),
    # Before op set 13, Softmax worked on all the axes from `axis` on.
    OnnxBinding(
        "qlinear_softmax",
        "com.microsoft.QLinearSoftmax",
        "axis",
        fixed(opset=13),
        variables=("T",),
        static=True,
    ),
    OnnxBinding(
        "qlinear_avg_pool2d",
        "com.microsoft.QLinearAveragePool",
        "kernel_shape strides pads count_include_pad",
        variables=("T",),
    ),
    OnnxBinding(
        "matmul_nbits",
        "com.microsoft.MatMulNBits",
        "bits block_size",
        inputs=_nbits_inputs,
        from_inputs=_nbits_sizes,
        variables=("T1",),
        static=True,
    ),
)
