"""Write out the calls of the routes in `nd4j.samediff`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.backends.nd4j.binding import Graph, Nd4jBinding, apply
from opconform.backends.nd4j.reproducer.statements import OpWriter, type_and_shape
from opconform.backends.nd4j.samediff import VARIABLE, constructor_inputs, gradient_call
from opconform.backends.protocol import Call
from opconform.spec.dtypes import Array, dtype_name


def graph_forward(java: OpWriter, _: Nd4jBinding, entry: Graph, call: Call) -> None:
    arrays = [java.input(value) for value in java.inputs]
    _build(java, entry, java.inputs, call, {})
    java.call += [
        "String[] names = Arrays.stream(op.outputVariables()).map(SDVariable::name).toArray(String[]::new);",
        "guardOutputs(graph);",
        f"var outputs = graph.output({_feed(java, dict(enumerate(arrays)))}, names);",
        "return Arrays.stream(names).map(outputs::get).toList();",
    ]


def graph_gradient(java: OpWriter, binding: Nd4jBinding, entry: Graph, call: Call) -> None:
    arrays = {position: java.input(value) for position, value in enumerate(java.inputs)}
    trainable = {p: array for p, array in arrays.items() if binding.supplies(p, java.inputs[p])}
    call = gradient_call(entry, call)
    _build(java, entry, java.inputs, call, trainable)
    cotangents = ", ".join(map(java.input, call.dy if entry.weighted_loss else java.dy))
    feed = _feed(java, {position: array for position, array in arrays.items() if position not in trainable})
    gradients = ", ".join(f"outputs.get({_name(position)})" for position in arrays)
    java.call += [
        "// SameDiff differentiates the sum of its losses, so this gives each output dy as its gradient.",
        f"INDArray[] cotangents = {{{cotangents}}};",
        "SDVariable[] ys = op.outputVariables();",
        "for (int k = 0; k < Math.min(ys.length, cotangents.length); k++) {",
        "    ys[k].mul(graph.constant(cotangents[k])).sum().markAsLoss();",
        "}",
        "graph.createGradFunction();",
        'guardOutputs(graph.getFunction("grad"));',
        f"var outputs = graph.calculateGradients({', '.join([feed, *map(_name, trainable)])});",
        f"return Arrays.asList({gradients});",
    ]


def own_gradient(java: OpWriter, binding: Nd4jBinding, entry: Graph, call: Call) -> None:
    arrays = {position: java.input(value) for position, value in enumerate(java.inputs)}
    _build(java, entry, java.inputs, call, {})
    cotangents = ", ".join(f"graph.constant({java.input(dy)})" for dy in java.dy)
    feed = _feed(java, arrays)
    gradients = [
        f"given.get(names.indexOf({_name(position)})).eval({feed})"
        if binding.supplies(position, value)
        else "(INDArray) null"
        for position, value in enumerate(java.inputs)
    ]
    java.call += [
        "op.outputVariables();",
        f"List<SDVariable> given = op.doDiff(Arrays.asList({cotangents}));",
        "List<String> names = List.of(op.argNames());",
        f"return Arrays.asList({', '.join(gradients)});",
    ]


def graph_dtypes(java: OpWriter, _: Nd4jBinding, entry: Graph, call: Call) -> None:
    inputs = constructor_inputs(entry, java.inputs, call)
    _build(java, entry, inputs, call, {})
    present = " && ".join(f"!each.name().equals({_name(p)})" for p in range(len(java.inputs), len(inputs)))
    java.call += [
        "List<DataType> given = new ArrayList<>();",
        f"for (SDVariable each : op.args()) {present and f'if ({present}) '}given.add(each.dataType());",
        *(f"given.add({JAVA_NAMES[dtype_name(surplus)]});" for surplus in java.inputs[len(inputs) :]),
        "return List.copyOf(op.calculateOutputDataTypes(given));",
    ]


def _build(
    java: OpWriter, entry: Graph, inputs: Sequence[Array], call: Call, trainable: dict[int, str]
) -> None:
    java.call.append("SameDiff graph = SameDiff.create();")
    variables = {id(value): java.listing.name(f"input{position}") for position, value in enumerate(inputs)}
    for position, value in enumerate(inputs):
        if position in trainable:
            made = f"var({_name(position)}, {trainable[position]})"
        else:
            made = f"placeHolder({_name(position)}, {type_and_shape(dtype_name(value), value.shape)})"
        java.call.append(f"{java.listing.imported(VARIABLE)} {variables[id(value)]} = graph.{made};")

    def written(argument: Any) -> str:
        if isinstance(argument, list):
            return f"new SDVariable[] {{{', '.join(map(written, argument))}}}"
        if id(argument) in variables:
            return variables[id(argument)]
        if isinstance(argument, np.ndarray):
            return f"graph.constant({java.input(argument)})"
        return java.argument(argument)

    java.new(entry.path, ["graph", *map(written, apply(entry.args, inputs, call))])


def _feed(java: OpWriter, arrays: dict[int, str]) -> str:
    java.call.append(f"var feed = new {java.listing.imported('java.util.HashMap')}<String, INDArray>();")
    java.call += [f"feed.put({_name(position)}, {array});" for position, array in arrays.items()]
    return "feed"


def _name(position: int) -> str:
    return f'"input{position}"'
