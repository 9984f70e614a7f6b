"""Convolutions and pools. LiteRT has no explicit pads, but only TensorFlow's SAME and VALID."""

import math
from functools import partial

from opconform.backends.litert.dtypes import FLOAT32, FLOATS, LEVELS
from opconform.backends.litert.model import (
    Operator,
    Options,
    Tensor,
    channels_last,
    constant,
    function_of_two,
    like,
    operator,
    options,
    zeros,
)
from opconform.backends.litert.row import Only, Row, unseen
from opconform.spec.dtypes import INTEGER_RANGES, SIGNED, Shape

_SAME, _VALID = 0, 1
_WHY_PADS = "the padding is SAME or VALID"


def _same_or_valid(spans: str) -> Only:
    """SAME gives an output for each stride, and puts the larger half of the padding at the end."""
    return Only(
        "max(pads) == 0 or all([before, after] == [total // 2, total - total // 2] "
        "for size, span, stride, before, after "
        f"in zip(shape(x)[2:], {spans}, strides, pads, pads[len(strides):]) "
        "for total in [max(span - 1 - (size - 1) % stride, 0)])",
        _WHY_PADS,
        steers=True,
    )


_SPANS = "window_spans(shape(w)[2:], dilations)"
CONVOLUTION_PADS = _same_or_valid(_SPANS)
POOL_PADS = _same_or_valid("kernel_shape")
# The result's size is an input, and the padding is that of the convolution from the result back to x.
_TRANSPOSED_PADS = Only(
    "max(pads) == 0 or all(0 <= span + extra - before - after - 1 < stride "
    "and before == max(before + after - extra, 0) // 2 for span, stride, extra, before, after "
    f"in zip({_SPANS}, strides, output_padding, pads, pads[len(strides):]))",
    _WHY_PADS,
    steers=True,
)
PADS_LEFT_OUT = Only("not count_include_pad or max(pads) == 0", "the pads do not count", steers=True)
DEPTHWISE = Only("rank(w) == 4 and groups == shape(x)[1] and shape(w)[1] == 1", "each group has one channel")
NO_GROUPS_ATTRIBUTE = unseen("groups_positive", "channels_match", "groups_divide_outputs")
_ONE_GROUP = Only("groups == 1", "the operator has no groups", steers=True)
_STRIDE_WITHIN_KERNEL = Only(
    "all(stride <= length for stride, length in zip(strides, kernel_shape))",
    "XNNPACK needs strides no longer than the window",
)


def _window(table: str, strides: Shape, pads: Shape, dilations: Shape = (), **fields: int) -> Options:
    axes = "DHW"[-len(strides) :]
    fields |= {f"stride{axis}": stride for axis, stride in zip(axes, strides, strict=True)}
    fields |= {f"dilation{axis}Factor": each for axis, each in zip(axes, dilations, strict=False)}
    return options(table, padding=_SAME if any(pads) else _VALID, **fields)


def _reordered(w: Tensor, *order: int) -> Tensor:
    """Weights of the wrong rank stay as they are, for LiteRT to refuse."""
    return w.converted("transpose", *order) if len(w.shape) == len(order) else w


def convolution(
    x: Tensor,
    w: Tensor,
    strides: Shape,
    pads: Shape,
    dilations: Shape,
    groups: int,
    bias: Tensor | None = None,
) -> Operator:
    """The operator finds the groups from the shapes, and needs a bias."""
    window = _window("Conv2D", strides, pads, dilations)
    return operator(x, channels_last(w), bias or zeros(w.shape[:1], x.dtype), options=window)


