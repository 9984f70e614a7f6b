"""What expressions see of a case. Only what they read is made, since this runs for every call."""

from collections.abc import Callable, Sequence, Set
from typing import Any

from opconform.backends.bindings.memory import Memory, read_only
from opconform.backends.protocol import Call
from opconform.spec.dtypes import dtype_name
from opconform.spec.model import Spec

# What every route may read, unless its op has a name of its own that is the same.
GENERIC_NAMES = ("inputs", "results", "empty", "null")

Variables = dict[str, Any]
Namer = Callable[[Call], Variables]


def gradient_names(spec: Spec) -> tuple[str, ...]:
    return tuple(f"d{name}" for name in spec.differentiable)


def grouped_outputs(spec: Spec, flat: Sequence[Any]) -> Variables:
    declared, labels = spec.outputs.items(), spec.output_labels(len(flat))
    return {
        name: tuple(y for label, y in zip(labels, flat, strict=True) if label.startswith(f"{name}["))
        if output.variadic
        else flat[labels.index(name)]
        for name, output in declared
    }


def results_of(spec: Spec, gradient: bool, call: Call) -> tuple[Memory, ...]:
    """Room for the op's outputs, or for the gradient of each input."""
    if gradient:
        labelled = enumerate(zip(spec.input_labels(len(call.inputs)), call.inputs, strict=True))
        return tuple(
            [Memory(f"d{label}", dtype_name(x), x.shape, None, True, i) for i, (label, x) in labelled]
        )
    outputs = enumerate(zip(spec.output_labels(len(call.outputs)), call.outputs, strict=True))
    return tuple([Memory(label, y.dtype, y.shape, None, True, i) for i, (label, y) in outputs])


def namer(spec: Spec, gradient: bool, wanted: Set[str]) -> Namer:
    input_names, output_names = tuple(spec.inputs), tuple(spec.outputs)
    simple = spec.variadic_input is None and not any(y.variadic for y in spec.outputs.values())

    def empty(call: Call, names: Variables) -> None:
        names["empty"] = not all([x.size for x in call.inputs] + [0 not in y.shape for y in call.outputs])

    def outputs(call: Call, names: Variables) -> None:
        if simple and len(output_names) == 1:
            (name,), (y,) = output_names, call.outputs
            names[name] = only = Memory(name, y.dtype, y.shape, None, True, None if gradient else 0)
            names.setdefault("results", (only,))
            return
        made = results_of(spec, False, call)
        for memory in made if gradient else ():
            memory.result = None
        names.update({"results": made} | grouped_outputs(spec, made))

    def gradients(call: Call, names: Variables) -> None:
        made = names["results"] = results_of(spec, True, call)
        for name, group in spec.group_inputs(made).items():
            if name in spec.gradient:
                names[f"d{name}"] = group

    def cotangents(call: Call, names: Variables) -> None:
        if simple and len(output_names) == 1:
            names.update(dict.fromkeys(spec.cotangents, read_only("dy", call.dy[0])))
            return
        dy, labels = iter(call.dy), spec.output_labels(len(call.outputs))
        flat = [
            read_only(f"d{label}", next(dy)) if spec.may_be_floating(y.dtype) else None
            for label, y in zip(labels, call.outputs, strict=True)
        ]
        by_output = grouped_outputs(spec, flat)
        names.update({name: by_output[output] for name, output in spec.cotangents.items()})

    def inputs(call: Call, names: Variables) -> None:
        labels = input_names if simple else spec.input_labels(len(call.inputs))
        # One array as two inputs is one buffer.
        buffers: dict[int, Memory] = {}
        made = tuple(
            [
                buffers.setdefault(id(x), read_only(label, x))
                for label, x in zip(labels, call.inputs, strict=False)
            ]
        )
        names.setdefault("inputs", made)
        names.update(zip(labels, made, strict=True) if simple else spec.group_inputs(made))

    # Where two have a name in common, the later one gets it.
    offers = [(empty, ["empty"]), (outputs, [*output_names, *([] if gradient else ["results"])])]
    if gradient:
        offers += [(gradients, [*gradient_names(spec), "results"]), (cotangents, [*spec.cotangents])]
    parts = [part for part, offered in (*offers, (inputs, [*input_names, "inputs"])) if wanted & {*offered}]

    def names_of(call: Call) -> Variables:
        names: Variables = {"null": None}
        for part in parts:
            part(call, names)
        names.update(call.attrs)
        return names

    return names_of
