"""Write out the calls of `nd4j.graph_route`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.backends.jvm.reproducer.text import string
from opconform.backends.nd4j.jvm import class_name
from opconform.backends.nd4j.lowering import Variable, lowered
from opconform.backends.nd4j.reproducer.statements import OpWriter, type_and_shape
from opconform.backends.nd4j.samediff import VARIABLE
from opconform.graphs.graph import Graph
from opconform.spec.dtypes import Array


def written_graph(graph: Graph, feeds: Mapping[str, Array]) -> OpWriter:
    leaves = {**feeds, **graph.constants}
    java = OpWriter("c", list(leaves.values()), (), [f"{name}Values" for name in leaves])
    declared, variables = java.listing.imported(VARIABLE), dict[str, str]()

    def declare(name: str, made: str) -> None:
        variables[name] = java.listing.name(name)
        java.call.append(f"{declared} {variables[name]} = {made};")

    def written(argument: Any) -> str:
        match argument:
            case list():
                return f"new {declared}[] {{{', '.join(map(written, argument))}}}"
            case Variable(name):
                if name not in variables:
                    declare(name, written(graph.constants[name]))
                return variables[name]
            case np.ndarray():
                return f"graph.constant({java.input(argument)}.dup())"
        return java.argument(argument)

    java.call.append("SameDiff graph = SameDiff.create();")
    java.call.append(f"var feed = new {java.listing.imported('java.util.HashMap')}<String, INDArray>();")
    for position, name in enumerate(graph.inputs):
        theirs, tensor = string(f"input{position}"), graph.types[name]
        declare(name, f"graph.placeHolder({theirs}, {type_and_shape(tensor.dtype, tensor.shape)})")
        java.call.append(f"feed.put({theirs}, {java.input(feeds[name])});")
    for construction in lowered(graph):
        arguments = ", ".join(["graph", *map(written, construction.arguments)])
        results = f"new {java.listing.imported(class_name(construction.path))}({arguments}).outputVariables()"
        if len(construction.outputs) > 1:
            several = java.listing.name("results")
            java.call.append(f"{declared}[] {several} = {results};")
            results = several
        for position, name in enumerate(construction.outputs):
            declare(name, f"{results}[{position}]")
    names = ", ".join(f"{written(Variable(name))}.name()" for name in graph.outputs)
    java.call += [
        f"String[] names = {{{names}}};",
        "var outputs = graph.output(feed, names);",
        "return Arrays.stream(names).map(outputs::get).toList();",
    ]
    return java
