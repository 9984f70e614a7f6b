"""The rows for quantisation, and for the ops on quantised tensors."""

from functools import partial
from typing import Any

import numpy as np
from onnx.helper import tensor_dtype_to_np_dtype

from opconform.backends.onnx.importing.calls import (
    OurCall,
    Row,
    call,
    outside_if,
    zeros,
)
from opconform.backends.onnx.importing.rows.windows import window
from opconform.spec.dtypes import ALL_DTYPES, Array

# By op: the position of the weights, the number of required inputs, and the names of the optional ones.
_CONVOLUTIONS = {"conv_integer": (1, 2, ("x_zero_point", "w_zero_point")), "qlinear_conv": (3, 8, ("bias",))}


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
    axis: int = 1,
    block_size: int,
    output_dtype: int,
    saturate: int,
) -> OurCall:
    dtype = np.dtype(tensor_dtype_to_np_dtype(output_dtype) if output_dtype else np.uint8)
    if zero_point is not None:
        dtype = zero_point.dtype
    outside_if(dtype.name not in ALL_DTYPES, "a dtype that no spec has")
    ours = call(
        "quantize_linear",
        x,
        scale,
        zeros(scale.shape, dtype) if zero_point is None else zero_point,
        saturate=bool(saturate) if dtype.name.startswith("float8") else None,
        **_granularity(scale, axis, block_size),
    )
    return _as_onnx_rounds(ours)


def _dequantize(
    x: Array,
    scale: Array,
    zero_point: Array | None = None,
    *,
    axis: int = 1,
    block_size: int,
    output_dtype: int,
) -> OurCall:
    outside_if(output_dtype and tensor_dtype_to_np_dtype(output_dtype) != scale.dtype, "`output_dtype`")
    offset = zeros(scale.shape, x.dtype) if zero_point is None else zero_point
    return call("dequantize_linear", x, scale, offset, **_granularity(scale, axis, block_size))


def _matmul_integer(a: Array, b: Array, a_zero_point: Any = None, b_zero_point: Any = None) -> OurCall:
    return call("matmul_integer", a, b, a_zero_point=a_zero_point, b_zero_point=b_zero_point)


def _convolution(
    op: str,
    *inputs: Any,
    kernel_shape: Any,
    strides: Any,
    pads: Any,
    dilations: Any,
    group: int,
    auto_pad: str,
) -> OurCall:
    weights, required, optional = _CONVOLUTIONS[op]
    x, w = inputs[0], inputs[weights]
    outside_if(x.ndim not in (3, 4), "more than two spatial axes")
    steps, operands = window(x, w.shape[2:], strides, pads, dilations, auto_pad), list(inputs[:required])
    options: dict[str, Any] = dict(zip(optional, inputs[required:], strict=False))
    if x.ndim == 3:
        # Ours take images, so a line is an image of one row.
        operands[0], operands[weights] = call("expand_dims", x, axis=2), call("expand_dims", w, axis=2)
        before, after = steps["pads"]
        steps = {name: (1, *each) for name, each in steps.items()} | {"pads": (0, before, 0, after)}
    ours = call(op, *operands, **options, **steps, groups=group)
    if op == "qlinear_conv":
        ours = _as_onnx_rounds(ours)
    return call("squeeze", ours, axis=(2,)) if x.ndim == 3 else ours


ROWS: dict[str, Row] = {
    "ConvInteger": partial(_convolution, "conv_integer"),
    "DequantizeLinear": _dequantize,
    "DynamicQuantizeLinear": lambda x: _as_onnx_rounds(call("dynamic_quantize_linear", x)),
    "MatMulInteger": _matmul_integer,
    "QLinearConv": partial(_convolution, "qlinear_conv"),
    "QLinearMatMul": lambda *inputs: _as_onnx_rounds(call("qlinear_matmul", *inputs)),
    "QuantizeLinear": _quantize,
    "com.microsoft.DequantizeLinear": _dequantize,
    "com.microsoft.QuantizeLinear": _quantize,
}
