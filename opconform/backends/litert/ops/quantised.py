"""Quantised ops. They are the plain operators, on tensors that carry a scale and a zero point."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from opconform.backends.litert.dtypes import FLOAT32, LEVELS
from opconform.backends.litert.model import Operator, Quantisation, Tensor, like, operator, options, zeros
from opconform.backends.litert.ops import layers, windows
from opconform.backends.litert.ops.elementwise import LAST_AXIS
from opconform.backends.litert.row import Only, Row, unseen
from opconform.spec.combinations import combined

_NIBBLES = {"int4": "int8", "uint4": "uint8"}
_ALIKE = ("int8+int8", "uint8+uint8")


def _levels(x: Tensor, scale: Tensor, zero_point: Tensor, *, axis: int = 0) -> Tensor:
    """A model lists a zero point for each scale, and only several scales have an axis."""
    scales, zero_points = tuple(scale.values()), tuple(zero_point.values())
    if len(zero_points) == 1:
        zero_points *= len(scales)
    return x.quantised(Quantisation(scales, zero_points, axis if len(scales) > 1 else 0))


def _result(x: Tensor, scale: Tensor, zero_point: Tensor, *, axis: int = 0) -> Tensor:
    return _levels(Tensor(zero_point.dtype, like(x).shape), scale, zero_point, axis=axis)


def _from_the_start(axis: int, x: Tensor) -> int:
    return axis + len(x.shape) if axis < 0 else axis


def _quantize(x: Tensor, scale: Tensor, zero_point: Tensor, axis: int = 0) -> Operator:
    y = _result(x, scale, zero_point, axis=_from_the_start(axis, x))
    # LiteRT holds the number of scales to the stated shape.
    y.shape = x.shape
    return operator(x, results=[y])


def _dequantize(x: Tensor, scale: Tensor, zero_point: Tensor, axis: int = 0) -> Operator:
    if x.dtype in _NIBBLES:
        # The interpreter is given a byte for each element, and packs them itself.
        dtype, x = x.dtype, x.converted("astype", _NIBBLES[x.dtype])
        x.dtype = dtype
    return operator(
        _levels(x, scale, zero_point, axis=_from_the_start(axis, x)), results=[Tensor(scale.dtype)]
    )


def _fake_quant(x: Tensor, low: Tensor, high: Tensor, num_bits: int, narrow_range: bool) -> Operator:
    return operator(
        x, options=options("FakeQuant", min=low.values()[0], max=high.values()[0], numBits=num_bits)
    )


def _binary(table: str, *inputs: Tensor) -> Operator:
    a, b = _levels(*inputs[:3]), _levels(*inputs[3:6])
    return operator(a, b, options=options(table), results=[_result(a, *inputs[6:8])])


def _softmax(*inputs: Tensor, axis: int) -> Operator:
    x = _levels(*inputs[:3])
    return operator(x, options=options("Softmax", beta=1.0), results=[_result(x, *inputs[3:5])])


def _average_pool(*inputs: Tensor, **window: Any) -> Operator:
    made = windows.pool(_levels(*inputs[:3]), **window)
    made.results = [_result(inputs[0], *inputs[3:5])]
    return made


def _product(lower: Callable[..., Operator], *inputs: Tensor) -> Operator:
    made = lower(_levels(*inputs[:3]), _levels(*inputs[3:6]))
    made.results = [_result(inputs[0], *inputs[6:8])]
    return made


def _integer_product(a: Tensor, b: Tensor) -> Operator:
    made = layers.batch_matmul(a, b)
    made.results = [Tensor("int32")]
    return made


def _convolution(
    lower: Callable[..., Operator],
    filter_axis: int,
    *inputs: Tensor,
    bias: Tensor | None = None,
    **window: Any,
) -> Operator:
    """The model has to state the bias's scale, though only one is allowed."""
    x, w = _levels(*inputs[:3]), _levels(*inputs[3:6], axis=filter_axis)
    assert x.quantisation and w.quantisation
    scales = np.array(w.quantisation.scales, np.float32) * np.float32(x.quantisation.scales[0])
    of_bias = Quantisation(tuple(scales.tolist()), (0,) * len(scales))
    made = lower(x, w, bias=(bias or zeros(w.shape[:1], "int32")).quantised(of_bias), **window)
    made.results = [_result(x, *inputs[6:8])]
    return made


def _ratio_within(ratio: str, least: str) -> Only:
    return Only(f"{least} <= {ratio} / values(y_scale)[0] < 256", "XNNPACK limits the ratio of the scales")


def _symmetric(weights: str) -> Only:
    return Only(
        f"(all_within({weights}_zero_point, 0, 0) if dtype({weights}) == 'int8' "
        f"else size({weights}_scale) == size({weights}_zero_point) == 1)",
        "int8 weights have the zero point 0, and uint8 weights have one scale",
    )


