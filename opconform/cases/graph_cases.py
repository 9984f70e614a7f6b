"""Making a case of some nodes, and cutting one up."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from opconform.cases.case import Case
from opconform.graphs.graph import Graph, Node
from opconform.graphs.subgraphs import constant_tensors, uses
from opconform.reference.graphs import graph_values
from opconform.spec.dtypes import NUMPY_DTYPES, Array
from opconform.spec.library import SpecLibrary


def graph_of(case: Case) -> Graph:
    assert case.graph
    return case.graph


def leaves_of(case: Case) -> dict[str, Array]:
    """Its feeds and its constants."""
    graph = graph_of(case)
    return {**dict(zip(graph.inputs, case.inputs, strict=True)), **graph.constants}


def tensors_of(library: SpecLibrary, case: Case) -> dict[str, Array]:
    """Its leaves, and the reference's value of each result, in that result's dtype."""
    leaves = leaves_of(case)
    values = graph_values(library, graph_of(case).nodes, leaves)
    with np.errstate(all="ignore"):
        return {name: y.data.astype(NUMPY_DTYPES[y.dtype]) for name, y in values.items()} | leaves


def case_of_nodes(
    library: SpecLibrary,
    op: str,
    nodes: Sequence[Node],
    arrays: Mapping[str, Array],
    constants: Collection[str],
    outputs: Sequence[str],
) -> Case:
    """What the nodes read and do not make comes from `arrays`. It raises UsageError if a node is invalid."""
    leaves = {name: arrays[name] for name in _read_from_outside(nodes)}
    types = {name: y.type for name, y in graph_values(library, nodes, leaves).items()}
    return _case(op, Graph(tuple(nodes), (), tuple(outputs), types), leaves, constants)


def cut_out(case: Case, tensors: Mapping[str, Array], positions: Collection[int]) -> Case:
    """Those nodes alone, on the `tensors` that they get in the whole. What the others read is an output."""
    graph = graph_of(case)
    nodes = tuple(node for position, node in enumerate(graph.nodes) if position in positions)
    leaves = {name: tensors[name] for name in _read_from_outside(nodes)}
    made = [name for node in nodes for name in node.outputs]
    inside, everywhere = uses(replace(graph, nodes=nodes, outputs=())), uses(graph)
    outputs = tuple(name for name in made if everywhere[name] > inside[name] or not inside[name])
    types = {name: graph.types[name] for name in (*leaves, *made)}
    return _case(case.op, Graph(nodes, (), outputs, types), leaves, constant_tensors(graph))


def node_as_case(case: Case, tensors: Mapping[str, Array], node: Node) -> Case:
    """As a case of the node's own op."""
    outputs = tuple(graph_of(case).types[name] for name in node.outputs)
    return Case(node.op, tuple(tensors[name] for name in node.inputs), node.attrs, outputs, given=node.given)


def plainly_named(case: Case) -> Case:
    """Feeds are x, constants c, inner results t and outputs y, each numbered if there are several."""
    graph = graph_of(case)
    inner = [name for node in graph.nodes for name in node.outputs if name not in graph.outputs]
    groups = {"x": graph.inputs, "c": list(graph.constants), "t": inner, "y": graph.outputs}
    new = {
        name: f"{letter}{number}" if len(names) > 1 else letter
        for letter, names in groups.items()
        for number, name in enumerate(names, 1)
    }

    def renamed(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(new[name] for name in names)

    nodes = tuple(
        replace(each, inputs=renamed(each.inputs), outputs=renamed(each.outputs)) for each in graph.nodes
    )
    types = {new[name]: each for name, each in graph.types.items() if name in new}
    constants = {new[name]: array for name, array in graph.constants.items()}
    return replace(case, graph=Graph(nodes, renamed(graph.inputs), renamed(graph.outputs), types, constants))


def _read_from_outside(nodes: Sequence[Node]) -> list[str]:
    made = {name for node in nodes for name in node.outputs}
    return list(dict.fromkeys(name for node in nodes for name in node.inputs if name not in made))


def _case(op: str, graph: Graph, leaves: Mapping[str, Array], constants: Collection[str]) -> Case:
    # Some runtimes take no model without an input.
    fed = [name for name in leaves if name not in constants] or list(leaves)[:1]
    graph = replace(graph, inputs=tuple(fed), constants={n: x for n, x in leaves.items() if n not in fed})
    outputs = tuple(graph.types[name] for name in graph.outputs)
    return Case(op, tuple(leaves[name] for name in fed), outputs=outputs, graph=graph)
