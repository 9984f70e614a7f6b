"""Run one op at once: a custom op by name, its `_bp` op, or a legacy op's class."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from opconform.backends.nd4j.arrays import (
    DATA_TYPE,
    INDARRAY,
    Arena,
    Layout,
    describe,
    java_dtype,
    open_arena,
    read,
)
from opconform.backends.nd4j.binding import Args, Binding, Custom, Direct, Legacy, apply
from opconform.backends.nd4j.jvm import (
    Java,
    booleans,
    doubles,
    java,
    longs,
    nd4j,
    objects,
    op_class,
    refusals,
)
from opconform.backends.protocol import Call, Inferred, RefusedError
from opconform.spec.dtypes import Array


def custom_forward(binding: Binding, entry: Custom, layout: Layout, call: Call) -> list[Array]:
    args = apply(entry.args, binding.held.inputs_there(call.inputs), call)
    with open_arena(layout) as arena:
        outputs = execute(arena, _prepare(arena, entry.name, args))
        return binding.held.outputs_back([read(output) for output in outputs[entry.outputs]])


def custom_gradient(binding: Binding, entry: Custom, layout: Layout, call: Call) -> list[Array | None]:
    assert entry.backward
    inputs = binding.held.inputs_there(call.inputs)
    args = apply(entry.args, inputs, call)
    with_dy = replace(args, inputs=[*args.inputs, *map(binding.held.output.there, call.dy)])
    with open_arena(layout) as arena:
        outputs = execute(arena, _prepare(arena, entry.backward, with_dy))
        # Gradients come in the order of the native op's inputs, which is not always ours.
        by_input = {id(value): output for value, output in zip(args.inputs, outputs, strict=False)}
        return [
            binding.held.gradient_back(position, read(by_input[id(value)]))
            if binding.supplies(position, value)
            else None
            for position, value in enumerate(inputs)
        ]


def custom_shapes(binding: Binding, entry: Custom, call: Call) -> list[Inferred]:
    args = apply(entry.args, binding.held.inputs_there(call.inputs), call)
    with open_arena("c") as arena:
        return binding.held.inferred_back(_shapes(_prepare(arena, entry.name, args))[entry.outputs])


def legacy_forward(entry: Legacy, layout: Layout, call: Call) -> list[Array]:
    with open_arena(layout) as arena:
        op = _legacy_op(arena, entry, call)
        with refusals():
            output = nd4j().exec_(op)
        return [read(output)]


def legacy_shapes(entry: Legacy, call: Call) -> list[Inferred]:
    with open_arena("c") as arena:
        # Without an output, so that the class cannot answer with the one that we gave it.
        return _shapes(_legacy_op(arena, entry, replace(call, outputs=())))


def direct_forward(entry: Direct, layout: Layout, call: Call) -> list[Array]:
    with open_arena(layout) as arena:
        with refusals():
            outputs = apply(entry.run, (arena, *call.inputs), call)
        return [read(output) for output in outputs]


def custom_op(name: str, inputs: Sequence[Java], args: Args) -> Java:
    """A custom op over native `inputs`, with the scalar arguments of `args`."""
    op = op_class("DynamicCustomOp")(name, objects(INDARRAY, inputs), objects(INDARRAY, ()))
    # Otherwise its error messages name it by a random UUID.
    op.setOwnName(name)
    if integers := _given(args.i):
        op.addIArgument(longs(integers))
    if floats := _given(args.t):
        op.addTArgument(doubles(floats))
    if flags := _given(args.b):
        op.addBArgument(booleans(flags))
    if args.d:
        op.addDArgument(objects(DATA_TYPE, map(java_dtype, args.d)))
    return op


def execute(arena: Arena, op: Java) -> Sequence[Java]:
    """As `Nd4j.exec` does for an op without outputs, but with those outputs in the arena."""
    descriptors = _descriptors(op)
    # ND4J checks outputs that it is given, and has more than one kind of empty array.
    if arena.layout == "prefilled" or not any(0 in (describe(each).shape or ()) for each in descriptors):
        op.addOutputArgument(objects(INDARRAY, map(arena.described_output, descriptors)))
    with refusals():
        return list(nd4j().exec_(op))


def _prepare(arena: Arena, name: str, args: Args) -> Java:
    return custom_op(name, [arena.input(value) for value in args.inputs], args)


def _legacy_op(arena: Arena, entry: Legacy, call: Call) -> Java:
    inputs = [arena.input(value) for value in call.inputs]
    output = arena.output(call.outputs[0].dtype, call.outputs[0].shape, arena.order) if call.outputs else None
    with refusals():
        return op_class(entry.path)(*inputs, java(INDARRAY) @ output, *apply(entry.args, (), call))


def _shapes(op: Java) -> list[Inferred]:
    return [describe(descriptor) for descriptor in _descriptors(op)]


def _descriptors(op: Java) -> Sequence[Java]:
    with refusals():
        descriptors = op.calculateOutputShape()
    if descriptors.isEmpty():
        raise RefusedError("calculateOutputShape returned no shape")
    return descriptors.toArray()


def _given(values: Sequence[Any]) -> list[Any]:
    return [value for value in values if value is not None]
