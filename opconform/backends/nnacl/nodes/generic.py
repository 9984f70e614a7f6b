"""Nodes that suit many op types."""

from collections.abc import Sequence
from ctypes import Structure

import numpy as np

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


def along_axis(parameter: type[Structure], call: Call) -> NnaclNode:
    return NnaclNode(call.inputs, parameter(axis_=call.attrs["axis"]))


def image(call: Call) -> NnaclNode:
    """For inference that reads no parameter, of an op whose first input is an image."""
    return NnaclNode(call.inputs, images=1)
