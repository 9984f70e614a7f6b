"""ONNX's messages for a model and its parts. Reproducers hold copies of these functions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx

from opconform.spec.dtypes import Array

# A node's input: a tensor, or a sequence of them.
Operand = Array | list[Array]


def make_node(op_type: str, inputs: Sequence[str], outputs: Sequence[str], attrs: Mapping[str, Any]) -> Any:
    """An op of a runtime's own has its domain before its name, as in `com.microsoft.QLinearAdd`."""
    domain, _, op_name = op_type.rpartition(".")
    node = onnx.helper.make_node(op_name, inputs, outputs, domain=domain)
    for name, value in attrs.items():
        # An empty list does not say what it is a list of.
        kind = onnx.AttributeProto.INTS if isinstance(value, tuple) else None
        held = onnx.numpy_helper.from_array(value) if isinstance(value, np.ndarray) else value
        node.attribute.append(onnx.helper.make_attribute(name, held, attr_type=kind))
    return node


def declare(
    name: str, dtype: str | None = None, shape: Sequence[int | None] | None = None, sequence: bool = False
) -> Any:
    """None leaves a dtype, a shape or a size open."""
    if dtype is None:
        return onnx.ValueInfoProto(name=name)
    element = onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    if sequence:
        return onnx.helper.make_tensor_sequence_value_info(name, element, shape)
    return onnx.helper.make_tensor_value_info(name, element, shape)


def make_model(
    nodes: Sequence[Any],
    inputs: Sequence[Any],
    outputs: Sequence[Any],
    constants: Mapping[str, Array],
    opset: int,
) -> onnx.ModelProto:
    initializers = [onnx.numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = onnx.helper.make_graph(nodes, "case", inputs, outputs, initializers)
    model = onnx.helper.make_model_gen_version(graph, opset_imports=[onnx.helper.make_opsetid("", opset)])
    model.opset_import.extend(onnx.helper.make_opsetid(node.domain, 1) for node in nodes if node.domain)
    return model
