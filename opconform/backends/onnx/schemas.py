"""What ONNX's schemas say of an op's types and attributes."""

from functools import cache
from typing import Any

import numpy as np
from onnx import defs, helper

from opconform.spec.dtypes import ALL_DTYPES

_OUR_NAMES = {dtype.replace("_", ""): dtype for dtype in ALL_DTYPES} | {
    "float": "float32",
    "double": "float64",
}
# Lists whose default the schemas give only in words.
_DEFAULT_ITEMS = {"strides": 1, "dilations": 1, "pads": 0, "output_padding": 0}


def dtype_named(onnx_type: str) -> str:
    """From a type such as `tensor(float)` or `seq(tensor(float))`."""
    element = onnx_type.rstrip(")").rpartition("(")[2]
    return _OUR_NAMES.get(element, element)


@cache
def schema(op_type: str, opset: int) -> Any:
    return defs.get_schema(op_type, opset)


@cache
def allowed_dtypes(op_type: str, opset: int, variable: str) -> frozenset[str]:
    """What a type variable may be. A parameter of one fixed type has that type in place of a variable."""
    constraints = {each.type_param_str: each for each in schema(op_type, opset).type_constraints}
    types = constraints[variable].allowed_type_strs if variable in constraints else [variable]
    return frozenset(map(dtype_named, types))


def exists(op_type: str, opset: int) -> bool:
    return defs.has(op_type, opset) and not schema(op_type, opset).deprecated


def is_default(op_type: str, opset: int, attribute: str, value: Any) -> bool:
    if not defs.has(op_type):
        return False
    default = schema(op_type, opset).attributes[attribute].default_value
    if not default.type:
        return attribute in _DEFAULT_ITEMS and set(value) == {_DEFAULT_ITEMS[attribute]}
    held = helper.get_attribute_value(default)
    if isinstance(held, float):
        return held == float(np.float32(value))
    return (held.decode() if isinstance(held, bytes) else held) == value
