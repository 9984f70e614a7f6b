"""The quantised ops, as plain NumPy kernels that requantise in float32."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks.mutants.operators import IGNORED, SWAPPED, Answer, Kernel, one_group
from opconform.cases.case import Case
from opconform.checks import call_of
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, Array, Shape, dtype_name


def _spread(parameter: Array, x: Array, axis: int, block_size: int) -> Array:
    if block_size:
        return parameter.repeat(block_size, axis).take(range(x.shape[axis]), axis)
    if parameter.size == 1:
        return parameter.reshape(())
    return np.expand_dims(parameter, [other for other in range(x.ndim) if other != axis % x.ndim])


def _centred(x: Array, zero_point: Array | None) -> Array:
    """float64 holds every sum of these exactly, and goes to BLAS."""
    return x.astype(np.float64) - (0 if zero_point is None else zero_point.astype(np.float64))


def quantize_linear(
    x: Array, scale: Array, zero_point: Array, axis: int = 1, block_size: int = 0, saturate: bool = True
) -> Array:
    scale, zero = (_spread(each, x, axis, block_size) for each in (scale, zero_point))
    if limits := FLOAT_FORMATS.get(dtype_name(zero)):
        largest = limits.largest if saturate else np.inf
        return np.asarray(np.clip(x / scale, -largest, largest)).astype(zero.dtype)
    levels = np.rint(x / scale).astype(np.float64) + zero.astype(np.float64)
    return np.asarray(np.clip(levels, *INTEGER_RANGES[dtype_name(zero)])).astype(zero.dtype)


def dequantize_linear(x: Array, scale: Array, zero_point: Array, axis: int = 1, block_size: int = 0) -> Array:
    scale, zero = (_spread(each, x, axis, block_size) for each in (scale, zero_point))
    return np.asarray(_centred(x, zero).astype(np.float32) * scale)


def dynamic_quantize_linear(x: Array) -> tuple[Array, ...]:
    low, high = x.min(initial=0), x.max(initial=0)
    scale = np.float32((high - low) / np.float32(255) if high > low else 1)
    zero = np.asarray(np.clip(np.rint(-low / scale), 0, 255)).astype(np.uint8)
    return quantize_linear(x, np.asarray(scale), zero), np.asarray(scale), zero


def _nudged(low: Array, high: Array, num_bits: int, narrow_range: bool) -> tuple[Array, Array, Array]:
    first, last = int(narrow_range), 2**num_bits - 1
    scale = (high - low) / (last - first)
    zero = np.floor(np.clip(first - low / scale, first, last) + 0.5)
    return (first - zero) * scale, (last - zero) * scale, scale


def fake_quantize_min_max(x: Array, low: Array, high: Array, **attrs: Any) -> Array:
    low, high, scale = _nudged(low, high, **attrs)
    return np.asarray(np.floor((np.clip(x, low, high) - low) * (1 / scale) + 0.5) * scale + low).reshape(
        x.shape
    )


def _min_max_gradient(case: Case) -> Answer:
    x, low, high = case.inputs
    low, high, _ = _nudged(low, high, **case.attrs)
    return [np.where((x >= low) & (x <= high), case.dy[0], 0).reshape(x.shape), None, None]


def _per_row(parameter: Array | None) -> Array | None:
    if parameter is None or parameter.ndim > 1:
        return parameter
    return parameter.reshape(() if parameter.size == 1 else (-1, 1))


def matmul_integer(
    a: Array, b: Array, a_zero_point: Array | None = None, b_zero_point: Array | None = None
) -> Array:
    return np.asarray(_centred(a, _per_row(a_zero_point)) @ _centred(b, b_zero_point)).astype(np.int32)


def _requantised(sums: Array, multiplier: Array, zero_point: Array) -> Array:
    multiplier = multiplier.reshape(()) if multiplier.size == 1 else multiplier
    return quantize_linear(sums.astype(np.float32) * multiplier, np.ones((), np.float32), zero_point)


def qlinear_matmul(*inputs: Array) -> Array:
    a, a_scale, a_zero_point, b, b_scale, b_zero_point, y_scale, y_zero_point = inputs
    multiplier = _per_row(a_scale) * b_scale / y_scale
    return _requantised(matmul_integer(a, b, a_zero_point, b_zero_point), multiplier, y_zero_point)


def _windows(x: Array, kernel: Shape, strides: Shape, pads: Shape, dilations: Shape = (1, 1)) -> Array:
    padded = np.pad(x, [(0, 0), (0, 0), pads[0::2], pads[1::2]])
    spans = [(size - 1) * step + 1 for size, step in zip(kernel, dilations, strict=True)]
    windows = sliding_window_view(padded, spans, (2, 3))
    return np.asarray(windows[:, :, :: strides[0], :: strides[1], :: dilations[0], :: dilations[1]])


def conv_integer(
    x: Array,
    w: Array,
    groups: int,
    x_zero_point: Array | None = None,
    w_zero_point: Array | None = None,
    **window: Shape,
) -> Array:
    filters = _centred(w, None if w_zero_point is None else w_zero_point.reshape(-1, 1, 1, 1))
    windows = _windows(_centred(x, x_zero_point), w.shape[2:], **window)
    batch, _, height, width, *_ = windows.shape
    terms = math.prod(w.shape[1:])
    patches = windows.transpose(0, 1, 4, 5, 2, 3).reshape(batch, groups, terms, height * width)
    sums = filters.reshape(groups, -1, terms) @ patches
    return np.asarray(sums.reshape(batch, len(w), height, width)).astype(np.int32)


def qlinear_conv(*inputs: Array, bias: Array | None = None, **attrs: Any) -> Array:
    x, x_scale, x_zero_point, w, w_scale, w_zero_point, y_scale, y_zero_point = inputs
    sums = conv_integer(x, w, x_zero_point=x_zero_point, w_zero_point=w_zero_point, **attrs)
    if bias is not None:
        sums += bias.reshape(-1, 1, 1)
    return _requantised(sums, (x_scale * w_scale / y_scale).reshape(-1, 1, 1), y_zero_point)


def _binary(function: np.ufunc, *inputs: Any) -> Array:
    return quantize_linear(
        function(dequantize_linear(*inputs[:3]), dequantize_linear(*inputs[3:6])), *inputs[6:]
    )


def qlinear_softmax(*inputs: Any, axis: int) -> Array:
    x = dequantize_linear(*inputs[:3])
    e = np.exp(x - x.max(axis, keepdims=True))
    return quantize_linear(e / e.sum(axis, keepdims=True), *inputs[3:])


def qlinear_avg_pool2d(
    *inputs: Array, kernel_shape: Shape, count_include_pad: bool, **window: Shape
) -> Array:
    x, x_scale, x_zero_point, y_scale, y_zero_point = inputs
    sums = _windows(_centred(x, x_zero_point), kernel_shape, **window).sum((4, 5))
    counts = _windows(np.ones((1, 1, *x.shape[2:]), np.float32), kernel_shape, **window).sum((4, 5))
    multiplier = x_scale / y_scale / (math.prod(kernel_shape) if count_include_pad else counts)
    return _requantised(sums, np.asarray(multiplier), y_zero_point)


def unpack(packed: Array, bits: int) -> Array:
    levels = packed if bits == 8 else np.stack([packed % 16, packed // 16], -1)
    return levels.reshape(len(packed), -1).astype(np.float32)


def matmul_nbits(
    a: Array,
    b: Array,
    scales: Array,
    block_size: int,
    zero_points: Array | None = None,
    bias: Array | None = None,
    bits: int = 4,
) -> Array:
    zeros = 2 ** (bits - 1) if zero_points is None else unpack(zero_points, bits)[:, : b.shape[1], None]
    weights = (unpack(b, bits).reshape(*scales.shape, block_size) - zeros) * scales[..., None]
    y = a @ weights.reshape(len(b), -1)[:, : a.shape[-1]].T
    return np.asarray(y if bias is None else y + bias)


def fixed_point_multiply(x: Array, multiplier: Array, shift: Array) -> Array:
    """As gemmlowp: a nudge before a division that truncates, and then a threshold for the remainder."""
    shift = shift.astype(np.int64)
    product = (x.astype(np.int64) << np.maximum(shift, 0)) * multiplier
    nudged = product + np.where(product >= 0, 2**30, 1 - 2**30)
    divisor = 2 ** np.maximum(-shift, 0)
    quotient, remainder = np.divmod(np.sign(nudged) * (np.abs(nudged) // 2**31), divisor)
    return np.asarray(quotient + (remainder > (divisor - 1) // 2 + (quotient < 0))).astype(np.int32)


def quantize_multiplier(scale: Array) -> tuple[Array, ...]:
    def split(number: float) -> tuple[int, int]:
        fraction, shift = math.frexp(number)
        multiplier = math.floor(Fraction(fraction) * 2**31 + Fraction(1, 2))
        return (2**30, shift + 1) if multiplier == 2**31 else (multiplier, shift)

    numbers, places = np.unique(scale.ravel(), return_inverse=True)
    pairs = np.array([split(number) for number in numbers.tolist()], np.int32).reshape(-1, 2)
    return pairs[places, 0].reshape(scale.shape), pairs[places, 1].reshape(scale.shape)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "conv_integer": conv_integer,
    "dequantize_linear": dequantize_linear,
    "dynamic_quantize_linear": dynamic_quantize_linear,
    "fake_quantize_min_max": fake_quantize_min_max,
    "fixed_point_multiply": fixed_point_multiply,
    "matmul_integer": matmul_integer,
    "matmul_nbits": matmul_nbits,
    "qlinear_add": partial(_binary, np.add),
    "qlinear_avg_pool2d": qlinear_avg_pool2d,
    "qlinear_conv": qlinear_conv,
    "qlinear_matmul": qlinear_matmul,
    "qlinear_multiply": partial(_binary, np.multiply),
    "qlinear_softmax": qlinear_softmax,
    "quantize_linear": quantize_linear,
    "quantize_multiplier": quantize_multiplier,
}


def called(function: Callable[..., Any], case: Case) -> Answer:
    inputs, keywords = call_of(case).arguments(case.inputs, case.attrs)
    results = function(*inputs, **keywords)
    return results if isinstance(results, tuple) else [results]


KERNELS: dict[tuple[str, str], Kernel] = {
    **{(op, "forward"): partial(called, function) for op, function in FUNCTIONS.items()},
    ("fake_quantize_min_max", "gradient"): _min_max_gradient,
}


def _first_scale(kernel: Kernel, case: Case, right: Answer) -> Answer:
    """Every element gets the first scale and the first zero point."""
    x, *parameters = case.inputs
    firsts = [np.resize(each.ravel()[:1], each.shape) for each in parameters]
    return kernel(replace(case, inputs=(x, *firsts)))


def _first_block(kernel: Kernel, case: Case, right: Answer) -> Answer:
    a, b, scales, *others = case.inputs
    return kernel(replace(case, inputs=(a, b, scales[:, :1].repeat(scales.shape[1], 1), *others)))


def _four_bits(kernel: Kernel, case: Case, right: Answer) -> Answer | None:
    """Of each level of 8 bits, it reads the low 4."""
    a, b, *others = case.inputs
    return kernel(replace(case, inputs=(a, b % 16, *others))) if case.attrs.get("bits") == 8 else None


# Attributes that the inputs' shapes fix.
IGNORING = {
    ("fake_quantize", "axis"): _first_scale,
    **dict.fromkeys(product(("quantize_linear", "dequantize_linear"), ("axis", "block_size")), _first_scale),
    ("matmul_nbits", "block_size"): _first_block,
    ("matmul_nbits", "bits"): _four_bits,
    ("conv_integer", "groups"): one_group,
    ("qlinear_conv", "groups"): one_group,
}

SYMMETRIC = "The op is symmetric in the two operands"
OTHER_RANKS = "The operands never have one rank, so no swap is valid"
IDENTITIES = [
    (SYMMETRIC, "qlinear_multiply qlinear_conv", "*", SWAPPED, "a_scale,?b_scale x_scale,?w_scale"),
    (SYMMETRIC, "fixed_point_multiply", "*", SWAPPED, "x,?multiplier"),
    (OTHER_RANKS, "conv_integer qlinear_conv qlinear_avg_pool2d", "*", SWAPPED, "[xw],*_zero_point"),
    (OTHER_RANKS, "matmul_nbits", "*", SWAPPED, "b,?zero_points scales,?bias"),
    ("Only x has a gradient, so a swap leaves it with none", "fake_quantize*", "gradient", SWAPPED, "x,*"),
    ("It applies only to float8, and the trial is in uint8", "quantize_linear", "*", IGNORED, "saturate"),
]
