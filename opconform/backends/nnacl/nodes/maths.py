"""Nodes of arithmetic, conversions and reductions."""

from functools import partial

from opconform.backends.nnacl import structs
from opconform.backends.nnacl.graph import NnaclNode
from opconform.backends.nnacl.nodes.generic import along_axis, indexed, int32
from opconform.backends.protocol import Call
from opconform.spec.dtypes import Array, dtype_name


def arithmetic(call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, structs.ArithmeticParameter())


def exp(call: Call) -> NnaclNode:
    # A base of -1 stands for e.
    return NnaclNode(call.inputs, structs.ExpParameter(base_=-1, scale_=1))


def power(call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, structs.PowParameter(scale_=1))


def cast(call: Call) -> NnaclNode:
    return NnaclNode((*call.inputs, int32([structs.TYPE_IDS[call.attrs["dtype"]]])))


def quantize(call: Call) -> NnaclNode:
    """The scale and the zero point belong to MindSpore Lite's tensor, and nnacl's has neither."""
    x, _, zero_point = call.inputs
    return _quantized_cast(x, dtype_name(zero_point))


def dequantize(call: Call) -> NnaclNode:
    x, scale, *_ = call.inputs
    return _quantized_cast(x, dtype_name(scale))


def _quantized_cast(x: Array, dtype: str) -> NnaclNode:
    source, target = structs.TYPE_IDS[dtype_name(x)], structs.TYPE_IDS[dtype]
    return NnaclNode((x,), structs.QuantDtypeCastParameter(srcT_=source, dstT_=target))


softmax = partial(along_axis, structs.SoftmaxParameter)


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


def unique(call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, outputs=2, indices=(1,))