_NO_SCALES = "a tensor with an empty list of scales is not quantised"
_ONE_SCALE = unseen("one_scale_per_tensor", "one_scale_per_image", "one_output_scale", "one_scale_per_row")
_quantised = partial(Row, has_reference=True)
_conversion = partial(_quantised, constants=(1, 2))
_quantizer = partial(
    _conversion,
    "quantize_linear",
    "QUANTIZE",
    lower=_quantize,
    limits=(Only("size(y_scale) > 0", _NO_SCALES), unseen("axis_in_range")),
    xnnpack_limits=(Only("size(y_scale) == 1", "XNNPACK takes one scale"),),
    xnnpack_conventions={"rounding": "half_even"},
)
_pair = partial(_quantised, constants=(1, 2, 4, 5, 6, 7))
_layer = partial(_quantised, "qlinear_conv", is_image=True, constants=range(1, 9), xnnpack=_ALIKE)
_WINDOW = (windows.CONVOLUTION_PADS, _symmetric("w"), _ONE_SCALE)
ROWS = (
    _quantizer(
        combined(FLOAT32, (*LEVELS, "int16")),
        xnnpack=(*combined(FLOAT32, LEVELS), "float16+int8"),
        conventions={"rounding": "half_away", "zero_point_added": "after_rounding"},
    ),
    # This kernel of XNNPACK's adds the zero point before it rounds.
    _quantizer((), xnnpack=("float16+uint8",), variant="of float16"),
    _conversion(
        "dequantize_linear",
        "DEQUANTIZE",
        combined((*LEVELS, "int16", *_NIBBLES), FLOAT32),
        _dequantize,
        (
            Only("size(x_scale) > 0", _NO_SCALES),
            Only(
                "dtype(x) != 'int16' or size(x_scale) == 1 and all_within(x_zero_point, 0, 0)",
                "int16 levels have one scale, and the zero point 0",
            ),
            unseen("axis_in_range"),
        ),
        xnnpack=combined(LEVELS, ("float16", "float32")),
        xnnpack_limits=(Only("size(x_scale) == 1", "XNNPACK takes one scale"),),
    ),
    Row(
        "fake_quantize_min_max",
        "FAKE_QUANT",
        FLOAT32,
        _fake_quant,
        (Only("size(min) == size(max) == 1 and not narrow_range", "it has one range, in full", steers=True),),
        constants=(1, 2),
    ),
    _pair(
        "qlinear_add",
        "ADD",
        LEVELS,
        partial(_binary, "Add"),
        (_ONE_SCALE,),
        xnnpack=LEVELS,
        xnnpack_limits=tuple(_ratio_within(f"values({x}_scale)[0]", "2 ** -10") for x in "ab"),
    ),
    _pair(
        "qlinear_multiply",
        "MUL",
        LEVELS,
        partial(_binary, "Mul"),
        (_ONE_SCALE,),
        xnnpack=LEVELS,
        xnnpack_limits=(_ratio_within("values(a_scale)[0] * values(b_scale)[0]", "2 ** -16"),),
    ),
    _quantised(
        "qlinear_softmax",
        "SOFTMAX",
        LEVELS,
        _softmax,
        (
            LAST_AXIS,
            _ONE_SCALE,
            Only(
                "values(y_scale) == [1 / 256] "
                "and values(y_zero_point) == [-128 if dtype(x) == 'int8' else 0]",
                "the result has the scale 1/256, and the lowest level as its zero point",
            ),
        ),
        constants=range(1, 5),
    ),
    _quantised(
        "qlinear_avg_pool2d",
        "AVERAGE_POOL_2D",
        LEVELS,
        _average_pool,
        (
            windows.POOL_PADS,
            windows.PADS_LEFT_OUT,
            _ONE_SCALE,
            Only(
                "values(x_scale) == values(y_scale) and values(x_zero_point) == values(y_zero_point)",
                "the result has the scale and the zero point of the input",
            ),
        ),
        is_image=True,
        constants=range(1, 5),
    ),
    _layer(
        "CONV_2D",
        _ALIKE,
        partial(_convolution, windows.convolution, 0),
        (*_WINDOW, windows.NO_GROUPS_ATTRIBUTE),
    ),
    _layer(
        "DEPTHWISE_CONV_2D",
        _ALIKE,
        partial(_convolution, windows.depthwise, 3),
        (*_WINDOW, windows.DEPTHWISE),
    ),
    Row("matmul_integer", "BATCH_MATMUL", ("int8+int8",), _integer_product, (layers.MATRICES,)),
    _pair(
        "qlinear_matmul",
        "BATCH_MATMUL",
        ("int8+int8+float32",),
        partial(_product, layers.batch_matmul),
        (
            layers.MATRICES,
            _ONE_SCALE,
            Only("size(b_scale) == size(b_zero_point) == 1", "BATCH_MATMUL takes one scale"),
        ),
        xnnpack=("int8+int8+float32",),
        xnnpack_limits=(Only("all_within(b_zero_point, 0, 0)", "XNNPACK needs b to have the zero point 0"),),
    ),
    _quantised(
        "qlinear_matmul",
        "FULLY_CONNECTED",
        combined(_ALIKE, FLOAT32),
        partial(_product, layers.fully_connected),
        (
            layers.ONE_MATRIX,
            _symmetric("b"),
            Only("size(b_scale) > 0", _NO_SCALES),
            _ONE_SCALE,
        ),
        xnnpack=combined(_ALIKE, FLOAT32),
        xnnpack_limits=(layers.HAS_WEIGHTS,),
        constants=range(1, 8),
    ),
)
