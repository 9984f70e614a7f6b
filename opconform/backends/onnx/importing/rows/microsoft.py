"""ONNX Runtime's own ops, which its optimiser and its quantisers write into models."""

import math
from functools import partial
from typing import Any

from opconform.backends.onnx.importing.calls import (
    Operand,
    OurCall,
    Output,
    Row,
    call,
    constant,
    in_shape,
    outside_if,
    zeros,
)
from opconform.backends.onnx.importing.rows.windows import window
from opconform.spec.dtypes import Array, Shape, dtype_name


def _plus(x: Operand, bias: Array | None) -> Operand:
    return x if bias is None else call("add", x, bias)


def _skip_layer_norm(
    x: Array, skip: Array, scale: Array, shift: Any = None, bias: Any = None, *, epsilon: float = 1e-12
) -> tuple[Operand | None, ...]:
    total = _plus(call("add", x, skip), bias)
    shift = zeros(scale.shape, scale.dtype) if shift is None else shift
    return call("layer_norm", total, scale, shift, epsilon=epsilon), None, None, total


def _skip_rms_norm(
    x: Array, skip: Array, scale: Array, bias: Any = None, *, epsilon: float = 1e-12
) -> tuple[Operand | None, ...]:
    total = _plus(call("add", x, skip), bias)
    return call("rms_norm", total, scale, epsilon=epsilon), None, None, total


def _transposed_if(flag: int, x: Array) -> Operand:
    if not flag or x.ndim < 2:
        return x
    return call("permute_dims", x, axes=(*range(x.ndim - 2), x.ndim - 1, x.ndim - 2))


def _fused_matmul(
    a: Array, b: Array, *, alpha: float = 1.0, transA: int, transB: int, transBatchA: int, transBatchB: int
) -> OurCall:
    outside_if(transBatchA or transBatchB, "transposed batch axes")
    product = call("matmul", _transposed_if(transA, a), _transposed_if(transB, b))
    return product if alpha == 1 else call("multiply", product, constant(alpha, a.dtype))


def _matmul_nbits(
    a: Array,
    b: Array,
    scales: Array,
    zero_points: Array | None = None,
    order: Array | None = None,
    bias: Array | None = None,
    *,
    K: int,
    N: int,
    block_size: int,
    bits: int = 4,
    accuracy_level: int,
) -> OurCall:
    outside_if(order is not None, "`g_idx`")
    outside_if(accuracy_level not in (None, 0, 1), "an `accuracy_level` that lets it round its input")
    blocks = math.ceil(K / block_size)
    offsets = None if zero_points is None else in_shape(zero_points, (N, zero_points.size // N))
    operands = a, in_shape(b, (N, blocks, block_size * bits // 8)), in_shape(scales, (N, blocks))
    return call("matmul_nbits", *operands, zero_points=offsets, bias=bias, block_size=block_size, bits=bits)


def _integer_matmul_to_float(
    a: Operand,
    b: Array,
    a_scale: Operand,
    b_scale: Array,
    a_zero: Any = None,
    b_zero: Any = None,
    bias: Any = None,
) -> tuple[Operand]:
    product = call("matmul_integer", a, b, a_zero_point=a_zero, b_zero_point=b_zero)
    scale = call("multiply", a_scale, b_scale)
    return (_plus(call("multiply", call("cast", product, dtype=dtype_name(b_scale)), scale), bias),)


def _dynamic_quantize_matmul(
    a: Array, b: Array, b_scale: Array, b_zero: Any = None, bias: Any = None
) -> tuple[Operand]:
    quantised = call("dynamic_quantize_linear", a).following(
        rounding="half_even", zero_point_added="after_rounding"
    )
    return _integer_matmul_to_float(
        quantised, b, Output(quantised, 1), b_scale, Output(quantised, 2), b_zero, bias
    )


def _with_zero_points(inputs: tuple[Any, ...], count: int, places: Shape) -> list[Any]:
    """A zero point that is left out is 0."""
    padded = [*inputs, *[None] * (count - len(inputs))]
    return [zeros((), inputs[0].dtype) if x is None and i in places else x for i, x in enumerate(padded)]


def _qlinear_binary(op: str, *inputs: Any) -> OurCall:
    return call(op, *_with_zero_points(inputs, 8, (2, 5, 7)))


def _qlinear_softmax(*inputs: Any, axis: int = -1, opset: int) -> OurCall:
    """`opset` is an attribute here: the version of Softmax that it stands for."""
    x, *others = _with_zero_points(inputs, 5, (2, 4))
    shape = inputs[0].shape
    if opset >= 13 or math.prod(shape[axis:]) == shape[axis]:
        return call("qlinear_softmax", x, *others, axis=axis)
    return call(
        "reshape", call("qlinear_softmax", call("flatten", x, axis=axis), *others, axis=1), shape=shape
    )


def _qlinear_pool(
    *inputs: Any,
    kernel_shape: Shape | None,
    strides: Any,
    pads: Any,
    auto_pad: str = "NOTSET",
    ceil_mode: int,
    channels_last: int,
    count_include_pad: int,
) -> OurCall:
    """Without a kernel, it is the global one."""
    x = inputs[0]
    outside_if(x.ndim != 4, "other than two spatial axes")
    outside_if(ceil_mode or channels_last, "`ceil_mode` or `channels_last`")
    kernel = kernel_shape or x.shape[2:]
    steps = window(x, kernel, strides, pads, None, auto_pad)
    attrs = {"strides": steps["strides"], "pads": steps["pads"], "count_include_pad": bool(count_include_pad)}
    return call("qlinear_avg_pool2d", *_with_zero_points(inputs, 5, (2, 4)), kernel_shape=kernel, **attrs)


_ROWS: dict[str, Row] = {
    "BiasGelu": lambda x, bias: call("gelu", _plus(x, bias)),
    "DynamicQuantizeMatMul": _dynamic_quantize_matmul,
    "FastGelu": lambda x, bias=None: call("gelu_tanh", _plus(x, bias)),
    "FusedMatMul": _fused_matmul,
    "Gelu": lambda x: call("gelu", x),
    "MatMulIntegerToFloat": _integer_matmul_to_float,
    "MatMulNBits": _matmul_nbits,
    "QLinearAdd": partial(_qlinear_binary, "qlinear_add"),
    "QLinearAveragePool": _qlinear_pool,
    "QLinearGlobalAveragePool": _qlinear_pool,
    "QLinearMul": partial(_qlinear_binary, "qlinear_multiply"),
    "QLinearSoftmax": _qlinear_softmax,
    "QuickGelu": lambda x, *, alpha=1.702: call("quick_gelu", x, alpha=alpha),
    "SkipLayerNormalization": _skip_layer_norm,
    "SkipSimplifiedLayerNormalization": _skip_rms_norm,
}
ROWS = {f"com.microsoft.{name}": row for name, row in _ROWS.items()}
