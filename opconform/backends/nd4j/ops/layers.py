"""Matrix products, convolution, pooling, normalisation and resizing."""

from collections.abc import Sequence
from typing import Any

from opconform.backends.nd4j.arguments import Built, Constant, ints
from opconform.backends.nd4j.binding import NUMBERS, Args, Custom, Graph, Nd4jBinding, bind, with_bp
from opconform.backends.nd4j.jvm import class_name
from opconform.backends.nd4j.ops.reductions import FIRST_EXTREME
from opconform.backends.nd4j.representation import CHANNELS_LAST, AxisMove, Representation
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, Array

IntPair = Sequence[int]

_PACKAGE = "impl.layers.convolution"
_DIVISOR = class_name(f"{_PACKAGE}.Pooling2D$Divisor")
_VALID_PADDING = _NCHW = 0
_WINDOW_FIELDS = ("kH", "kW", "sH", "sW", "pH", "pW", "dH", "dW")

_UNEVEN_PADS = Limit(
    "both sides of an axis get the same padding",
    lambda call: call.attrs["pads"][:2] != call.attrs["pads"][2:],
)
_CONVOLUTION_LIMITS = (
    _UNEVEN_PADS,
    Limit("the op has no groups", lambda call: call.attrs["groups"] != 1),
)
_NO_OUTPUT_PADDING = Limit(
    "deconv2d has no output padding", lambda call: call.attrs["output_padding"] != (0, 0)
)


def _window(
    kernel: IntPair, strides: IntPair, pads: IntPair, dilations: IntPair = (1, 1), **_: Any
) -> list[int]:
    # Weights of too low a rank are for ND4J to refuse.
    return [*(1, 1, *kernel)[-2:], *strides, *pads[:2], *dilations]


def _config(name: str, window: Sequence[int], **more: Constant) -> Built:
    return Built(
        class_name(f"{_PACKAGE}.config.{name}"), dict(zip(_WINDOW_FIELDS, window, strict=True)) | more
    )


def _convolution(op: str, name: str, node_class: str, weights: AxisMove, *limits: Limit) -> Nd4jBinding:
    """Weights are held with the kernel's two axes first, the one format that every entry point takes."""

    def args(x: Array, w: Array, **attrs: Any) -> Args:
        return Args([x, w], i=[*_window(w.shape[:2], **attrs), _VALID_PADDING, _NCHW])

    def node(x: Array, w: Array, **attrs: Any) -> tuple[object, ...]:
        return [x, w], _config(f"{node_class}Config", _window(w.shape[:2], **attrs))

    graph = Graph(f"{_PACKAGE}.{node_class}", node, arity=2)
    held = Representation({1: weights})
    return bind(op, FLOATS, with_bp(name, args), graph, limits=_CONVOLUTION_LIMITS + limits, held=held)


def _pooling(op: str, dtypes: tuple[str, ...], name: str, node_class: str, **more: object) -> Nd4jBinding:
    def args(x: Array, kernel_shape: IntPair, count_include_pad: bool = False, **attrs: Any) -> Args:
        return Args([x], i=[*_window(kernel_shape, **attrs), _VALID_PADDING, +count_include_pad, _NCHW])

    def node(
        x: Array, kernel_shape: IntPair, count_include_pad: bool = False, **attrs: Any
    ) -> tuple[object, ...]:
        divisor = Constant(_DIVISOR, "INCLUDE_PADDING" if count_include_pad else "EXCLUDE_PADDING")
        return x, _config("Pooling2DConfig", _window(kernel_shape, **attrs), divisor=divisor)

    return bind(
        op,
        dtypes,
        with_bp(name, args),
        Graph(f"{_PACKAGE}.{node_class}", node),
        limits=(_UNEVEN_PADS,),
        **more,
    )


def _broadcasts_batches(call: Call) -> bool:
    return not call.broken and len({x.shape[:-2] for x in call.inputs}) > 1


def _is_last(x: Array, axis: int) -> bool:
    return axis in (-1, x.ndim - 1)


def _has_other_bias_axis(call: Call) -> bool:
    axis = call.attrs["axis"]
    return any(not _is_last(x, axis) and (x.ndim < 2 or axis not in (1, 1 - x.ndim)) for x in call.inputs[:1])


