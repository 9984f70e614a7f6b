"""Parts of a graph, and the places where one graph lies in another."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from opconform.graphs.graph import Graph, Node

COMMUTATIVE = ("add", "multiply", "maximum", "minimum")


class Match(NamedTuple):
    # For each node of the pattern, the position of the graph's.
    nodes: tuple[int, ...]
    # For each tensor of the pattern, the name of the graph's.
    tensors: Mapping[str, str]


def matches(pattern: Graph, graph: Graph) -> Iterator[Match]:
    """Each way in which the graph holds the pattern's ops, wired alike.

    Attributes, shapes and values may differ. A node of the graph may have further optional inputs.
    """

    def extended(so_far: Match) -> Iterator[Match]:
        if len(so_far.nodes) == len(pattern.nodes):
            yield so_far
            return
        wanted = pattern.nodes[len(so_far.nodes)]
        for position, node in enumerate(graph.nodes):
            if node.op != wanted.op or position in so_far.nodes:
                continue
            for operands in _operand_orders(wanted, node):
                tensors = dict(so_far.tensors)
                pairs = zip((*wanted.inputs, *wanted.outputs), (*operands, *node.outputs), strict=True)
                if all(tensors.setdefault(ours, theirs) == theirs for ours, theirs in pairs):
                    yield from extended(Match((*so_far.nodes, position), tensors))

    return extended(Match((), {}))


def optional_inputs(node: Node) -> dict[str, str]:
    """By their names in the spec."""
    return dict(zip(node.given, node.inputs[len(node.inputs) - len(node.given) :], strict=True))


def _operand_orders(wanted: Node, node: Node) -> list[tuple[str, ...]]:
    """The inputs of `node` that may stand for those of `wanted`."""
    optional = optional_inputs(node)
    if len(node.outputs) != len(wanted.outputs) or not optional.keys() >= set(wanted.given):
        return []
    operands = (*node.inputs[: len(node.inputs) - len(optional)], *(optional[name] for name in wanted.given))
    if len(operands) != len(wanted.inputs):
        return []
    return list(dict.fromkeys([operands, operands[::-1]])) if node.op in COMMUTATIVE else [operands]


def wiring(graph: Graph) -> str:
    """Text that is the same for graphs of the same ops and wiring, whatever their names and order."""
    made: dict[str, str] = {}
    calls = []
    for node in graph.nodes:
        operands = [made.get(name, "") for name in node.inputs]
        calls.append(f"{node.op}({','.join(sorted(operands) if node.op in COMMUTATIVE else operands)})")
        # Numbering the calls would depend on their order, and nesting them in full could grow without limit.
        made |= dict.fromkeys(node.outputs, f"{node.op}<{','.join(sorted(each[:20] for each in operands))}>")
    return " ".join(sorted(calls))


def constant_tensors(graph: Graph) -> set[str]:
    """The constants, and all that an optimiser can compute from them alone."""
    constant = set(graph.constants)
    for node in graph.nodes:
        if constant.issuperset(node.inputs):
            constant.update(node.outputs)
    return constant


def uses(graph: Graph) -> Counter[str]:
    """How often each tensor is read. To be an output counts as once."""
    return Counter([*(name for node in graph.nodes for name in node.inputs), *graph.outputs])


def needed_for(nodes: Sequence[Node], outputs: Collection[str]) -> list[Node]:
    needed, kept = set(outputs), []
    for node in reversed(nodes):
        if not needed.isdisjoint(node.outputs):
            needed.update(node.inputs)
            kept.append(node)
    return kept[::-1]
