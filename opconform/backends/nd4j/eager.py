"""Run one op at once: a custom op by name, its `_bp` op, a legacy op's class, or a method."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.backends.jvm.objects import Java, java, objects
from opconform.backends.nd4j.arguments import to_java
from opconform.backends.nd4j.arrays import (
    INDARRAY,
    Arena,
    Layout,
    as_words,
    describe,
    ordinal_of,
    places,
    read,
    read_all,
    read_array,
)
from opconform.backends.nd4j.binding import (
    Args,
    Constructed,
    Custom,
    Direct,
    Legacy,
    Nd4jBinding,
    Updater,
    apply,
)
from opconform.backends.nd4j.jvm import bridge, nd4j, op_class, refusals
from opconform.backends.protocol import Call, Inferred
from opconform.spec.dtypes import Array, TensorType


def custom_forward(binding: Nd4jBinding, entry: Custom, layout: Layout, call: Call) -> list[Array]:
    held = binding.holding(call)
    args = apply(entry.args, held.inputs_there(call.inputs), call)
    with Arena(layout) as arena:
        outputs = places(bridge("Eager").custom(arena.native, entry.name, _arguments(arena, args)))
        results = [read(output) for output in outputs[entry.outputs]]
    if entry.lacks_last_state:
        results.append(results[0][-1])
    return held.outputs_back(results)


def custom_gradient(binding: Nd4jBinding, entry: Custom, layout: Layout, call: Call) -> list[Array | None]:
    assert entry.backward
    held = binding.holding(call)
    inputs = held.inputs_there(call.inputs)
    args = apply(entry.args, inputs, call)
    dy = held.cotangents_there(call.dy)
    if entry.lacks_last_state:
        dy = [_added_to_last_step(*dy)]
    with_dy = Args([*args.inputs, *dy], args.i, args.t, args.b, args.d)
    with Arena(layout) as arena:
        outputs = places(bridge("Eager").custom(arena.native, entry.backward, _arguments(arena, with_dy)))
        # Gradients come in the order of the native op's inputs, which is not always ours.
        return [
            held.gradient_back(position, read(outputs[args.position_of(value)]))
            if binding.supplies(position, value)
            else None
            for position, value in enumerate(inputs)
        ]


def custom_shapes(binding: Nd4jBinding, entry: Custom, call: Call) -> list[Inferred]:
    held = binding.holding(call)
    args = apply(entry.args, held.inputs_there(call.inputs), call)
    with Arena("c") as arena:
        shapes = describe(bridge("Eager").customShapes(arena.native, entry.name, _arguments(arena, args)))
    if entry.lacks_last_state:
        dtype, shape = shapes[0].dtype, shapes[0].shape
        shapes = [*shapes, Inferred(dtype, shape and shape[1:])]
    return held.inferred_back(shapes[entry.outputs])


def legacy_forward(_: Nd4jBinding, entry: Legacy, layout: Layout, call: Call) -> list[Array]:
    with Arena(layout) as arena:
        return read_all(bridge("Eager").legacy(_legacy_op(arena, entry, call, call.outputs)))


def legacy_shapes(_: Nd4jBinding, entry: Legacy, call: Call) -> list[Inferred]:
    with Arena("c") as arena:
        # Without an output, so that the class cannot answer with the one that we gave it.
        return describe(bridge("Eager").legacyShapes(_legacy_op(arena, entry, call, ())))


def constructed_forward(_: Nd4jBinding, entry: Constructed, layout: Layout, call: Call) -> list[Array]:
    with Arena(layout) as arena:
        return read_all(bridge("Eager").constructed(arena.native, _constructed_op(arena, entry, call)))


def constructed_shapes(_: Nd4jBinding, entry: Constructed, call: Call) -> list[Inferred]:
    with Arena("c") as arena:
        return describe(bridge("Eager").constructedShapes(_constructed_op(arena, entry, call)))


def direct_forward(_: Nd4jBinding, entry: Direct, layout: Layout, call: Call) -> list[Array]:
    with Arena(layout) as arena:
        arguments = [
            arena.input(each, in_place=True) if isinstance(each, np.ndarray) else to_java(each)
            for each in apply(entry.args, call.inputs, call)
        ]
        with refusals():
            output = getattr(nd4j(), entry.method)(*arguments)
        return [read_array(output)]


def updater_forward(_: Nd4jBinding, entry: Updater, layout: Layout, call: Call) -> list[Array]:
    args = apply(entry.args, call.inputs, call)
    with Arena(layout) as arena:
        arguments, param = _arguments(arena, args), as_words(arena.tensor(call.inputs[0]))
        outputs = places(bridge("Eager").step(arena.native, entry.name, arguments, param))
        return [read(outputs[0]), *(read(outputs[args.position_of(state)]) for state in call.inputs[2:])]


def _added_to_last_step(steps: Array, last: Array) -> Array:
    with Arena("c") as arena:
        total = arena.input(steps, in_place=True)
        total.slice(len(steps) - 1).addi(arena.input(last))
        return read_array(total)


def _arguments(arena: Arena, args: Args) -> bytes:
    """As `Eager.customOp` reads them."""
    integers, floats, flags = args.given()
    words = [len(args.inputs)]
    for value in args.inputs:
        words += arena.tensor(value)
    words += [
        len(integers),
        *map(to_java, integers),
        len(flags),
        *map(bool, flags),
        len(args.d),
        *map(ordinal_of, args.d),
    ]
    return as_words(words) + array("d", floats).tobytes()


def _constructed_op(arena: Arena, entry: Constructed, call: Call) -> Java:
    def convert(argument: Any) -> Java:
        return arena.input(argument) if isinstance(argument, np.ndarray) else to_java(argument)

    arguments = [
        objects(INDARRAY, map(convert, each)) if isinstance(each, list) else convert(each)
        for each in apply(entry.args, call.inputs, call)
    ]
    with refusals():
        return op_class(entry.path)(*arguments)


def _legacy_op(arena: Arena, entry: Legacy, call: Call, outputs: Sequence[TensorType]) -> Java:
    inputs = [arena.input(value) for value in call.inputs]
    output = arena.output(outputs[0].dtype, outputs[0].shape) if outputs else java(INDARRAY) @ None
    arguments = map(to_java, apply(entry.args, (), call))
    with refusals():
        return op_class(entry.path)(*inputs, output, *arguments)
