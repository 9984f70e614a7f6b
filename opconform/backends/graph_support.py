"""A graph's nodes as a route sees them, and whether it takes them."""

from collections.abc import Sequence

import numpy as np

from opconform.backends.protocol import Call, GraphRoute
from opconform.graphs.graph import Graph, Node
from opconform.spec.dtypes import NUMPY_DTYPES, Array
from opconform.spec.library import SpecLibrary
from opconform.spec.options import extensions_used, options_given
from opconform.spec.tensor import Tensor


def why_graph_unsupported(library: SpecLibrary, route: GraphRoute, graph: Graph) -> str | None:
    for node in graph.nodes:
        if node.op not in route.ops:
            return f"the route does not take {node.op}"
        if node.op in route.options and library[node.op].options:
            spec = library[node.op].taking(node.given)
            inputs = [Tensor.of(array) for array in stand_ins(graph, node)]
            for option in (*options_given(spec, node.attrs), *extensions_used(spec, inputs, node.attrs)):
                if option not in route.options[node.op]:
                    return f"the route does not take {option} in {node.op}"
    return route.why_unsupported(graph)


def call_of_node(graph: Graph, node: Node) -> Call:
    # Views, since a row tells its inputs apart by identity, and one tensor may be two of them.
    inputs = tuple(array.view() for array in stand_ins(graph, node))
    return Call(inputs, node.attrs, tuple(graph.types[name] for name in node.outputs), given=node.given)


def stand_ins(graph: Graph, node: Node) -> Sequence[Array]:
    """An array for each input of a node: the constant, or else zeros that take no memory."""
    arrays = []
    for name in node.inputs:
        zero = np.zeros((), NUMPY_DTYPES[graph.types[name].dtype])
        arrays.append(graph.constants.get(name, np.broadcast_to(zero, graph.types[name].shape)))
    return arrays
