"""How much arithmetic an ONNX node does."""

import math
import re
from collections.abc import Mapping, Sequence

from onnx import NodeProto

from opconform.backends.onnx.importing.nodes import attributes_of
from opconform.spec.dtypes import Shape

# By op, the position of its weights.
_CONVOLUTIONS = {"Conv": 1, "ConvInteger": 1, "DeformConv": 1, "FusedConv": 1, "QLinearConv": 3}
_RECURRENT = ("GRU", "LSTM", "RNN")
_ATTENTION = ("Attention", "FlexAttention", "GroupQueryAttention", "MultiHeadAttention")


def work_of(node: NodeProto, shapes: Mapping[str, Sequence[int]]) -> int:
    """Its multiply-adds, or the elements that it writes if it does none or a shape is not known."""
    inputs, outputs = ([tuple(shapes.get(name, ())) for name in names] for names in (node.input, node.output))
    written = sum(math.prod(shapes[name]) for name in node.output if name in shapes)
    try:
        return int(_multiply_adds(node, inputs, outputs[0]) or written)
    except (LookupError, TypeError, ValueError, ZeroDivisionError):
        return int(written)


def _multiply_adds(node: NodeProto, inputs: Sequence[Shape], y: Shape) -> int:
    op = node.op_type
    if op in _CONVOLUTIONS:
        return math.prod(y) * math.prod(inputs[_CONVOLUTIONS[op]][1:])
    if op == "ConvTranspose":
        return math.prod(inputs[0]) * math.prod(inputs[1][1:])
    if "MatMul" in op or op.endswith("Gemm"):
        return math.prod(y) * inputs[0][-2 if attributes_of(node).get("transA") else -1]
    if op in _RECURRENT:
        return math.prod(inputs[0][:2]) * (math.prod(inputs[1]) + math.prod(inputs[2]))
    if op in _ATTENTION:
        return _attention(node, inputs, y)
    if op == "Einsum":
        return _einsum(attributes_of(node)["equation"], inputs)
    return 0


def _attention(node: NodeProto, inputs: Sequence[Shape], y: Shape) -> int:
    """Each query meets each key twice: for its score, and for its value."""
    q = inputs[0]
    if node.op_type == "Attention" and node.domain == "com.microsoft":
        # It makes its queries, keys and values from its input.
        return math.prod(q) * inputs[1][1] + 2 * math.prod(y) * q[1]
    past = inputs[4][2] if node.op_type == "Attention" and len(inputs) > 4 and inputs[4] else 0
    return (math.prod(q) + math.prod(y)) * ((inputs[1] or q)[-2] + past)


def _einsum(equation: str, inputs: Sequence[Shape]) -> int:
    sizes, batch = {}, 1
    for term, shape in zip(re.sub(r"\s|->.*", "", equation).split(","), inputs, strict=True):
        before, _, after = term.partition("...")
        end = len(shape) - len(after)
        for letter, size in zip(before + after, shape[: len(before)] + shape[end:], strict=True):
            sizes[letter] = size
        batch = max(batch, math.prod(shape[len(before) : end]))
    return batch * math.prod(sizes.values())
