"""An ONNX model as plain data, from which both its file and a reproducer's source are written."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import onnx

from opconform.backends.onnx import protos
from opconform.spec.dtypes import Array


class OnnxNode(NamedTuple):
    op_type: str
    # An empty name stands for an input that is left out.
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    attrs: Mapping[str, Any]


class Declared(NamedTuple):
    """An input or output of a model. None leaves a dtype, a shape or a size open."""

    name: str
    dtype: str | None = None
    shape: tuple[int | None, ...] | None = None
    sequence: bool = False


class OnnxModel(NamedTuple):
    nodes: tuple[OnnxNode, ...]
    inputs: tuple[Declared, ...]
    outputs: tuple[Declared, ...]
    constants: Mapping[str, Array]
    opset: int

    def proto(self) -> onnx.ModelProto:
        nodes = [protos.make_node(*node) for node in self.nodes]
        inputs = [protos.declare(*each) for each in self.inputs]
        outputs = [protos.declare(*each) for each in self.outputs]
        return protos.make_model(nodes, inputs, outputs, self.constants, self.opset)

    def serialised(self) -> bytes:
        return self.proto().SerializeToString()
