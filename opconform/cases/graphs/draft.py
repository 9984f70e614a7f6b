"""A graph whose values are still to be drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from opconform.graphs.graph import Node
from opconform.spec.dtypes import Array, TensorType


@dataclass(frozen=True)
class Leaf:
    """A tensor that no node computes."""

    type: TensorType
    # Whether it is an input of the graph, and not a constant.
    fed: bool
    # The range to draw from. None stands for the dtype's usual one.
    span: tuple[float, float] | None = None
    # Values that are part of the pattern, as an exponent is. They are not drawn.
    fixed: Array | None = None


@dataclass(frozen=True)
class Draft:
    nodes: tuple[Node, ...]
    leaves: Mapping[str, Leaf]
    outputs: tuple[str, ...]
    # Of every tensor, as it was traced. A change leaves them as they are, and filling infers them anew.
    types: Mapping[str, TensorType]

    def with_node(self, position: int, node: Node) -> "Draft":
        return replace(self, nodes=(*self.nodes[:position], node, *self.nodes[position + 1 :]))

    def with_leaf(self, name: str, leaf: Leaf) -> "Draft":
        return replace(self, leaves={**self.leaves, name: leaf})

    def unused_name(self, stem: str) -> str:
        taken = {*self.leaves, *(name for node in self.nodes for name in node.outputs)}
        return next(name for number in range(len(taken) + 1) if (name := f"{stem}{number}") not in taken)

    def pruned(self) -> "Draft":
        """Without the nodes and leaves that no output depends on."""
        needed, nodes = set(self.outputs), []
        for node in reversed(self.nodes):
            if not needed.isdisjoint(node.outputs):
                needed.update(node.inputs)
                nodes.append(node)
        leaves = {name: leaf for name, leaf in self.leaves.items() if name in needed}
        return replace(self, nodes=tuple(reversed(nodes)), leaves=leaves)
