"""Run a whole graph in SameDiff.

Unlike the routes of one node, this leaves SameDiff its own memory manager. That hands a finished node's array
to a later one, which is a way to go wrong that only a graph can show.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.backends.jvm.objects import Java, java, objects
from opconform.backends.nd4j.arguments import longs, to_java
from opconform.backends.nd4j.arrays import Arena, java_dtype, read_array
from opconform.backends.nd4j.jvm import bridge, op_class, refusals
from opconform.backends.nd4j.lowering import ROWS, Construction, InexpressibleError, Variable, lowered
from opconform.backends.nd4j.samediff import VARIABLE
from opconform.backends.options import named_by
from opconform.backends.protocol import GraphDemonstration, GraphRoute, RefusedError
from opconform.graphs.graph import Graph
from opconform.results.model import Reproducer
from opconform.spec.dtypes import Array

NAME = "SameDiff"


def graph_route(reproducer: Callable[[GraphDemonstration], Reproducer]) -> GraphRoute:
    conventions, options = {}, {}
    for op, rows in ROWS.items():
        conventions[op] = {name: each for binding, _ in rows for name, each in binding.conventions.items()}
        options[op] = tuple(
            option for binding, entry in rows for option in (*named_by(entry.args), *binding.options)
        )
    return GraphRoute(
        NAME,
        _prepare,
        tuple(ROWS),
        _why_unsupported,
        conventions={op: variants for op, variants in conventions.items() if variants},
        options=options,
        reproducer=reproducer,
    )


@dataclass(frozen=True)
class _Prepared:
    graph: Java
    # SameDiff's name for each of our inputs, and those of the outputs.
    inputs: Mapping[str, str]
    outputs: list[str]

    def __call__(self, feeds: Mapping[str, Array]) -> list[Array]:
        with Arena("c") as arena:
            fed = java("java.util.HashMap")()
            for ours, theirs in self.inputs.items():
                fed.put(theirs, arena.input(feeds[ours]))
            with refusals():
                results = self.graph.output(fed, *dict.fromkeys(self.outputs))
            return [read_array(results[name]) for name in self.outputs]


def _why_unsupported(graph: Graph) -> str | None:
    try:
        lowered(graph)
    except InexpressibleError as error:
        return str(error)
    return None


def _prepare(graph: Graph) -> _Prepared:
    building = _Building(graph)
    with refusals():
        for construction in lowered(graph):
            building.construct(construction)
        inputs = {name: building.variable(name).name() for name in graph.inputs}
        return _Prepared(building.theirs.graph, inputs, [building.variable(y).name() for y in graph.outputs])


class _Building:
    """A SameDiff graph under construction."""

    def __init__(self, graph: Graph) -> None:
        self.theirs = bridge("Graph")()
        self._constants = graph.constants
        self._variables: dict[str, Java] = {}
        for name in graph.inputs:
            dtype, shape = java_dtype(graph.types[name].dtype), to_java(longs(graph.types[name].shape))
            self._variables[name] = self.theirs.placeholder(dtype, shape, None)

    def variable(self, name: str) -> Java:
        if name not in self._variables:
            self._variables[name] = self._constant(self._constants[name])
        return self._variables[name]

    def construct(self, construction: Construction) -> None:
        path, outputs = construction.path, construction.outputs
        arguments = map(self._argument, construction.arguments)
        results = op_class(path)(self.theirs.graph, *arguments).outputVariables()
        if len(results) < len(outputs):
            raise RefusedError(f"{path} has {len(results)} outputs, and not {len(outputs)}")
        self._variables.update(zip(outputs, results, strict=False))

    def _argument(self, argument: Any) -> Java:
        match argument:
            case list():
                return objects(VARIABLE, map(self._argument, argument))
            case Variable():
                return self.variable(argument.name)
            case np.ndarray():
                return self._constant(argument)
        return to_java(argument)

    def _constant(self, value: Array) -> Java:
        """A copy in ND4J's own memory, since the graph outlasts an arena."""
        with Arena("c") as arena:
            return self.theirs.constant(arena.input(value).dup())
