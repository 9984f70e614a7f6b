"""A standalone program for any route. It holds a copy of the row's own function."""

import inspect
from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
from torch.nn import functional

from opconform.backends.protocol import Demonstration
from opconform.backends.reproducers.copying import Copies
from opconform.backends.reproducers.literals import call_literal, literal
from opconform.backends.reproducers.program import array_names, program
from opconform.backends.torch.binding import REFUSALS, TorchBinding, followed_inputs
from opconform.backends.torch.device import use_full_precision
from opconform.results.model import Reproducer
from opconform.spec.dtypes import ML_DTYPES, Array, dtype_name

_TO_ARRAY = """\
def to_array(tensor):
    name = str(tensor.dtype).removeprefix("torch.")
    if name in ml_dtypes.__all__:
        bits = tensor.view(torch.int16 if tensor.element_size() == 2 else torch.int8)
        return bits.numpy(force=True).view(getattr(ml_dtypes, name))
    return tensor.numpy(force=True)"""


def reproducer(
    bindings: Sequence[TorchBinding], device: str | None, demonstration: Demonstration
) -> Reproducer:
    route, call = demonstration.route, demonstration.call
    name = route.name.rpartition("/")[0] if device or route.twin else route.name
    binding = next(row for row in bindings if (row.op, row.name) == (route.op, name))
    names, dy = array_names(demonstration)
    copies = Copies(_torch_name, [*names, *dy, "leaves", "to_array"])
    attrs = {name: literal(value) for name, value in call.attrs.items()}
    lines = [f"inputs = [{_tensors(names, call.inputs, device)}]"]
    if route.kind == "gradient":
        followed = followed_inputs(binding, call)
        lines.append(f"leaves = [inputs[position].requires_grad_() for position in {followed}]")
    positional, keywords = call.arguments([f"inputs[{i}]" for i in range(len(names))], attrs)
    function = copies.expression(binding.function)
    lines.append(f"result = {call_literal(function, positional if call.given else ['*inputs'], keywords)}")
    lines.append("outputs = [result] if isinstance(result, torch.Tensor) else result")

    dtypes = {*map(dtype_name, call.inputs), *(y.dtype for y in call.outputs)}
    as_bits = not dtypes.isdisjoint(ML_DTYPES)
    to_array = "to_array({})" if as_bits else "{}.numpy(force=True)"
    if route.kind == "gradient":
        lines += [
            "outputs = [each for each in outputs if each.is_floating_point()]",
            f"torch.autograd.backward(outputs, [{_tensors(dy, call.dy, device)}], inputs=leaves)",
            f"return [None if each.grad is None else {to_array.format('each.grad')} for each in inputs]",
        ]
    else:
        lines.append(f"return [{to_array.format('each')} for each in outputs]")
    setup = [f"torch.set_num_threads({route.threads})", copies.source(), _TO_ARRAY if as_bits else ""]
    if device:
        setup += [
            inspect.getsource(use_full_precision),
            f"use_full_precision()\ntorch.set_default_device({device!r})",
        ]
    return program(
        demonstration,
        needs=f"PyTorch {torch.__version__}",
        imports=["import torch", *copies.imports],
        setup="\n\n\n".join(filter(None, setup)),
        body="\n".join(lines),
        refusal=f"({', '.join(error.__name__ for error in REFUSALS)})",
    )


def _tensors(names: Sequence[str], arrays: Sequence[Array], device: str | None) -> str:
    moved = f".to({device!r})" if device else ""
    return ", ".join(
        f"torch.from_numpy({name}.view(np.int{8 * array.itemsize})).view(torch.{dtype_name(array)}){moved}"
        if dtype_name(array) in ML_DTYPES
        else f"torch.from_numpy({name}){moved}"
        for name, array in zip(names, arrays, strict=True)
    )


def _torch_name(value: Any) -> str | None:
    return _public_names().get(id(value))


@cache
def _public_names() -> dict[int, str]:
    """By id. A function's own `__module__` is often a private one, or missing."""
    spaces = {
        "torch.ops.aten": torch.ops.aten,
        "torch.linalg": torch.linalg,
        "torch.nn.functional": functional,
        "torch": torch,
    }
    return {
        id(value): f"{prefix}.{name}"
        for prefix, space in spaces.items()
        for name, value in vars(space).items()
        if callable(value)
    }
