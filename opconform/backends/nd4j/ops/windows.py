"""Convolutions and pools."""

from collections.abc import Sequence
from typing import Any

from opconform.backends.nd4j.arguments import Built, Constant
from opconform.backends.nd4j.binding import NUMBERS, Args, Graph, Nd4jBinding, bind, with_bp
from opconform.backends.nd4j.jvm import class_name
from opconform.backends.nd4j.ops.reductions import FIRST_EXTREME
from opconform.backends.nd4j.representation import AxisMove, Representation
from opconform.backends.protocol import Limit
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


BINDINGS = (
    _convolution("conv2d", "conv2d", "Conv2D", AxisMove((0, 1), (3, 2))),
    _convolution("conv2d_transpose", "deconv2d", "DeConv2D", AxisMove((0, 1), (3, 2)), _NO_OUTPUT_PADDING),
    _pooling("max_pool2d", NUMBERS, "maxpool2d", "MaxPooling2D", conventions=FIRST_EXTREME),
    _pooling("avg_pool2d", FLOATS, "avgpool2d", "AvgPooling2D"),
)
