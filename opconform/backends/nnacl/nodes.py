"""Each op's inputs and attributes as a node. Invalid values are passed on for the library to refuse."""

from collections.abc import Sequence
from ctypes import Structure
from functools import partial

import numpy as np

from opconform.backends.nnacl import structs
from opconform.backends.nnacl.graph import NnaclNode
from opconform.backends.protocol import Call
from opconform.spec.dtypes import Array


def int32(values: Sequence[int] | Array) -> Array:
    return np.asarray(values, np.int32)


def plain(call: Call) -> NnaclNode:
    """For inference that reads no parameter."""
    return NnaclNode(call.inputs)


def indexed(call: Call) -> NnaclNode:
    """For inference that reads no parameter, of an op whose second input holds indices."""
    x, indices, *others = call.inputs
    return NnaclNode((x, int32(indices), *others))


def arithmetic(call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, structs.ArithmeticParameter())


def exp(call: Call) -> NnaclNode:
    # A base of -1 stands for e.
    return NnaclNode(call.inputs, structs.ExpParameter(base_=-1, scale_=1))


def power(call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, structs.PowParameter(scale_=1))


def cast(call: Call) -> NnaclNode:
    return NnaclNode((*call.inputs, int32([structs.TYPE_IDS[call.attrs["dtype"]]])))


def _along_axis(parameter: type[Structure], call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, parameter(axis_=call.attrs["axis"]))


softmax = partial(_along_axis, structs.SoftmaxParameter)
concat = partial(_along_axis, structs.ConcatParameter)
stack = partial(_along_axis, structs.StackParameter)


def reduce(call: Call) -> NnaclNode:
    parameter = structs.ReduceParameter(keep_dims_=call.attrs["keepdims"])
    return NnaclNode((*call.inputs, int32(call.attrs["axes"])), parameter)


def arg_extreme(call: Call) -> NnaclNode:
    parameter = structs.ArgMinMaxParameter(
        axis_=call.attrs["axis"], topk_=1, keep_dims_=call.attrs["keepdims"]
    )
    return NnaclNode(call.inputs, parameter, indices=(0,))


def top_k(call: Call) -> NnaclNode:
    parameter = structs.TopkParameter(axis_=call.attrs["axis"], sorted_=True)
    return NnaclNode((*call.inputs, int32([call.attrs["k"]])), parameter, outputs=2, indices=(1,))


def segment_sum(call: Call) -> NnaclNode:
    return NnaclNode((*indexed(call).inputs, int32([call.attrs["num_segments"]])))


def broadcast_to(call: Call) -> NnaclNode:
    shape = call.attrs["shape"]
    return NnaclNode(call.inputs, structs.BroadcastToParameter(shape_=shape, shape_size_=len(shape)))


def _with_list(attribute: str, parameter: type[Structure], call: Call) -> NnaclNode:
    return NnaclNode((*call.inputs, int32(call.attrs[attribute])), parameter())


reshape = partial(_with_list, "shape", structs.ReshapeParameter)
permute_dims = partial(_with_list, "axes", structs.TransposeParameter)
tile = partial(_with_list, "repetitions", structs.TileParameter)


def unstack(call: Call) -> NnaclNode:
    # The graph fixes the number of outputs. An invalid call has none, so it gets one.
    count = len(call.outputs) or 1
    return NnaclNode(
        call.inputs, structs.UnstackParameter(num_=count, axis_=call.attrs["axis"]), outputs=count
    )


def split(call: Call) -> NnaclNode:
    sizes = call.attrs["sizes"]
    parameter = structs.SplitParameter(
        num_split_=len(sizes),
        split_count_=len(sizes),
        split_dim_=call.attrs["axis"],
    )
    return NnaclNode(call.inputs, parameter, outputs=len(sizes), lists={"split_sizes_": sizes})


def squeeze(call: Call) -> NnaclNode:
    axes = call.attrs["axis"]
    return NnaclNode(call.inputs, structs.SqueezeParameter(axis_=axes, axis_size_=len(axes)))


def expand_dims(call: Call) -> NnaclNode:
    return NnaclNode((*call.inputs, int32([call.attrs["axis"]])))


def pad(call: Call) -> NnaclNode:
    pads = int32(call.attrs["pads"])
    # nnacl puts each axis's begin and end side by side. An odd number, which is invalid, goes in as it is.
    paired = pads if pads.size % 2 else pads.reshape(2, -1).T
    return NnaclNode((*call.inputs, paired), structs.PadParameter())


def strided_slice(call: Call) -> NnaclNode:
    """The five-input form, which is ONNX's Slice and clamps. The four-input form does not."""
    starts, ends, steps = (int32(call.attrs[name]) for name in ("starts", "ends", "steps"))
    axes = int32(range(len(starts)))
    return NnaclNode((*call.inputs, starts, ends, axes, steps), structs.StridedSliceParameter())


def take(call: Call) -> NnaclNode:
    return NnaclNode((*indexed(call).inputs, int32([call.attrs["axis"]])), structs.GatherParameter())


def one_hot(call: Call) -> NnaclNode:
    """The three-input form, which is ONNX's and counts negative indices from the end."""
    indices, values = call.inputs
    parameter = structs.OneHotParameter(axis_=call.attrs["axis"])
    return NnaclNode((int32(indices), int32([call.attrs["depth"]]), values), parameter)


def _in_blocks(parameter: type[Structure], call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, parameter(block_size_=call.attrs["blocksize"]), images=1)


space_to_depth = partial(_in_blocks, structs.SpaceToDepthParameter)
depth_to_space = partial(_in_blocks, structs.DepthToSpaceParameter)


def matmul(call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, structs.MatMulParameter())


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
    parameter = structs.PoolingParameter(
        pool_mode_=structs.CONSTANTS[mode],
        round_type_=structs.CONSTANTS["RoundType_Floor"],
        **_window(call, stride="strides", window="kernel_shape"),
    )
    return NnaclNode(call.inputs, parameter, images=1)


def batch_norm(call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, images=1)


def layer_norm(call: Call) -> NnaclNode:
    axis = call.attrs["axis"]
    return NnaclNode(call.inputs, structs.LayerNormParameter(begin_norm_axis_=axis, begin_params_axis_=axis))


def resize(call: Call) -> NnaclNode:
    return NnaclNode((*call.inputs, int32(call.attrs["sizes"])), structs.ResizeParameter(), images=1)


def binary_cross_entropy(call: Call) -> NnaclNode:
    reduction = structs.REDUCTIONS[call.attrs["reduction"]]
    return NnaclNode(call.inputs, structs.BinaryCrossEntropyParameter(reduction=reduction))


def nll_loss(call: Call) -> NnaclNode:
    """nnacl also takes a weight for each class, and also returns the total weight."""
    scores, labels = call.inputs
    parameter = structs.NLLLossParameter(reduction_type_=structs.REDUCTIONS[call.attrs["reduction"]])
    return NnaclNode(
        (scores, int32(labels), np.ones(scores.shape[1:2], scores.dtype)), parameter, surplus_outputs=1
    )
