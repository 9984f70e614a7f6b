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


def _zero_bias(channels: int) -> Var:
    return constant(np.zeros(max(channels, 0), np.float32))


def _conv2d(x: Var, w: Var, strides: Ints, pads: Ints, dilations: Ints, groups: int) -> Var:
    # Only the CAFFE mode reads explicit pads.
    return F.conv2d(
        x, w, _zero_bias(prod(w.shape[:1])), strides[::-1], pads, dilations[::-1], groups, F.CAFFE
    )


def _conv_module(x: Var, w: Var, strides: Ints, pads: Ints, dilations: Ints, groups: int) -> Var:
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
        False,
        F.CAFFE,
    )
    module.load_parameters([w])
    module.train(False)
    return module.forward(x)


def _conv2d_transpose(
    x: Var, w: Var, strides: Ints, pads: Ints, dilations: Ints, groups: int, **_: Any
) -> Var:
    bias = _zero_bias(prod(w.shape[1:2]) * groups)
    return F.conv2d_transpose(x, w, bias, strides[::-1], pads, dilations[::-1], groups, F.CAFFE)


def _deconvolution(
    x: Var, w: Var, strides: Ints, pads: Ints, dilations: Ints, groups: int, output_padding: Ints
) -> list[Var]:
    inputs, outputs_per_group, height, width = w.shape
    common = {
        "kernelY": height,
        "kernelX": width,
        "strideY": strides[0],
        "strideX": strides[1],
        "dilateY": dilations[0],
        "dilateX": dilations[1],
        "group": groups,
        "inputCount": inputs,
        "outputCount": outputs_per_group * groups,
        "pads": pads,
        "outPads": output_padding,
    }
    name = "DeconvolutionDepthwise" if groups > 1 else "Deconvolution"
    return load_op(name, [x], common=common, weight=elements(w), bias=[0.0] * (outputs_per_group * groups))


def _is_grouped_but_not_depthwise(call: Call) -> bool:
    groups = call.attrs["groups"]
    return groups > 1 and call.inputs[1].shape[:2] != (groups, 1)


_CONVOLUTIONS = (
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
BINDINGS = tuple(replace(binding, layouts=PACKED, operands=1) for binding in _CONVOLUTIONS)
