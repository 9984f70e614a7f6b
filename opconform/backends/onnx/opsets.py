"""Restates a node, which its row writes for the newest op set, as exporters write it for an older one."""

from collections.abc import Mapping, Sequence

from onnx import defs

from opconform.backends.onnx import schemas
from opconform.backends.onnx.models import OnnxNode
from opconform.spec.dtypes import Array

NEWEST = defs.onnx_opset_version()
# The first that has LayerNormalization, and the last in which reductions take their axes as an attribute.
USUAL = 17

# The op set that brought a value of an attribute. The schemas say this only in words.
_VALUE_SINCE = {
    ("Pad", "mode", "wrap"): 19,
    ("Resize", "coordinate_transformation_mode", "half_pixel_symmetric"): 19,
    ("ScatterElements", "reduction", "max"): 18,
    ("ScatterElements", "reduction", "min"): 18,
    ("ScatterND", "reduction", "max"): 18,
    ("ScatterND", "reduction", "min"): 18,
}
# Ops that meant something else before: GridSample had other modes and no volumes, GroupNormalization had
# one scale for each group, and BitShift left large counts undefined.
_MEANING_SINCE = {"GridSample": 20, "GroupNormalization": 21, "BitShift": 28}
# Before this, Mod took floats only with `fmod`.
FLOAT_REMAINDER_SINCE = 28


def restated(
    node: OnnxNode, opset: int, dtypes: Mapping[str, str], operands: Mapping[str, Array]
) -> OnnxNode | None:
    """None if the op set cannot say it. `dtypes` has those of the node's tensors that are known.

    Of `operands`, it reads the values only of those that the row made from attributes.
    """
    if not defs.has(node.op_type):
        return node
    if not schemas.exists(node.op_type, opset) or opset < _first_with_meaning(node, dtypes):
        return None
    schema = schemas.schema(node.op_type, opset)
    inputs, attrs = list(node.inputs), dict(node.attrs)
    while inputs and not inputs[-1]:
        inputs.pop()
    # Exporters leave out these two flags where they change nothing, and some fusions go by that.
    if "allowzero" in attrs and operands[inputs[1]].all():
        del attrs["allowzero"]
    if "noop_with_empty_axes" in attrs and operands[inputs[1]].size:
        del attrs["noop_with_empty_axes"]
        if "axes" in schema.attributes:
            attrs["axes"] = tuple(operands[inputs.pop()].tolist())
    # They always write this one, though it follows from the weights.
    if node.op_type in ("Conv", "ConvTranspose"):
        attrs["kernel_shape"] = operands[inputs[1]].shape[2:]
    for name in attrs.keys() - schema.attributes.keys():
        if not schemas.is_default(node.op_type, NEWEST, name, attrs.pop(name)):
            return None
    if len(inputs) > schema.max_input:
        return None
    typed = [*_variables(inputs, schema.inputs), *_variables(node.outputs, schema.outputs)]
    for name, variable in typed:
        if name in dtypes and dtypes[name] not in schemas.allowed_dtypes(node.op_type, opset, variable):
            return None
    return OnnxNode(node.op_type, tuple(inputs), node.outputs, attrs)


def bound_variables(node: OnnxNode, opset: int, dtypes: Mapping[str, str]) -> dict[str, str]:
    """The dtype of each of the schema's type variables that one of the node's tensors has."""
    schema = schemas.schema(node.op_type, opset)
    typed = [*_variables(node.inputs, schema.inputs), *_variables(node.outputs, schema.outputs)]
    return {variable: dtypes[name] for name, variable in typed if name in dtypes}


def _variables(
    names: Sequence[str], formals: Sequence[defs.OpSchema.FormalParameter]
) -> list[tuple[str, str]]:
    """A variadic parameter is the last."""
    return [(name, formals[min(position, len(formals) - 1)].type_str) for position, name in enumerate(names)]


def _first_with_meaning(node: OnnxNode, dtypes: Mapping[str, str]) -> int:
    if node.op_type == "Mod" and not node.attrs.get("fmod") and "float" in dtypes[node.inputs[0]]:
        return FLOAT_REMAINDER_SINCE
    words = [(name, value) for name, value in node.attrs.items() if isinstance(value, str)]
    by_value = (_VALUE_SINCE.get((node.op_type, name, word), 1) for name, word in words)
    return max([_MEANING_SINCE.get(node.op_type, 1), *by_value])
