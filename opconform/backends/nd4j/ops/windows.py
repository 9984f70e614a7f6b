"""Convolutions and pools."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from opconform.backends.nd4j.arguments import Built, Constant
from opconform.backends.nd4j.binding import NUMBERS, Args, Custom, Graph, Nd4jBinding, bind, with_bp
from opconform.backends.nd4j.jvm import class_name
from opconform.backends.nd4j.ops.reductions import FIRST_EXTREME
from opconform.backends.nd4j.representation import AxisMove, Rearrangement, Representation, reshaping
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, Array, Shape
from opconform.spec.windows import window_counts

_PACKAGE = "impl.layers.convolution"
_DIVISOR = class_name(f"{_PACKAGE}.Pooling2D$Divisor")
_VALID = Constant(class_name(f"{_PACKAGE}.config.PaddingMode"), "VALID")
_VALID_PADDING = _CHANNELS_FIRST = 0
# By the number of spatial axes, the letters that end the names of a config's fields.
_AXES = {1: [""], 2: "HW", 3: "DHW"}


def _has_uneven_pads(call: Call) -> bool:
    pads = call.attrs["pads"]
    return bool(pads[: len(pads) // 2] != pads[len(pads) // 2 :])


def _is_depthwise(call: Call) -> bool:
    groups, shapes = call.attrs["groups"], [each.shape for each in call.inputs[:2]]
    if groups < 2 or [*map(len, shapes)] != [4, 4]:
        return False
    return bool(shapes[1][1] == 1 and shapes[1][0] % groups == 0 and shapes[0][1] == groups)


def _has_bias_matrix(call: Call) -> bool:
    return call.broken == "bias_matches" and call.inputs[2].ndim in (0, 2)


_UNEVEN_PADS = Limit("both sides of an axis get the same padding", _has_uneven_pads)
_GROUPS = Limit("the op has no groups", lambda call: call.attrs["groups"] != 1)
_NOT_DEPTHWISE = Limit("each group has one input channel", lambda call: not _is_depthwise(call))
_BIAS_MATRIX = Limit("a bias may have up to two dims", _has_bias_matrix)
_OUTPUT_PADDING = Limit("the op has no output padding", lambda call: any(call.attrs["output_padding"]))
_COUNTED_PADS = Limit(
    "Pooling3DConfig has no divisor", lambda call: call.attrs["count_include_pad"] and any(call.attrs["pads"])
)
_COLUMNS_OF_NO_BLOCKS = Limit(
    "the columns come with an axis for each of their sizes",
    lambda call: call.broken is not None,
)


def _window(
    kernel: Shape, strides: Shape, pads: Shape, dilations: Shape | None = None, **_: Any
) -> list[int]:
    # Weights of too low a rank are for ND4J to refuse.
    axes = len(strides)
    ones = (1,) * axes
    return [*(*ones, *kernel)[-axes:], *strides, *pads[:axes], *(dilations or ones)]


def _config(name: str, window: Sequence[int], **more: object) -> Built:
    fields = [f"{part}{axis}" for part in "kspd" for axis in _AXES[len(window) // 4]]
    return Built(class_name(f"{_PACKAGE}.config.{name}"), dict(zip(fields, window, strict=True)) | more)


def _kernel_first(call: Call) -> Representation:
    """Weights are held with the kernel's axes first, the one format that every entry point takes."""
    axes = len(call.attrs["strides"])
    return Representation({1: AxisMove((0, 1), (axes + 1, axes))})


