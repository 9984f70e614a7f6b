"""Write out the calls of the routes in `nd4j.eager`."""

from dataclasses import replace
from typing import Any

import numpy as np

from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.backends.jvm.reproducer.text import string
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
from opconform.backends.nd4j.reproducer.statements import OpWriter
from opconform.backends.protocol import Call


def custom_forward(java: OpWriter, _: Nd4jBinding, entry: Custom, call: Call) -> None:
    outputs = _execute(java, entry.name, apply(entry.args, java.inputs, call))
    if entry.lacks_last_state:
        java.call += [
            f"INDArray states = {outputs}.get(0);",
            "return List.of(states, states.slice(states.size(0) - 1));",
        ]
    else:
        java.call.append(f"return {outputs}{_part(entry.outputs)};")


def custom_gradient(java: OpWriter, binding: Nd4jBinding, entry: Custom, call: Call) -> None:
    assert entry.backward
    args = apply(entry.args, java.inputs, call)
    if entry.lacks_last_state:
        steps, last = java.input(java.dy[0], in_place=True), java.input(java.dy[1])
        _custom_op(java, entry.backward, args)
        java.call += [f"{steps}.slice({len(java.dy[0]) - 1}).addi({last});", f"op.addInputArgument({steps});"]
    else:
        _custom_op(java, entry.backward, replace(args, inputs=[*args.inputs, *java.dy]))
    gradients = [
        f"outputs.get({args.position_of(value)})" if binding.supplies(position, value) else "(INDArray) null"
        for position, value in enumerate(java.inputs)
    ]
    java.call += [
        f"List<INDArray> outputs = {_executed(java)};",
        f"return Arrays.asList({', '.join(gradients)});",
    ]


def custom_shapes(java: OpWriter, _: Nd4jBinding, entry: Custom, call: Call) -> None:
    _custom_op(java, entry.name, apply(entry.args, java.inputs, call))
    if entry.lacks_last_state:
        java.call += [
            "var states = someShapes(op.calculateOutputShape()).get(0);",
            "long[] last = Arrays.stream(states.getShape()).skip(1).toArray();",
            "return List.of(states, LongShapeDescriptor.fromShape(last, states.dataType()));",
        ]
    else:
        java.call.append(f"return someShapes(op.calculateOutputShape()){_part(entry.outputs)};")


def legacy_forward(java: OpWriter, _: Nd4jBinding, entry: Legacy, call: Call) -> None:
    _legacy_op(java, entry, call)
    java.call.append("return List.of(Nd4j.exec(op));")


def legacy_shapes(java: OpWriter, _: Nd4jBinding, entry: Legacy, call: Call) -> None:
    _legacy_op(java, entry, replace(call, outputs=()))
    java.call.append("return someShapes(op.calculateOutputShape());")


def constructed_forward(java: OpWriter, _: Nd4jBinding, entry: Constructed, call: Call) -> None:
    _constructed_op(java, entry, call)
    java.call.append(f"return op.numOutputArguments() > 0 ? List.of(Nd4j.exec(op)) : {_executed(java)};")


def constructed_shapes(java: OpWriter, _: Nd4jBinding, entry: Constructed, call: Call) -> None:
    _constructed_op(java, entry, call)
    java.call.append("return someShapes(op.calculateOutputShape());")


def direct_forward(java: OpWriter, _: Nd4jBinding, entry: Direct, call: Call) -> None:
    arguments = ", ".join(map(java.argument, apply(entry.args, java.inputs, call)))
    java.call.append(f"return List.of(Nd4j.{entry.method}({arguments}));")


def updater_forward(java: OpWriter, _: Nd4jBinding, entry: Updater, call: Call) -> None:
    args = apply(entry.args, java.inputs, call)
    outputs = _execute(java, entry.name, args)
    step = f"{java.input(java.inputs[0], in_place=True)}.subi(outputs.get(0))"
    results = [step, *(f"outputs.get({args.position_of(state)})" for state in java.inputs[2:])]
    java.call += [f"List<INDArray> outputs = {outputs};", f"return List.of({', '.join(results)});"]


def _custom_op(java: OpWriter, name: str, args: Args) -> None:
    inputs = ", ".join(java.input(value) for value in args.inputs)
    java.new("DynamicCustomOp", [string(name), f"new INDArray[] {{{inputs}}}", "new INDArray[0]"])
    integers, floats, flags = (", ".join(map(java.argument, values)) for values in args.given())
    # As longs, or Java would choose the overload that takes ints.
    slots = {"I": integers and f"new long[] {{{integers}}}", "T": floats, "B": flags}
    slots["D"] = ", ".join(JAVA_NAMES[dtype] for dtype in args.d)
    java.call += [f"op.add{slot}Argument({values});" for slot, values in slots.items() if values]


def _execute(java: OpWriter, name: str, args: Args) -> str:
    _custom_op(java, name, args)
    return _executed(java)


def _executed(java: OpWriter) -> str:
    return "executeIntoPrefilled(op)" if java.layout == "prefilled" else "execute(op)"


def _constructed_op(java: OpWriter, entry: Constructed, call: Call) -> None:
    def written(argument: Any) -> str:
        if isinstance(argument, list):
            return f"new INDArray[] {{{', '.join(map(written, argument))}}}"
        return java.input(argument) if isinstance(argument, np.ndarray) else java.argument(argument)

    java.new(entry.path, list(map(written, apply(entry.args, java.inputs, call))))


def _legacy_op(java: OpWriter, entry: Legacy, call: Call) -> None:
    inputs = [java.input(value) for value in java.inputs]
    output = java.output(call.outputs[0].dtype, call.outputs[0].shape) if call.outputs else "(INDArray) null"
    java.new(entry.path, [*inputs, output, *map(java.argument, apply(entry.args, (), call))])


def _part(outputs: slice) -> str:
    if outputs == slice(None):
        return ""
    return f".stream().skip({outputs.start or 0}).limit({outputs.stop - (outputs.start or 0)}).toList()"