def depthwise(
    x: Tensor,
    w: Tensor,
    strides: Shape,
    pads: Shape,
    dilations: Shape,
    groups: int,
    bias: Tensor | None = None,
) -> Operator:
    window = _window("DepthwiseConv2D", strides, pads, dilations, depthMultiplier=w.shape[0] // groups)
    return operator(x, _reordered(w, 1, 2, 3, 0), bias or zeros(w.shape[:1], x.dtype), options=window)


def _conv3d(
    x: Tensor,
    w: Tensor,
    strides: Shape,
    pads: Shape,
    dilations: Shape,
    groups: int,
    bias: Tensor | None = None,
) -> Operator:
    return operator(
        x, _reordered(w, 2, 3, 4, 1, 0), bias, options=_window("Conv3D", strides, pads, dilations)
    )


def _transposed(
    x: Tensor,
    w: Tensor,
    strides: Shape,
    pads: Shape,
    dilations: Shape,
    groups: int,
    output_padding: Shape,
    bias: Tensor | None = None,
) -> Operator:
    """For two spatial axes or three."""
    count = len(strides)
    axes = zip(
        x.shape[1:-1],
        w.shape[2:],
        strides,
        dilations,
        pads[:count],
        pads[count:],
        output_padding,
        strict=True,
    )
    sizes = [
        (size - 1) * stride + (taps - 1) * dilation + 1 - before - after + extra
        for size, taps, stride, dilation, before, after, extra in axes
    ]
    if count == 2:
        weights, window = _reordered(w, 1, 2, 3, 0), _window("TransposeConv", strides, pads)
    else:
        weights, window = _reordered(w, 2, 3, 4, 1, 0), _window("Conv3D", strides, pads, dilations)
    shape = constant([x.shape[0], *sizes, w.shape[1]])
    return operator(shape, weights, x, *filter(None, [bias]), options=window, results=[like(x)])


def pool(x: Tensor, kernel_shape: Shape, strides: Shape, pads: Shape, **_: bool) -> Operator:
    height, width = kernel_shape
    return operator(x, options=_window("Pool2D", strides, pads, filterHeight=height, filterWidth=width))


def _window_maximum(
    x: Tensor, kernel_shape: Shape, strides: Shape, pads: Shape, dilations: Shape = ()
) -> Operator:
    """The window spans every axis, and the pads hold the value from which the maximum starts."""
    count = len(kernel_shape)
    window = options(
        "StablehloReduceWindow",
        windowDimensions=(1, 1, *kernel_shape),
        windowStrides=(1, 1, *strides),
        baseDilations=(1,) * (2 + count),
        windowDilations=(1, 1, *(dilations or (1,) * count)),
        padding=(0, 0, 0, 0, *(pad for axis in range(count) for pad in pads[axis::count])),
        bodySubgraphIndex=1,
    )
    lowest = constant(INTEGER_RANGES[x.dtype][0] if x.dtype in INTEGER_RANGES else -math.inf, x.dtype)
    return Operator([x, lowest], [like(x)], window, body=function_of_two("STABLEHLO_MAXIMUM", x.dtype))


_layer = partial(Row, is_image=True, has_reference=True, constants=(1, 2))
# XNNPACK's depthwise kernels, which CONV_2D reaches too, round a sum of float16 at each tap.
_conv2d = partial(_layer, "conv2d", xnnpack=FLOATS, narrow_sums=("xnnpack",))
_transposed_layer = partial(_layer, lower=_transposed, infers=False)
_pool = partial(Row, lower=pool, is_image=True, has_reference=True, xnnpack_limits=(_STRIDE_WITHIN_KERNEL,))
_RANKS = Only("rank(x) == rank(w) == len(strides) + 2", "the result's shape is an input, and these give none")
ROWS = (
    _conv2d("CONV_2D", FLOAT32, convolution, (CONVOLUTION_PADS, NO_GROUPS_ATTRIBUTE)),
    _conv2d("DEPTHWISE_CONV_2D", FLOAT32, depthwise, (CONVOLUTION_PADS, DEPTHWISE)),
    _layer("conv3d", "CONV_3D", FLOAT32, _conv3d, (CONVOLUTION_PADS, _ONE_GROUP)),
    _transposed_layer(
        "conv2d_transpose",
        "TRANSPOSE_CONV",
        FLOAT32,
        limits=(
            _RANKS,
            _TRANSPOSED_PADS,
            _ONE_GROUP,
            Only("dilations == [1, 1]", "the operator has no dilations", steers=True),
        ),
        xnnpack=FLOAT32,
        xnnpack_limits=(
            Only(
                "max(pads) == 0 or all(stride <= taps for stride, taps in zip(strides, shape(w)[2:]))",
                "with SAME padding, XNNPACK needs strides no longer than the kernel",
            ),
        ),
    ),
    _transposed_layer(
        "conv3d_transpose", "CONV_3D_TRANSPOSE", FLOAT32, limits=(_RANKS, _TRANSPOSED_PADS, _ONE_GROUP)
    ),
    _pool(
        "max_pool2d",
        "MAX_POOL_2D",
        ("float32", "int16", *LEVELS),
        limits=(POOL_PADS,),
        xnnpack=(*FLOAT32, *LEVELS),
    ),
    _pool(
        "avg_pool2d",
        "AVERAGE_POOL_2D",
        FLOAT32,
        limits=(POOL_PADS, PADS_LEFT_OUT),
        xnnpack=FLOATS,
        narrow_sums=("xnnpack",),
    ),
    *(
        Row(
            f"max_pool{count}d",
            "STABLEHLO_REDUCE_WINDOW",
            ("float32", "float64", *SIGNED, "uint8"),
            _window_maximum,
            (Only(f"rank(x) == {count + 2}", "the window is written for a tensor of the op's rank"),),
        )
        for count in (1, 3)
    ),
)
