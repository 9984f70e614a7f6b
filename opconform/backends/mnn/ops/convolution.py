"""Convolutions. MNN gives kernel sizes, strides and dilations as (x, y), but four pads as the spec does."""

from dataclasses import replace
from math import prod
from typing import Any

import MNN
import numpy as np

from opconform.backends.mnn.binding import EVERY_INPUT, PACKED, MnnBinding
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Ints, Var, constant, elements
from opconform.backends.protocol import Call, Limit


def _or_zeros(bias: Var | None, channels: int) -> Var:
    return constant(np.zeros(max(channels, 0), np.float32)) if bias is None else bias


def window_fields(kernel: Ints, strides: Ints, pads: Ints, dilations: Ints) -> dict[str, Any]:
    """As the fields of a Convolution2DCommon."""
    pairs = {"kernel": kernel, "stride": strides, "dilate": dilations}
    fields = {
        name + axis: size for name, pair in pairs.items() for axis, size in zip("YX", pair, strict=True)
    }
    return {**fields, "pads": pads}


def _volume_fields(
    kernel: Ints, strides: Ints, pads: Ints, dilations: Ints, inputs: int, outputs: int
) -> dict[str, Any]:
    """As the fields of a Convolution3DCommon."""
    window = {"kernels": kernel, "strides": strides, "pads": pads, "dilates": dilations}
    return {**window, "inputCount": inputs, "outputCount": outputs}


def _conv2d(
    x: Var, w: Var, strides: Ints, pads: Ints, dilations: Ints, groups: int, bias: Var | None = None
) -> Var:
    # Only the CAFFE mode reads explicit pads.
    bias = _or_zeros(bias, prod(w.shape[:1]))
    return F.conv2d(x, w, bias, strides[::-1], pads, dilations[::-1], groups, F.CAFFE)


def _conv_module(
    x: Var, w: Var, strides: Ints, pads: Ints, dilations: Ints, groups: int, bias: Var | None = None
) -> Var:
    """Out of training, the module stores its weights in the op, which opens the way to Winograd."""
    channels, _, height, width = w.shape
    module = MNN.nn.conv(
        x.shape[1],
        channels,
        [width, height],
        strides[::-1],
        pads,
        dilations[::-1],
        groups > 1,
        bias is not None,
        F.CAFFE,
    )
    module.load_parameters([w] if bias is None else [bias, w])
    module.train(False)
    return module.forward(x)


def _conv2d_transpose(
    x: Var, w: Var, strides: Ints, pads: Ints, dilations: Ints, groups: int, bias: Var | None = None, **_: Any
) -> Var:
    bias = _or_zeros(bias, prod(w.shape[1:2]) * groups)
    return F.conv2d_transpose(x, w, bias, strides[::-1], pads, dilations[::-1], groups, F.CAFFE)


def _deconvolution(
    x: Var,
    w: Var,
    strides: Ints,
    pads: Ints,
    dilations: Ints,
    groups: int,
    output_padding: Ints,
    bias: Var | None = None,
) -> list[Var]:
    inputs, outputs = w.shape[0], w.shape[1] * groups
    common = {
        **window_fields(w.shape[2:], strides, pads, dilations),
        "group": groups,
        "inputCount": inputs,
        "outputCount": outputs,
        "outPads": output_padding,
    }
    name = "DeconvolutionDepthwise" if groups > 1 else "Deconvolution"
    return load_op(name, [x], common=common, weight=elements(w), bias=elements(_or_zeros(bias, outputs)))


def _convolution3d(
    x: Var, w: Var, strides: Ints, pads: Ints, dilations: Ints, bias: Var | None = None, **_: int
) -> list[Var]:
    """The op that MNN's converter first makes of ONNX's Conv."""
    outputs, inputs, *kernel = w.shape
    common = _volume_fields(kernel, strides, pads, dilations, inputs, outputs)
    return load_op(
        "Convolution3D", [x], common=common, weight=elements(w), bias=elements(_or_zeros(bias, outputs))
    )


def _conv_transpose3d(
    x: Var,
    w: Var,
    strides: Ints,
    pads: Ints,
    dilations: Ints,
    output_padding: Ints,
    bias: Var | None = None,
    **_: int,
) -> list[Var]:
    """The op that it first makes of ConvTranspose."""
    inputs, outputs, *kernel = w.shape
    common = {**_volume_fields(kernel, strides, pads, dilations, inputs, outputs), "outPads": output_padding}
    return load_op(
        "ConvTranspose3D", [x], common=common, weight=elements(w), bias=elements(_or_zeros(bias, outputs))
    )


def _im2col(x: Var, kernel_shape: Ints, strides: Ints, pads: Ints, dilations: Ints) -> Var:
    """The op sets the matrices of a batch side by side, and ours stacks them."""
    joined = load_op("Im2Col", [x], common=window_fields(kernel_shape, strides, pads, dilations))[0]
    # Otherwise the rearrangement is fused with the op under test.
    joined.fix_as_const()
    batch, channels, *_ = x.shape
    return F.transpose(F.reshape(joined, [channels * prod(kernel_shape), batch, -1], F.NCHW), [1, 0, 2])


def _col2im(
    x: Var, image_shape: Ints, block_shape: Ints, strides: Ints, pads: Ints, dilations: Ints
) -> list[Var]:
    """The op that MNN's converter writes for TorchScript's col2im."""
    size = constant(np.array(image_shape, np.int32))
    return load_op("Col2Im", [x, size], common=window_fields(block_shape, strides, pads, dilations))


def _is_grouped_but_not_depthwise(call: Call) -> bool:
    groups = call.attrs["groups"]
    return groups > 1 and call.inputs[1].shape[:2] != (groups, 1)


_GROUPS = Limit("MNN's converter splits groups into separate ops", lambda call: call.attrs["groups"] > 1)
_NO_IMAGES = Limit(
    "with no images, the joined matrix does not tell how many windows each has",
    lambda call: call.inputs[0].size == 0,
)

_CONVOLUTIONS = (
    model("conv3d", "Convolution3D", _convolution3d, limits=(_GROUPS,)),
    model("conv3d_transpose", "ConvTranspose3D", _conv_transpose3d, limits=(_GROUPS,)),
    MnnBinding("conv2d", "expr.conv2d", _conv2d, gradients=EVERY_INPUT),
    # The module is built from the weights' shape, so a mismatch cannot be put to it.
    MnnBinding(
        "conv2d",
        "nn.conv",
        _conv_module,
        limits=(Limit("nn.conv has one group, or is depthwise", _is_grouped_but_not_depthwise),),
        checks_rules=False,
    ),
    MnnBinding(
        "conv2d_transpose",
        "expr.conv2d_transpose",
        _conv2d_transpose,
        gradients=EVERY_INPUT,
        limits=(
            Limit(
                "expr.conv2d_transpose has no output padding", lambda call: any(call.attrs["output_padding"])
            ),
        ),
    ),
    model(
        "conv2d_transpose",
        "Deconvolution",
        _deconvolution,
        limits=(Limit("MNN's converter splits groups into separate ops", _is_grouped_but_not_depthwise),),
    ),
)

# Only the image is packed.
BINDINGS = (
    *(replace(binding, layouts=PACKED, operands=1) for binding in _CONVOLUTIONS),
    model("im2col", "Im2Col", _im2col, layouts=("NCHW",), limits=(_NO_IMAGES,)),
    model("col2im", "Col2Im", _col2im, layouts=("NCHW",)),
)
