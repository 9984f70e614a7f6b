"""What expressions see of a case. Only what they read is made, since this runs for every call."""

from collections.abc import Callable, Collection, Iterable, Set
from typing import Any

from opconform.backends.bindings.memory import Memory, read_only
from opconform.backends.protocol import Call
from opconform.spec.dtypes import dtype_name
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

# What every route may read, unless its op has a name of its own that is the same.
GENERIC_NAMES = ("inputs", "results", "empty", "null")

Variables = dict[str, Any]
Namer = Callable[[Call], Variables]


def call_names(spec: Spec, own: Collection[str]) -> list[str]:
    """Those of a call's inputs, attributes and outputs. A name of the route's `own` hides an option.

    So a binding outlives a release in which its op gains an option of that name.
    """
    declared = (*spec.all_inputs, *spec.attrs, *spec.outputs)
    return [name for name in declared if name not in own or name not in spec.options]


def options_of(spec: Spec, listed: Iterable[YamlNode], read: Collection[str]) -> tuple[str, ...]:
    """Those that a route lists, and those among the names that it reads."""
    chosen = [node.choice(f"option of {spec.op}", spec.options) for node in listed]
    return tuple(name for name in spec.options if name in chosen or name in read or f"d{name}" in read)


def gradient_names(spec: Spec) -> tuple[str, ...]:
    return tuple(f"d{name}" for name in spec.taking(spec.optional_inputs).differentiable)


def results_of(spec: Spec, gradient: bool, call: Call) -> tuple[Memory, ...]:
    """Room for the op's outputs, or for the gradient of each input."""
    if gradient:
        inputs = enumerate(
            zip(spec.taking(call.given).input_labels(len(call.inputs)), call.inputs, strict=True)
        )
        return tuple(Memory(f"d{label}", dtype_name(x), x.shape, result=i) for i, (label, x) in inputs)
    outputs = enumerate(zip(spec.output_labels(len(call.outputs)), call.outputs, strict=True))
    return tuple(Memory(label, y.dtype, y.shape, result=i) for i, (label, y) in outputs)


def case_names(spec: Spec, gradient: bool, wanted: Set[str], call: Call) -> Variables:
    """Where two have a name in common, the later one gets it."""
    spec = spec.taking(call.given)
    names: Variables = {"null": None, **spec.left_out}
    if gradient:
        names |= {f"d{name}": None for name in spec.optional_inputs}
    if "empty" in wanted:
        names["empty"] = any(x.size == 0 for x in call.inputs) or any(0 in y.shape for y in call.outputs)
    if not wanted.isdisjoint(spec.outputs) or ("results" in wanted and not gradient):
        names["results"] = outputs = results_of(spec, False, call)
        names |= spec.group_outputs(outputs)
        if gradient:
            for output in outputs:
                output.result = None
    if gradient and not wanted.isdisjoint([*gradient_names(spec), "results"]):
        names["results"] = gradients = results_of(spec, True, call)
        names |= {
            f"d{name}": dx for name, dx in spec.group_inputs(gradients).items() if name in spec.gradient
        }
    if gradient and not wanted.isdisjoint(spec.cotangents):
        names |= _cotangents(spec, call)
    if not wanted.isdisjoint([*spec.inputs, "inputs"]):
        # One array as two inputs is one buffer.
        buffers, labels = dict[int, Memory](), spec.input_labels(len(call.inputs))
        labelled = zip(labels, call.inputs, strict=False)
        inputs = tuple(buffers.setdefault(id(x), read_only(label, x)) for label, x in labelled)
        if call.broken:
            for memory in inputs:
                memory.of_invalid_call = True
        names.setdefault("inputs", inputs)
        names |= spec.group_inputs(inputs)
    return {**names, **call.attrs}


def _cotangents(spec: Spec, call: Call) -> Variables:
    # A lone one is labelled dy, whatever its output is called.
    is_lone = len(spec.outputs) == 1 and not (spec.variadic_input or spec.variadic_output)
    labels = ["y"] if is_lone else spec.output_labels(len(call.outputs))
    dy = iter(call.dy)
    flat = [
        read_only(f"d{label}", next(dy)) if spec.may_be_floating(y.dtype) else None
        for label, y in zip(labels, call.outputs, strict=True)
    ]
    by_output = spec.group_outputs(flat)
    return {name: by_output[output] for name, output in spec.cotangents.items()}
