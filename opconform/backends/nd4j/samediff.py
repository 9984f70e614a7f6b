"""Run one op as a SameDiff graph: forward, by automatic differentiation, or for its dtype rule alone."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from jpype import JLong, JProxy

from opconform.backends.nd4j.arrays import Arena, java_dtype, open_arena, our_dtype, read
from opconform.backends.nd4j.binding import Binding, Graph, apply
from opconform.backends.nd4j.jvm import Java, java, longs, objects, op_class, refusals
from opconform.backends.protocol import Call, Inferred
from opconform.spec.dtypes import Array, dtype_name

_VARIABLE = "org.nd4j.autodiff.samediff.SDVariable"
_SESSIONS = "org.nd4j.autodiff.samediff.internal"
_STRING = "java.lang.String"


def graph_forward(binding: Binding, entry: Graph, call: Call) -> list[Array]:
    inputs = binding.held.inputs_there(call.inputs)
    with open_arena("c") as arena:
        feed = _feed(arena, inputs)
        with refusals():
            graph, op = _build(arena, entry, inputs, call)
            names = [variable.name() for variable in op.outputVariables()]
            _allocate_in(arena, graph)
            results = graph.output(feed, objects(_STRING, names))
        return binding.held.outputs_back([read(results.get(name)) for name in names])


def graph_gradient(binding: Binding, entry: Graph, call: Call) -> list[Array | None]:
    inputs = binding.held.inputs_there(call.inputs)
    trainable = [position for position, value in enumerate(inputs) if binding.supplies(position, value)]
    with open_arena("c") as arena:
        feed = _feed(arena, inputs, trainable)
        cotangents = [arena.input(binding.held.output.there(dy)) for dy in call.dy]
        with refusals():
            graph, op = _build(arena, entry, inputs, call, trainable)
            # SameDiff differentiates the sum of its losses, so this gives each output dy as its gradient.
            for output, dy in zip(op.outputVariables(), cotangents, strict=False):
                output.mul(graph.constant(dy)).sum().markAsLoss()
            graph.createGradFunction()
            _allocate_in(arena, graph.getFunction("grad"))
            results = graph.calculateGradients(feed, objects(_STRING, map(_input_name, trainable)))
        gradients = [results.get(_input_name(position)) for position in range(len(inputs))]
        return [
            None if gradient is None else binding.held.gradient_back(position, read(gradient))
            for position, gradient in enumerate(gradients)
        ]


def graph_dtypes(binding: Binding, entry: Graph, call: Call) -> list[Inferred]:
    """Ask the class's `calculateOutputDataTypes`. Many work only on a node of a graph, so build one."""
    given = binding.held.inputs_there(call.inputs)
    arity = entry.arity or max(len(given), 1)
    # The constructor takes the right number of inputs; the rule is then given the number in the call.
    inputs = [*given, *(np.zeros((), np.float32) for _ in range(arity))][:arity]
    missing = {_input_name(position) for position in range(len(given), arity)}
    with open_arena("c") as arena, refusals():
        _, op = _build(arena, entry, inputs, call)
        dtypes = [variable.dataType() for variable in op.args() if variable.name() not in missing]
        dtypes += [java_dtype(dtype_name(surplus)) for surplus in given[arity:]]
        outputs = op.calculateOutputDataTypes(java("java.util.ArrayList")(dtypes))
        return binding.held.inferred_back([Inferred(our_dtype(dtype), None) for dtype in outputs])


def _build(
    arena: Arena, entry: Graph, inputs: Sequence[Array], call: Call, trainable: Sequence[int] = ()
) -> tuple[Java, Java]:
    """A graph with one node. Our inputs are trainable or placeholders, and any other array is a constant."""
    graph = java("org.nd4j.autodiff.samediff.SameDiff").create()
    variables = {
        id(value): graph.var(_input_name(position), arena.input(value))
        if position in trainable
        else graph.placeHolder(_input_name(position), java_dtype(dtype_name(value)), longs(value.shape))
        for position, value in enumerate(inputs)
    }

    def to_java(argument: Any) -> Any:
        if isinstance(argument, list):
            return objects(_VARIABLE, map(to_java, argument))
        if id(argument) in variables:
            return variables[id(argument)]
        return graph.constant(arena.input(argument)) if isinstance(argument, np.ndarray) else argument

    return graph, op_class(entry.path)(graph, *map(to_java, apply(entry.args, inputs, call)))


def _allocate_in(arena: Arena, graph: Java) -> None:
    """Make the graph take its ops' outputs from the arena."""

    def allocate(_detached: bool, kind: Java, shape: Java = None) -> Java:
        if shape is not None:
            return arena.output(our_dtype(kind), tuple(shape), "c")
        # SameDiff's own manager makes every output in c order.
        return arena.described_output(kind, order="c")

    methods = {
        "allocate": allocate,
        "ulike": lambda array: array.ulike(),
        "dup": lambda array: array.dup(),
        "release": lambda array: None,
        "close": lambda: None,
    }
    session = java(f"{_SESSIONS}.InferenceSession")(graph)
    session.setMmgr(JProxy(java(f"{_SESSIONS}.SessionMemMgr"), dict=methods))
    graph.getSessions().put(JLong(java("java.lang.Thread").currentThread().getId()), session)


def _feed(arena: Arena, inputs: Sequence[Array], trainable: Sequence[int] = ()) -> Java:
    """The placeholders' values."""
    feed = java("java.util.HashMap")()
    for position, value in enumerate(inputs):
        if position not in trainable:
            feed.put(_input_name(position), arena.input(value))
    return feed


def _input_name(position: int) -> str:
    return f"input{position}"
