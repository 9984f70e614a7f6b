"""What the condition of a rule can see of a graph that holds the rule's pattern."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from opconform.graphs.graph import Graph, Node
from opconform.graphs.subgraphs import Match, constant_tensors, optional_inputs, uses
from opconform.spec.choices import Choices, choices_of
from opconform.spec.condition import Condition, compile_condition
from opconform.spec.dtypes import Array
from opconform.spec.errors import Location
from opconform.spec.library import SpecLibrary
from opconform.spec.tensor import Tensor

# Lists of names: the tensors that an optimiser knows in advance, and those that are outputs of the graph.
CONSTANTS = "constants"
OUTPUTS = "outputs"
# Those that a node outside the pattern takes too.
SHARED = "shared"
LISTS = (CONSTANTS, OUTPUTS, SHARED)


def option_name(node: Node, name: str) -> str:
    """An attribute or an optional input goes by the node's first result, as in `y_axis`."""
    return f"{node.outputs[0]}_{name}"


def pattern_condition(library: SpecLibrary, pattern: Graph, source: str, where: Location) -> Condition:
    known, choices = [*pattern.types, *LISTS], dict[str, Choices]()
    for node in pattern.nodes:
        spec = library[node.op]
        known += [option_name(node, name) for name in (*spec.attrs, *spec.optional_inputs)]
        choices |= {option_name(node, name): each for name, each in choices_of(spec).items()}
    choices |= dict.fromkeys(LISTS, Choices("tensor", tuple(pattern.types), is_list=True))
    hashable = tuple((name, replace(each, words=tuple(each.words))) for name, each in choices.items())
    return _compiled(source, where, tuple(known), hashable)


@lru_cache(maxsize=4096)
def _compiled(
    source: str,
    where: Location,
    known: tuple[str, ...],
    choices: tuple[tuple[str, Choices], ...],
) -> Condition:
    return compile_condition(source, where, known, (), dict(choices))


def names_of_match(
    library: SpecLibrary, pattern: Graph, graph: Graph, match: Match, tensors: Mapping[str, Array]
) -> dict[str, Any]:
    """`tensors` has the value of each of the graph's."""
    names: dict[str, Any] = {}
    for ours, position in zip(pattern.nodes, match.nodes, strict=True):
        node = graph.nodes[position]
        optional = {name: Tensor.of(tensors[tensor]) for name, tensor in optional_inputs(node).items()}
        options = {**library[node.op].left_out, **optional, **node.attrs}
        names |= {option_name(ours, name): value for name, value in options.items()}
    others = tuple(node for position, node in enumerate(graph.nodes) if position not in match.nodes)
    lists = {
        CONSTANTS: constant_tensors(graph),
        OUTPUTS: set(graph.outputs),
        SHARED: set(uses(Graph(others, (), (), {}))),
    }
    for key, members in lists.items():
        names[key] = tuple(ours for ours, theirs in match.tensors.items() if theirs in members)
    return names | {ours: Tensor.of(tensors[theirs]) for ours, theirs in match.tensors.items()}
