"""A graph of calls of our ops."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from opconform.spec.dtypes import Array, TensorType


@dataclass(frozen=True)
class Node:
    """One call. Its tensors go by name."""

    op: str
    # In the spec's order, with a variadic one spread out. The optional inputs that are given come last.
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    # Every attribute, defaults included, but an optional one only if it is given.
    attrs: Mapping[str, Any] = field(default_factory=dict)
    # The spec's names of the optional inputs.
    given: tuple[str, ...] = ()
    # The variants that the graph's source prescribes, as ONNX does rounding to even.
    conventions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Graph:
    # Each comes after those whose results it takes.
    nodes: tuple[Node, ...]
    # The tensors that a caller feeds, and those that it gets.
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    # Of every tensor.
    types: Mapping[str, TensorType]
    # The weights. An optimiser sees their values.
    constants: Mapping[str, Array] = field(default_factory=dict)

    @property
    def ops(self) -> list[str]:
        return list(dict.fromkeys(node.op for node in self.nodes))
