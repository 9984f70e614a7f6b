"""Run one op as a SameDiff graph: forward, by automatic differentiation, or for its dtype rule alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.backends.jvm.objects import Java, java, numbers, objects
from opconform.backends.nd4j.arguments import to_java
from opconform.backends.nd4j.arrays import Arena, java_dtype, our_dtype, places, read, read_all, read_array
from opconform.backends.nd4j.binding import Graph, Nd4jBinding, apply
from opconform.backends.nd4j.jvm import bridge, op_class, refusals
from opconform.backends.protocol import Call, Inferred, RefusedError
from opconform.spec.dtypes import Array

VARIABLE = "org.nd4j.autodiff.samediff.SDVariable"


def graph_forward(binding: Nd4jBinding, entry: Graph, call: Call) -> list[Array]:
    inputs = binding.holding(call).inputs_there(call.inputs)
    with Arena("c") as arena:
        feed = [arena.input(value) for value in inputs]
        with refusals():
            graph, op = _build(arena, entry, inputs, call, feed)
        return binding.holding(call).outputs_back(read_all(graph.outputs(arena.native, op)))


def graph_gradient(binding: Nd4jBinding, entry: Graph, call: Call) -> list[Array | None]:
    call = gradient_call(entry, call)
    inputs = binding.holding(call).inputs_there(call.inputs)
    trainable = [position for position, value in enumerate(inputs) if binding.supplies(position, value)]
    with Arena("c") as arena:
        feed = [arena.input(value) for value in inputs]
        cotangents = [arena.input(binding.holding(call).output.there(dy)) for dy in call.dy]
        with refusals():
            graph, op = _build(arena, entry, inputs, call, feed, trainable)
        return [
            None if gradient is None else binding.holding(call).gradient_back(position, read(gradient))
            for position, gradient in enumerate(places(graph.gradients(arena.native, op, cotangents)))
        ]


def gradient_call(entry: Graph, call: Call) -> Call:
    """A loss is scaled by its weights, and then differentiated as it stands."""
    if not entry.weighted_loss:
        return call
    (dy,) = call.dy
    return replace(call, attrs={**call.attrs, "weights": dy}, dy=(np.ones_like(dy),))


def own_gradient(binding: Nd4jBinding, entry: Graph, call: Call) -> list[Array | None]:
    """Evaluate what the class's `doDiff` adds to the graph."""
    wanted = {p: f"input{p}" for p, value in enumerate(call.inputs) if binding.supplies(p, value)}
    with Arena("c") as arena:
        feed, cotangents = ([arena.input(each) for each in arrays] for arrays in (call.inputs, call.dy))
        with refusals():
            graph, op = _build(arena, entry, call.inputs, call, feed)
            op.outputVariables()
            given = op.doDiff(
                java("java.util.Arrays").asList(objects(VARIABLE, map(graph.constant, cotangents)))
            )
            by_input = dict(zip(op.argNames(), given or (), strict=False))
            if any(by_input.get(name) is None for name in wanted.values()):
                raise RefusedError("doDiff gave no gradient for an input")
            names = {position: by_input[name].name() for position, name in wanted.items()}
            placeholders = java("java.util.HashMap")({f"input{p}": array for p, array in enumerate(feed)})
            results = graph.graph.output(placeholders, *dict.fromkeys(names.values()))
        return [read_array(results[names[p]]) if p in names else None for p in range(len(feed))]


def graph_dtypes(binding: Nd4jBinding, entry: Graph, call: Call) -> list[Inferred]:
    """Ask the class's `calculateOutputDataTypes`. Many work only on a node of a graph, so build one."""
    given = binding.holding(call).inputs_there(call.inputs)
    inputs = constructor_inputs(entry, given, call)
    arity = len(inputs)
    with Arena("c") as arena, refusals():
        graph, op = _build(arena, entry, inputs, call, [None] * arity)
        ordinals = graph.dataTypes(op, len(given), [java_dtype(surplus.dtype) for surplus in given[arity:]])
        return binding.holding(call).inferred_back(
            [Inferred(our_dtype(each), None) for each in numbers(ordinals)]
        )


def constructor_inputs(entry: Graph, given: Sequence[Array], call: Call) -> list[Array]:
    """The constructor takes the right number of inputs; the rule is then given the number in the call."""
    arity = entry.arity + len(call.given) if entry.arity else max(len(given), 1)
    return [*given[:arity], *(np.zeros((), np.float32) for _ in range(len(given), arity))]


def _build(
    arena: Arena,
    entry: Graph,
    inputs: Sequence[Array],
    call: Call,
    feed: Sequence[Java],
    trainable: Sequence[int] = (),
) -> tuple[Java, Java]:
    """A graph with one node. Our inputs are trainable or placeholders, and any other array is a constant."""
    graph = bridge("Graph")()
    variables = {
        id(value): graph.variable(feed[position])
        if position in trainable
        else graph.placeholder(java_dtype(value.dtype), value.shape, feed[position])
        for position, value in enumerate(inputs)
    }

    # Not recursive: a closure that names itself would keep the whole Java graph alive in a Python cycle.
    def convert(argument: Any) -> Any:
        if id(argument) in variables:
            return variables[id(argument)]
        return (
            graph.constant(arena.input(argument)) if isinstance(argument, np.ndarray) else to_java(argument)
        )

    arguments = [
        objects(VARIABLE, map(convert, each)) if isinstance(each, list) else convert(each)
        for each in apply(entry.args, inputs, call)
    ]
    return graph, op_class(entry.path)(graph.graph, *arguments)