def _by_channel(call: Call) -> Representation:
    """Depthwise weights end in an axis of the input channels, and one of the outputs of each."""
    (outputs, _, *kernel), groups = call.inputs[1].shape, call.attrs["groups"]
    parts = (groups, outputs // groups, *kernel)
    move = AxisMove((0, 1), (2, 3))
    return Representation(
        {1: reshaping(call.inputs[1].shape, parts).then(Rearrangement(move.there, move.back))}
    )


def _convolution(
    op: str,
    name: str,
    node_class: str,
    config: str,
    limits: tuple[Limit, ...],
    held: Callable[[Call], Representation],
    fields: Mapping[str, object] | None = None,
) -> Nd4jBinding:
    def window(w: Array, attrs: Mapping[str, Any]) -> list[int]:
        return _window(w.shape[: len(attrs["strides"])], **attrs)

    def args(x: Array, w: Array, bias: Array | None = None, **attrs: Any) -> Args:
        inputs = [x, w] if bias is None else [x, w, bias]
        return Args(inputs, i=[*window(w, attrs), _VALID_PADDING, _CHANNELS_FIRST])

    def node(x: Array, w: Array, bias: Array | None = None, **attrs: Any) -> tuple[object, ...]:
        inputs, built = (
            [x, w] if bias is None else [x, w, bias],
            _config(config, window(w, attrs), **fields or {}),
        )
        # This class alone has no constructor that takes an array of variables.
        return (*inputs, built) if node_class == "DeConv3D" else (inputs, built)

    graph = Graph(f"{_PACKAGE}.{node_class}", node, arity=2)
    return bind(
        op,
        FLOATS,
        with_bp(name, args),
        graph,
        limits=(_UNEVEN_PADS, _BIAS_MATRIX, *limits),
        held_by_call=held,
    )


def _pool_args(
    x: Array,
    kernel_shape: Shape,
    dilations: Shape | None = None,
    count_include_pad: bool = False,
    **attrs: Any,
) -> Args:
    window = _window(kernel_shape, dilations=dilations, **attrs)
    return Args([x], i=[*window, _VALID_PADDING, +count_include_pad, _CHANNELS_FIRST])


def _norm_pool_args(
    x: Array, kernel_shape: Shape, p: int, dilations: Shape | None = None, **attrs: Any
) -> Args:
    # The gradient wants an epsilon, which it does not use.
    window = _window(kernel_shape, dilations=dilations, **attrs)
    return Args([x], i=[*window, _VALID_PADDING, p, _CHANNELS_FIRST], t=[0])


def _pool2d_node(
    x: Array,
    kernel_shape: Shape,
    dilations: Shape | None = None,
    count_include_pad: bool = False,
    **attrs: Any,
) -> tuple[object, ...]:
    divisor = Constant(_DIVISOR, "INCLUDE_PADDING" if count_include_pad else "EXCLUDE_PADDING")
    return x, _config("Pooling2DConfig", _window(kernel_shape, dilations=dilations, **attrs), divisor=divisor)


def _pool3d_node(
    x: Array, kernel_shape: Shape, dilations: Shape | None = None, **attrs: Any
) -> tuple[object, ...]:
    return x, _config("Pooling3DConfig", _window(kernel_shape, dilations=dilations, **attrs), isNCDHW=True)


def _columns(call: Call, whole: Shape, image: Shape, kernel: Shape) -> Rearrangement:
    """ND4J's columns have an axis for the channels, each axis of the kernel, and each of the windows."""
    counts = window_counts(
        image[2:], kernel, *(call.attrs[name] for name in ("strides", "pads", "dilations"))
    )
    return reshaping(whole, (*image[:2], *kernel, *counts))


def _giving_columns(call: Call) -> Representation:
    if call.broken:
        return Representation()
    return Representation(
        output=_columns(call, call.outputs[0].shape, call.inputs[0].shape, call.attrs["kernel_shape"])
    )


def _taking_columns(call: Call) -> Representation:
    return Representation(
        {0: _columns(call, call.inputs[0].shape, call.outputs[0].shape, call.attrs["block_shape"])}
    )


def _col2im(x: Array, image_shape: Shape, strides: Shape, pads: Shape, dilations: Shape, **_: Any) -> Args:
    return Args([x], i=[*strides, *pads[:2], *image_shape, *dilations, _VALID_PADDING])


_VOLUMES = {"dataFormat": "NCDHW"}

BINDINGS = (
    _convolution(
        "conv1d", "conv1d", "Conv1D", "Conv1DConfig", (_GROUPS,), _kernel_first, {"paddingMode": _VALID}
    ),
    _convolution("conv2d", "conv2d", "Conv2D", "Conv2DConfig", (_GROUPS,), _kernel_first),
    _convolution(
        "conv2d", "depthwise_conv2d", "DepthwiseConv2D", "Conv2DConfig", (_NOT_DEPTHWISE,), _by_channel
    ),
    _convolution(
        "conv3d",
        "conv3dnew",
        "Conv3D",
        "Conv3DConfig",
        (_GROUPS,),
        _kernel_first,
        {**_VOLUMES, "paddingMode": _VALID},
    ),
    _convolution(
        "conv2d_transpose",
        "deconv2d",
        "DeConv2D",
        "DeConv2DConfig",
        (_GROUPS, _OUTPUT_PADDING),
        _kernel_first,
    ),
    _convolution(
        "conv3d_transpose",
        "deconv3d",
        "DeConv3D",
        "DeConv3DConfig",
        (_GROUPS, _OUTPUT_PADDING),
        _kernel_first,
        _VOLUMES,
    ),
    bind(
        "max_pool2d",
        NUMBERS,
        with_bp("maxpool2d", _pool_args),
        Graph(f"{_PACKAGE}.MaxPooling2D", _pool2d_node),
        limits=(_UNEVEN_PADS,),
        conventions=FIRST_EXTREME,
    ),
    bind(
        "max_pool3d",
        FLOATS,
        with_bp("maxpool3dnew", _pool_args),
        Graph(f"{_PACKAGE}.MaxPooling3D", _pool3d_node),
        limits=(_UNEVEN_PADS,),
        conventions=FIRST_EXTREME,
    ),
    bind(
        "avg_pool2d",
        FLOATS,
        with_bp("avgpool2d", _pool_args),
        Graph(f"{_PACKAGE}.AvgPooling2D", _pool2d_node),
        limits=(_UNEVEN_PADS,),
    ),
    bind("avg_pool3d", FLOATS, with_bp("avgpool3dnew", _pool_args), limits=(_UNEVEN_PADS,)),
    bind(
        "avg_pool3d",
        FLOATS,
        Graph(f"{_PACKAGE}.AvgPooling3D", _pool3d_node),
        limits=(_UNEVEN_PADS, _COUNTED_PADS),
    ),
    bind("lp_pool2d", FLOATS, with_bp("pnormpool2d", _norm_pool_args), limits=(_UNEVEN_PADS,)),
    bind(
        "im2col",
        FLOATS,
        with_bp(
            "im2col",
            lambda x, kernel_shape, **attrs: Args([x], i=[*_window(kernel_shape, **attrs), _VALID_PADDING]),
        ),
        limits=(_UNEVEN_PADS,),
        held_by_call=_giving_columns,
    ),
    bind(
        "col2im",
        FLOATS,
        Custom("col2im", _col2im),
        limits=(_UNEVEN_PADS, _COLUMNS_OF_NO_BLOCKS),
        held_by_call=_taking_columns,
    ),
)
