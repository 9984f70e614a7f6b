"""One row of the table of PyTorch's ops, and the routes that it gives."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from torch import Tensor

from opconform.backends.options import named_by
from opconform.backends.protocol import Call, Limit, RefusedError, Route, RouteKind
from opconform.backends.threads import Threads
from opconform.spec.combinations import has_floating, is_offered
from opconform.spec.dtypes import ALL_DTYPES, BITS, FLOATS, ML_DTYPES, NUMPY_DTYPES, SIGNED, Array, dtype_name

# Most kernels lack the wider unsigned types, whose support PyTorch documents as limited.
NUMBERS = (*FLOATS, *SIGNED, "uint8")
COMMON = (*NUMBERS, "bool")
REFUSALS = (RuntimeError, IndexError, ValueError)
FLOAT8 = ("float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz", "float8_e5m2fnuz")
# All that PyTorch has. Its dtypes of 4 bits are shells that no kernel converts.
TORCH_DTYPES = {name: getattr(torch, name) for name in ALL_DTYPES if BITS[name] >= 8 and hasattr(torch, name)}
# Those that NumPy lacks cross over as integers of their size.
_AS_BITS = {TORCH_DTYPES[name]: name for name in ML_DTYPES if name in TORCH_DTYPES}


@dataclass(frozen=True)
class TorchBinding:
    op: str
    name: str
    # Takes the inputs as tensors and the attributes as keywords; returns a tensor or a sequence of them.
    function: Callable[..., Any]
    dtypes: tuple[str, ...] = FLOATS
    limits: tuple[Limit, ...] = ()
    conventions: Mapping[str, str] = field(default_factory=dict)
    # Off where the function computes with the attributes, so that PyTorch never sees the invalid ones.
    checks_rules: bool = True
    # The positions of the inputs that autograd may follow, if not all the floating ones.
    differentiable: tuple[int, ...] = ()
    # The kinds of route whose kernel adds into a tensor of the input's dtype.
    narrow_sums: tuple[RouteKind, ...] = ()
    # The optional choices and the extensions that it takes. `function` names its other options.
    options: tuple[str, ...] = ()


def documented(reason: str, *rules: str) -> Limit:
    """Input that breaks one of our rules, and to which PyTorch gives a meaning."""
    return Limit(reason, lambda call: call.broken in rules)


SCALAR_AXIS = Limit(
    "PyTorch gives a 0-d tensor the axes 0 and -1",
    lambda call: call.broken is not None and call.inputs[0].ndim == 0,
)


@contextmanager
def _using_threads(count: int) -> Iterator[None]:
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(1)


# ATen's GRAIN_SIZE is 32,768 elements of one tensor.
THREADS = Threads(3, 32_768, _using_threads)


def routes(binding: TorchBinding) -> Iterator[Route]:
    route = partial(
        Route,
        op=binding.op,
        name=binding.name,
        limits=binding.limits,
        conventions=binding.conventions,
        options=(*named_by(binding.function), *binding.options),
    )
    dtypes = tuple(dtype for dtype in binding.dtypes if is_offered(dtype, TORCH_DTYPES))
    forward, gradient = (
        "input" if kind in binding.narrow_sums else "float32" for kind in ("forward", "gradient")
    )
    yield route(
        kind="forward",
        run=partial(_forward, binding),
        dtypes=dtypes,
        checks_rules=binding.checks_rules,
        accumulator=forward,
    )
    if any(map(has_floating, binding.dtypes)):
        yield route(kind="gradient", run=partial(_gradient, binding), dtypes=dtypes, accumulator=gradient)


def unbound(bindings: Sequence[TorchBinding]) -> list[str]:
    """Among the public functions of `torch` and `torch.nn.functional` that are ATen ops."""
    bound = {word for binding in bindings for word in binding.name.replace(",", " ").split()}
    listed = torch.overrides.get_overridable_functions()
    names = {function.__name__ for space in (torch, torch.nn.functional) for function in listed[space]}
    return sorted(name for name in names - bound if name[0] != "_" and hasattr(torch.ops.aten, name))


def _forward(binding: TorchBinding, call: Call) -> list[Array]:
    return list(map(_array, outputs(binding, list(map(_tensor, call.inputs)), call)))


def followed_inputs(binding: TorchBinding, call: Call) -> list[int]:
    floating = [position for position, x in enumerate(call.inputs) if dtype_name(x) in FLOATS]
    return [each for each in floating if each in binding.differentiable or not binding.differentiable]


def _gradient(binding: TorchBinding, call: Call) -> list[Array | None]:
    inputs, dy = list(map(_tensor, call.inputs)), list(map(_tensor, call.dy))
    return [None if each is None else _array(each) for each in gradients(binding, inputs, dy, call)]


def gradients(
    binding: TorchBinding, inputs: Sequence[Tensor], dy: Sequence[Tensor], call: Call
) -> list[Tensor | None]:
    leaves = [inputs[position].requires_grad_() for position in followed_inputs(binding, call)]
    floating = [y for y in outputs(binding, inputs, call) if y.is_floating_point()]
    try:
        torch.autograd.backward(floating, dy, inputs=leaves)
    except REFUSALS as error:
        raise _refusal(error) from None
    return [x.grad for x in inputs]


def outputs(binding: TorchBinding, inputs: Sequence[Tensor], call: Call) -> Sequence[Tensor]:
    positional, keywords = call.arguments(inputs, call.attrs)
    try:
        result = binding.function(*positional, **keywords)
    except REFUSALS as error:
        raise _refusal(error) from None
    return [result] if isinstance(result, Tensor) else result


def _refusal(error: Exception) -> RefusedError:
    return RefusedError(f"{type(error).__name__}: {error}")


def _tensor(array: Array) -> Tensor:
    """Shares the array's memory, so that the runner sees a changed input."""
    if (dtype := dtype_name(array)) in ML_DTYPES:
        return torch.from_numpy(array.view(f"i{array.itemsize}")).view(TORCH_DTYPES[dtype])
    return torch.from_numpy(array)


def _array(tensor: Tensor) -> Array:
    """Shares the tensor's memory, which nothing else uses by now."""
    if dtype := _AS_BITS.get(tensor.dtype):
        return _array(tensor.view(TORCH_DTYPES[f"int{BITS[dtype]}"])).view(NUMPY_DTYPES[dtype])
    return tensor.numpy(force=True)
