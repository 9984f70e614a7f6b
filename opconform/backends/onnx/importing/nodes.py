"""What can be read off an ONNX node."""

from collections.abc import Iterator
from typing import Any

from onnx import GraphProto, NodeProto, helper

_RANDOM = (
    "Bernoulli",
    "Multinomial",
    "RandomNormal",
    "RandomNormalLike",
    "RandomUniform",
    "RandomUniformLike",
)


def domain_named(domain: str) -> str:
    """The default domain has two names."""
    return "" if domain == "ai.onnx" else domain


def op_of(node: NodeProto) -> str:
    """Such as `Relu`, or `com.microsoft.Gelu` for an op that is not ONNX's own."""
    if not node.domain or node.domain.startswith("ai.onnx"):
        return node.op_type
    return f"{node.domain}.{node.op_type}"


def name_of(node: NodeProto) -> str:
    """A node with no name goes by its first output."""
    return node.name or next(filter(None, node.output), node.op_type)


def is_random(node: NodeProto) -> bool:
    return op_of(node) in _RANDOM


def attribute_value(attribute: Any) -> Any:
    value = helper.get_attribute_value(attribute)
    return tuple(map(_decoded, value)) if isinstance(value, list) else _decoded(value)


def _decoded(value: Any) -> Any:
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def attributes_of(node: NodeProto) -> dict[str, Any]:
    return {attribute.name: attribute_value(attribute) for attribute in node.attribute}


def subgraphs_of(node: NodeProto) -> Iterator[GraphProto]:
    for attribute in node.attribute:
        if attribute.HasField("g"):
            yield attribute.g
        yield from attribute.graphs


def with_nested(nodes: Any) -> Iterator[NodeProto]:
    """These nodes, each followed by those of its subgraphs."""
    for node in nodes:
        yield node
        for graph in subgraphs_of(node):
            yield from with_nested(graph.node)


def inputs_of(node: NodeProto) -> list[str]:
    """Each tensor that the node reads, once. That includes those which its subgraphs take from outside."""
    names = [name for name in node.input if name]
    for graph in subgraphs_of(node):
        own = {each.name for each in (*graph.input, *graph.initializer)}
        own.update(each.values.name for each in graph.sparse_initializer)
        own.update(name for inner in graph.node for name in inner.output)
        read = [name for inner in graph.node for name in inputs_of(inner)] + [y.name for y in graph.output]
        names += [name for name in read if name not in own]
    return list(dict.fromkeys(names))
