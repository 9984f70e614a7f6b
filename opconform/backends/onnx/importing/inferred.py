"""The types of a model's tensors for given inputs, as far as ONNX's shape inference can tell."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from opconform.backends.onnx.importing.model import Model
from opconform.backends.onnx.importing.nodes import op_of
from opconform.backends.onnx.importing.weights import dtype_of
from opconform.spec.dtypes import NUMPY_DTYPES, Array, Shape, TensorType

# Inference reads the values of constants such as shapes and scales, and no weights.
_MOST_READ = 64
# By tensor whose rank is known, its sizes. One that is not known is None.
Shapes = dict[str, tuple[int | None, ...]]


def inferred_shapes(model: Model, inputs: Mapping[str, Shape], strict: bool) -> Shapes | None:
    """None if a node cannot take what it gets, which only a `strict` inference looks for."""
    types = {name: model.constants.type_of(name) for name in model.constants}
    values = {name: model.constants[name] for name, of in types.items() if math.prod(of.shape) <= _MOST_READ}
    types |= {x.name: TensorType(x.dtype, inputs[x.name]) for x in model.inputs}
    inferred = _inferred(model, model.nodes, types, values, strict)
    if inferred is None:
        return None
    shapes: Shapes = {name: of.shape for name, of in types.items()}
    return shapes | {each.name: _sizes(each, {}) for each in inferred if _has_rank(each)}


def inferred_outputs(
    model: Model, node: onnx.NodeProto, types: Mapping[str, TensorType], values: Mapping[str, Array]
) -> dict[str, TensorType]:
    """The types of a node's outputs, where they follow from those of its inputs and from the known values."""
    if op_of(node) == "com.microsoft.DynamicQuantizeLSTM":
        # ONNX knows nothing of it, and takes an LSTM's shapes from its first input and its attributes.
        as_floats = helper.make_node("LSTM", node.input[:1] * 3, node.output)
        as_floats.attribute.extend(node.attribute)
        node = as_floats
    small = {name: array for name, array in values.items() if array.size <= _MOST_READ}
    return whole_types(_inferred(model, [node], types, small, strict=False) or (), {})


def whole_types(declared: Sequence[onnx.ValueInfoProto], dims: Mapping[str, int]) -> dict[str, TensorType]:
    """Of the declared tensors, those whose every size is given or is one of `dims`."""
    types = {}
    for each in filter(_has_rank, declared):
        element, sizes = each.type.tensor_type.elem_type, _sizes(each, dims)
        known = tuple(size for size in sizes if size is not None and size >= 0)
        if known == sizes and element in helper.get_all_tensor_dtypes():
            types[each.name] = TensorType(dtype_of(element), known)
    return types


def _has_rank(declared: onnx.ValueInfoProto) -> bool:
    return declared.type.tensor_type.HasField("shape")


def _sizes(declared: onnx.ValueInfoProto, dims: Mapping[str, int]) -> tuple[int | None, ...]:
    return tuple(
        dim.dim_value if dim.HasField("dim_value") else dims.get(dim.dim_param)
        for dim in declared.type.tensor_type.shape.dim
    )


def _inferred(
    model: Model,
    nodes: Sequence[onnx.NodeProto],
    types: Mapping[str, TensorType],
    values: Mapping[str, Array],
    strict: bool,
) -> Any:
    inputs = [
        helper.make_tensor_value_info(name, _onnx_type(of.dtype), of.shape)
        for name, of in types.items()
        if name not in values
    ]
    constants = [numpy_helper.from_array(array, name) for name, array in values.items()]
    graph = helper.make_graph(nodes, "shapes", inputs, [], constants)
    proto = helper.make_model(graph, opset_imports=model.proto.opset_import)
    try:
        return onnx.shape_inference.infer_shapes(proto, strict_mode=strict, data_prop=True).graph.value_info
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError, RuntimeError, ValueError):
        return None


def _onnx_type(dtype: str) -> int:
    """Shapes are all that is wanted of a tensor whose dtype we lack."""
    return helper.np_dtype_to_tensor_dtype(NUMPY_DTYPES.get(dtype, np.dtype(np.float32)))