def _batch_norm(x: Array, scale: Array, bias: Array, mean: Array, variance: Array, epsilon: float) -> Args:
    # The integers: apply the scale, apply the bias, and the channel axis.
    return Args([x, mean, variance, scale, bias], i=[1, 1, 1], t=[epsilon])


def _batch_norm_node(*inputs: Array, epsilon: float) -> tuple[object, ...]:
    x, scale, bias, mean, variance = inputs
    return x, mean, variance, scale, bias, float(epsilon), ints([1])


def _resize_flags(mode: str) -> list[bool]:
    return [mode == "align_corners", mode == "half_pixel"]


def _resize(x: Array, sizes: IntPair, coordinate_transformation_mode: str, **_: str) -> Args:
    return Args([x], i=sizes, b=_resize_flags(coordinate_transformation_mode))


def _has_other_rounding(call: Call) -> bool:
    rounding = {
        "asymmetric": "floor",
        "align_corners": "round_prefer_ceil",
        "half_pixel": "round_prefer_ceil",
    }
    return call.attrs["nearest_mode"] != rounding.get(call.attrs["coordinate_transformation_mode"])


_BROADCAST_BATCHES = Limit("matmul does not broadcast batch axes", _broadcasts_batches)
_NHWC = Representation({0: CHANNELS_LAST}, CHANNELS_LAST)
_ONE_IMAGE = Limit("a tensor of rank 3 is one image", lambda call: call.inputs[0].ndim == 3)

BINDINGS = (
    bind("matmul", NUMBERS, with_bp("matmul"), limits=(_BROADCAST_BATCHES,)),
    bind("matmul", FLOATS, Graph("impl.reduce.Mmul", arity=2), limits=(_BROADCAST_BATCHES,)),
    bind(
        "bias_add",
        FLOATS,
        # The flag chooses axis 1 over the last.
        with_bp("biasadd", lambda x, bias, axis: Args([x, bias], b=[not _is_last(x, axis)])),
        Graph("impl.broadcast.BiasAdd", lambda x, bias, axis: (x, bias, not _is_last(x, axis)), arity=2),
        limits=(Limit("the bias runs along axis 1 or the last axis", _has_other_bias_axis),),
    ),
    _convolution("conv2d", "conv2d", "Conv2D", AxisMove((0, 1), (3, 2))),
    _convolution("conv2d_transpose", "deconv2d", "DeConv2D", AxisMove((0, 1), (3, 2)), _NO_OUTPUT_PADDING),
    _pooling("max_pool2d", NUMBERS, "maxpool2d", "MaxPooling2D", conventions=FIRST_EXTREME),
    _pooling("avg_pool2d", FLOATS, "avgpool2d", "AvgPooling2D"),
    bind(
        "batch_norm",
        FLOATS,
        with_bp("batchnorm", _batch_norm),
        Graph(f"{_PACKAGE}.BatchNorm", _batch_norm_node, arity=5),
        # batchnorm_bp is for training mode, where only these two gradients are the same as in inference.
        gradients=(1, 2),
    ),
    bind(
        "layer_norm",
        FLOATS,
        # The flag is off for a scale along the last axis.
        with_bp("layer_norm", lambda *inputs, axis, **_: Args(inputs, i=[axis], b=[False])),
        Graph("impl.transforms.custom.LayerNorm", lambda *xs, axis, **_: (*xs, False, ints([axis])), arity=3),
        limits=(
            Limit("layer_norm has no epsilon", lambda call: call.attrs["epsilon"] != 0),
            Limit(
                "the scale and the bias are vectors",
                lambda call: any(not _is_last(x, call.attrs["axis"]) for x in call.inputs[:1]),
            ),
        ),
    ),
    bind(
        "resize_nearest",
        NUMBERS,
        Custom("resize_nearest_neighbor", _resize),
        limits=(_ONE_IMAGE, Limit("the coordinate mode sets the rounding", _has_other_rounding)),
        held=_NHWC,
    ),
    bind(
        "resize_bilinear",
        FLOATS,
        Custom("resize_bilinear", _resize),
        Graph(
            "impl.image.ResizeBilinear",
            lambda x, sizes, coordinate_transformation_mode: (
                x,
                *sizes,
                *_resize_flags(coordinate_transformation_mode),
            ),
            differentiable=False,
        ),
        limits=(_ONE_IMAGE,),
        held=_NHWC,
    ),
)
