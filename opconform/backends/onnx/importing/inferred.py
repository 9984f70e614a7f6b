"""The shapes of a model's tensors for given inputs, as far as ONNX's shape inference can tell."""

import math
from collections.abc import Mapping

import numpy as np
import onnx
from onnx import helper, numpy_helper

from opconform.backends.onnx.importing.model import Model
from opconform.spec.dtypes import NUMPY_DTYPES, Shape

# Inference reads the values of constants such as shapes and scales, and no weights.
_MOST_READ = 64
# By tensor whose rank is known, its sizes. One that is not known is None.
Shapes = dict[str, tuple[int | None, ...]]


def _onnx_type(dtype: str) -> int:
    return helper.np_dtype_to_tensor_dtype(NUMPY_DTYPES.get(dtype, np.dtype(np.float32)))


def inferred_shapes(model: Model, inputs: Mapping[str, Shape], strict: bool) -> Shapes | None:
    """None if a node cannot take what it gets, which only a `strict` inference looks for."""
    declared = [
        helper.make_tensor_value_info(x.name, _onnx_type(x.dtype), inputs[x.name]) for x in model.inputs
    ]
    small, shapes = [], Shapes(inputs)
    for name in model.constants:
        of = model.constants.type_of(name)
        shapes[name] = of.shape
        if math.prod(of.shape) <= _MOST_READ:
            small.append(numpy_helper.from_array(model.constants[name], name))
        else:
            declared.append(helper.make_tensor_value_info(name, _onnx_type(of.dtype), of.shape))
    graph = helper.make_graph(model.nodes, "shapes", declared, [], small)
    proto = helper.make_model(graph, opset_imports=model.proto.opset_import)
    try:
        inferred = onnx.shape_inference.infer_shapes(proto, strict_mode=strict, data_prop=True)
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError, RuntimeError, ValueError):
        return None
    for each in inferred.graph.value_info:
        if each.type.tensor_type.HasField("shape"):
            dims = each.type.tensor_type.shape.dim
            shapes[each.name] = tuple(dim.dim_value if dim.HasField("dim_value") else None for dim in dims)
    return shapes
