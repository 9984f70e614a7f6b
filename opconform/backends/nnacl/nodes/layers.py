"""Nodes of the layers and losses of networks."""

from ctypes import Structure
from functools import partial

import numpy as np

from opconform.backends.nnacl import structs
from opconform.backends.nnacl.graph import NnaclNode
from opconform.backends.nnacl.nodes.generic import int32
from opconform.backends.protocol import Call


def matmul(call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, structs.MatMulParameter())


def gemm(call: Call) -> NnaclNode:
    parameter = structs.MatMulParameter(
        has_bias_="c" in call.given,
        a_transpose_=call.attrs.get("transA", False),
        b_transpose_=call.attrs.get("transB", False),
    )
    return NnaclNode(call.inputs, parameter)


def full_connection(call: Call) -> NnaclNode:
    """The axes from `axis_` on are the features."""
    parameter = structs.MatMulParameter(
        has_bias_="c" in call.given, use_axis_=True, axis_=call.inputs[0].ndim - 1, b_transpose_=True
    )
    return NnaclNode(call.inputs, parameter)


def _window(call: Call, **fields: str) -> dict[str, int]:
    """Fields for the pads, and for the height and width of each named pair of attributes."""
    values = dict(zip(("pad_u_", "pad_l_", "pad_d_", "pad_r_"), call.attrs["pads"], strict=True))
    for field, attribute in fields.items():
        values[f"{field}_h_"], values[f"{field}_w_"] = call.attrs[attribute]
    return values


def convolution(call: Call) -> NnaclNode:
    extra = {"output_padding": "output_padding"} if "output_padding" in call.attrs else {}
    window = _window(call, stride="strides", dilation="dilations", **extra)
    # A kernel size of -1 is read from the weights.
    parameter = structs.ConvParameter(kernel_h_=-1, kernel_w_=-1, group_=call.attrs["groups"], **window)
    return NnaclNode(call.inputs, parameter, images=2)


def pool(mode: str, call: Call) -> NnaclNode:
    rounding = "RoundType_Ceil" if call.attrs.get("ceil_mode") else "RoundType_Floor"
    parameter = structs.PoolingParameter(
        pool_mode_=structs.CONSTANTS[mode],
        round_type_=structs.CONSTANTS[rounding],
        **_window(call, stride="strides", window="kernel_shape"),
    )
    return NnaclNode(call.inputs, parameter, images=1)


def global_pool(mode: str, call: Call) -> NnaclNode:
    parameter = structs.PoolingParameter(
        pool_mode_=structs.CONSTANTS[mode],
        round_type_=structs.CONSTANTS["RoundType_Floor"],
        global_=True,
        stride_h_=1,
        stride_w_=1,
    )
    return NnaclNode(call.inputs, parameter, images=1)


def layer_norm(call: Call) -> NnaclNode:
    axis = call.attrs["axis"]
    return NnaclNode(call.inputs, structs.LayerNormParameter(begin_norm_axis_=axis, begin_params_axis_=axis))


def resize(call: Call) -> NnaclNode:
    """The second input has the new sizes, or if it is floating, a scale for each axis."""
    scales = call.attrs.get("scales")
    target = np.array([1, *scales, 1], np.float32) if scales else int32(call.attrs["sizes"])
    return NnaclNode((*call.inputs, target), structs.ResizeParameter(), images=1)


def crop_and_resize(call: Call) -> NnaclNode:
    x, boxes, box_indices = call.inputs
    return NnaclNode((x, boxes, int32(box_indices), int32(call.attrs["crop_size"])), images=1)


def _recurrent(parameter: type[Structure], states: tuple[str, ...], call: Call) -> NnaclNode:
    """nnacl always takes a bias and the first states, so those that are left out are zeros."""
    (x, w, r), given = call.arguments(call.inputs, {})
    is_bidirectional = call.attrs.get("direction") == "bidirectional"
    directions = 2 if is_bidirectional else 1
    # An invalid call may lack any of these axes.
    batch, rows, hidden = x.shape[1:2], r.shape[1:2], r.shape[2:3]
    bias = given.get("bias", np.zeros((directions, 2 * sum(rows)), x.dtype))
    first = [given.get(name, np.zeros((directions, *batch, *hidden), x.dtype)) for name in states]
    return NnaclNode((x, w, r, bias, *first), parameter(bidirectional_=is_bidirectional), 1 + len(states))


lstm = partial(_recurrent, structs.LstmParameter, ("initial_h", "initial_c"))
gru = partial(_recurrent, structs.GruParameter, ("initial_h",))


def binary_cross_entropy(call: Call) -> NnaclNode:
    reduction = structs.REDUCTIONS[call.attrs["reduction"]]
    return NnaclNode(call.inputs, structs.BinaryCrossEntropyParameter(reduction=reduction))


def nll_loss(call: Call) -> NnaclNode:
    """nnacl always takes a weight for each class, and also returns the total weight."""
    (scores, labels), given = call.arguments(call.inputs, {})
    weight = given.get("weight", np.ones(scores.shape[1:2], scores.dtype))
    parameter = structs.NLLLossParameter(reduction_type_=structs.REDUCTIONS[call.attrs["reduction"]])
    return NnaclNode((scores, int32(labels), weight), parameter, surplus_outputs=1)
