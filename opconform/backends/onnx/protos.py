"""ONNX's messages for a node and its inputs. Reproducers hold copies of these functions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx

from opconform.spec.dtypes import Array

# A node's input: a tensor, or a sequence of them.
Operand = Array | list[Array]


def make_node(op_type: str, inputs: Sequence[str], outputs: int, attrs: Mapping[str, Any]) -> Any:
    """An op of a runtime's own has its domain before its name, as in `com.microsoft.QLinearAdd`."""
    domain, _, op_name = op_type.rpartition(".")
    results = [f"y{position}" for position in range(outputs)]
    node = onnx.helper.make_node(op_name, inputs, results, domain=domain)
    for name, value in attrs.items():
        # An empty list does not say what it is a list of.
        kind = onnx.AttributeProto.INTS if isinstance(value, tuple) else None
        held = onnx.numpy_helper.from_array(value) if isinstance(value, np.ndarray) else value
        node.attribute.append(onnx.helper.make_attribute(name, held, attr_type=kind))
    return node


def declare(name: str, value: Operand, shape: Sequence[int | None] | None) -> Any:
    if isinstance(value, list):
        element = onnx.helper.np_dtype_to_tensor_dtype(value[0].dtype)
        return onnx.helper.make_tensor_sequence_value_info(name, element, shape)
    element = onnx.helper.np_dtype_to_tensor_dtype(value.dtype)
    return onnx.helper.make_tensor_value_info(name, element, shape)


def with_shapes(node: Any) -> list[Any]:
    """A session lists an unknown rank as it does a rank of 0. The length of a Shape tells them apart."""
    return [node, *(onnx.helper.make_node("Shape", [name], [f"{name}_shape"]) for name in node.output)]
