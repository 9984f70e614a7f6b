"""Nodes of the ops that move data, and of those that make a tensor."""

from collections.abc import Sequence
from ctypes import Structure
from functools import partial

from opconform.backends.nnacl import structs
from opconform.backends.nnacl.graph import NnaclNode
from opconform.backends.nnacl.nodes.generic import along_axis, indexed, int32
from opconform.backends.protocol import Call
from opconform.spec.dtypes import Array, dtype_name

concat = partial(along_axis, structs.ConcatParameter)
stack = partial(along_axis, structs.StackParameter)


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


def unsqueeze(call: Call) -> NnaclNode:
    axes = call.attrs["axes"]
    return NnaclNode(call.inputs, structs.UnSqueezeParameter(dims_=axes, num_dim_=len(axes)))


flatten = partial(along_axis, structs.FlattenParameter)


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


def _paired(margins: Sequence[int]) -> Array:
    """From the top, left, bottom and right to a pair for each axis."""
    return int32(margins).reshape(2, 2).T


def _with_blocks(margins: str, call: Call) -> NnaclNode:
    """The three-input form, which is TensorFlow's."""
    return NnaclNode((*call.inputs, int32(call.attrs["block_shape"]), _paired(call.attrs[margins])), images=1)


batch_to_space = partial(_with_blocks, "crops")
space_to_batch_nd = partial(_with_blocks, "pads")


def space_to_batch(call: Call) -> NnaclNode:
    pads = tuple(_paired(call.attrs["pads"]).flat)
    parameter = structs.SpaceToBatchParameter(block_sizes_=call.attrs["block_shape"], paddings_=pads, m_=2)
    return NnaclNode(call.inputs, parameter, images=1)


def shape_of(call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, indices=(0,))


def ragged_range(call: Call) -> NnaclNode:
    """With scalars it makes one row. Its first output says where each row starts."""
    return NnaclNode(call.inputs, leading_outputs=1)


def fill(call: Call) -> NnaclNode:
    return NnaclNode((*call.inputs, int32(call.attrs["shape"])))


def fill_v2(call: Call) -> NnaclNode:
    return NnaclNode((int32(call.attrs["shape"]), *call.inputs))


def constant_of_shape(call: Call) -> NnaclNode:
    parameter = structs.ConstantOfShapeParameter(data_type_=structs.TYPE_IDS[dtype_name(call.inputs[0])])
    return NnaclNode((int32(call.attrs["shape"]),), parameter)
