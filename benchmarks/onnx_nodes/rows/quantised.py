"""The rows for quantisation, and for the ops on quantised tensors."""

from typing import Any

import numpy as np
from onnx.helper import tensor_dtype_to_np_dtype

from benchmarks.onnx_nodes.calls import OurCall, Row, call
from opconform.spec.dtypes import Array


def _as_onnx_rounds(ours: OurCall) -> OurCall:
    return ours.following(rounding="half_even", zero_point_added="after_rounding")


def _granularity(scale: Array, axis: int, block_size: int) -> dict[str, int]:
    """ONNX ignores the axis of a single scale."""
    return {"axis": axis, "block_size": block_size} if block_size or scale.size != 1 else {}


def _quantize(
    x: Array,
    scale: Array,
    zero_point: Array | None = None,
    *,
    axis: int,
    block_size: int,
    output_dtype: int,
    saturate: int,
) -> OurCall:
    if zero_point is None:
        zero_point = np.zeros(
            scale.shape, tensor_dtype_to_np_dtype(output_dtype) if output_dtype else np.uint8
        )
    return _as_onnx_rounds(
        call(
            "quantize_linear",
            x,
            scale,
            zero_point,
            saturate=bool(saturate),
            **_granularity(scale, axis, block_size),
        )
    )


def _dequantize(
    x: Array, scale: Array, zero_point: Array | None = None, *, axis: int, block_size: int
) -> OurCall:
    zero_point = np.zeros(scale.shape, x.dtype) if zero_point is None else zero_point
    return call("dequantize_linear", x, scale, zero_point, **_granularity(scale, axis, block_size))


def _matmul_integer(a: Array, b: Array, a_zero_point: Any = None, b_zero_point: Any = None) -> OurCall:
    return call("matmul_integer", a, b, a_zero_point=a_zero_point, b_zero_point=b_zero_point)


def _window(strides: Any, pads: Any, dilations: Any, group: int) -> dict[str, Any]:
    return {"strides": strides, "pads": pads, "dilations": dilations, "groups": group}


def _conv_integer(
    x: Array,
    w: Array,
    x_zero_point: Array | None = None,
    w_zero_point: Array | None = None,
    *,
    strides: Any,
    pads: Any,
    dilations: Any,
    group: int,
) -> OurCall:
    window = _window(strides, pads, dilations, group)
    return call("conv_integer", x, w, x_zero_point=x_zero_point, w_zero_point=w_zero_point, **window)


def _qlinear_conv(*inputs: Array, strides: Any, pads: Any, dilations: Any, group: int) -> OurCall:
    bias = inputs[8] if len(inputs) > 8 else None
    window = _window(strides, pads, dilations, group)
    return _as_onnx_rounds(call("qlinear_conv", *inputs[:8], bias=bias, **window))


ROWS: dict[str, Row] = {
    "ConvInteger": _conv_integer,
    "DequantizeLinear": _dequantize,
    "DynamicQuantizeLinear": lambda x: _as_onnx_rounds(call("dynamic_quantize_linear", x)),
    "MatMulInteger": _matmul_integer,
    "QLinearConv": _qlinear_conv,
    "QLinearMatMul": lambda *inputs: _as_onnx_rounds(call("qlinear_matmul", *inputs)),
    "QuantizeLinear": _quantize,
}
