"""Gathers, scatters, padding, searches, and ops that filter or make a tensor."""

import math
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.protocol import Limit
from opconform.backends.torch.binding import COMMON, NUMBERS, SCALAR_AXIS, TorchBinding
from opconform.backends.torch.ops.reductions import FIRST
from opconform.spec.dtypes import DTYPES, FLOATS, SIGNED, Shape

SCALAR_INDICES = Limit(
    "PyTorch takes a 0-d tensor for a vector of one element",
    lambda call: call.broken is not None and any(x.ndim == 0 for x in call.inputs),
)
NO_INDICES = Limit(
    "scatter documents that with no indices it returns its input",
    lambda call: call.broken is not None and call.inputs[1].size == 0,
)
REDUCTIONS = {"add": "sum", "mul": "prod", "max": "amax", "min": "amin", "mean": "mean"}


def _pad(x: Tensor, pads: Shape, mode: str, constant_value: float) -> Tensor:
    pairs = list(zip(pads[: x.ndim], pads[x.ndim :], strict=True))
    if mode == "constant":
        return functional.pad(x, [size for pair in reversed(pairs) for size in pair], value=constant_value)
    # PyTorch has no symmetric mode, and has the others only for the last axes of a batch.
    for axis, (before, after) in enumerate(pairs):
        x = x.narrow(axis, max(-before, 0), x.size(axis) + min(before, 0) + min(after, 0))
        head = [_border(x, axis, before, mode)] if before > 0 else []
        tail = [_border(x.flip(axis), axis, after, mode).flip(axis)] if after > 0 else []
        x = torch.cat([*head, x, *tail], axis)
    return x


def _border(x: Tensor, axis: int, width: int, mode: str) -> Tensor:
    """What comes before x."""
    if mode == "edge":
        return torch.cat([x.narrow(axis, 0, 1)] * width, axis)
    if mode == "wrap":
        return x.narrow(axis, -width, width)
    return x.narrow(axis, int(mode == "reflect"), width).flip(axis)


def _from_start(indices: Tensor, size: int) -> Tensor:
    return torch.where(indices < 0, indices + size, indices)


def _gather_nd(x: Tensor, indices: Tensor, batch_dims: int = 0) -> Tensor:
    ones = [1] * (indices.ndim - 2)
    batches = [torch.arange(x.size(axis)).view(-1, *ones[axis:]) for axis in range(batch_dims)]
    return x[(*batches, *indices.unbind(-1))]


def _scatter_nd(x: Tensor, indices: Tensor, updates: Tensor, reduction: str = "none") -> Tensor:
    if reduction in ("none", "add"):
        return x.index_put(indices.unbind(-1), updates, accumulate=reduction == "add")
    places = torch.arange(x.numel()).view(x.shape)[indices.unbind(-1)]
    return (
        x.flatten()
        .scatter_reduce(0, places.flatten(), updates.flatten(), REDUCTIONS[reduction])
        .view(x.shape)
    )


def _scatter_elements(
    x: Tensor, indices: Tensor, updates: Tensor, axis: int, reduction: str = "none"
) -> Tensor:
    indices = _from_start(indices, x.size(axis))
    if reduction == "none":
        return x.scatter(axis, indices, updates)
    return x.scatter_reduce(axis, indices, updates, REDUCTIONS[reduction])


def _arg(
    find: Callable[..., Tensor], x: Tensor, axis: int, keepdims: bool, select_last_index: bool = False
) -> Tensor:
    if select_last_index:
        return x.size(axis) - 1 - find(x.flip(axis), axis, keepdims)
    return find(x, axis, keepdims)


def _compress(x: Tensor, condition: Tensor, axis: int | None = None) -> Tensor:
    kept = condition.nonzero()[:, 0]
    return (
        x.flatten()[kept] if axis is None else torch.ops.aten.index(x, [*[None] * range(x.ndim)[axis], kept])
    )


def _unique(x: Tensor, sorted: bool, axis: int | None = None) -> list[Tensor]:
    # It always sorts, and does not say where an element first occurs.
    y, inverse, counts = torch.unique(x, return_inverse=True, return_counts=True, dim=axis)
    inverse = inverse.flatten()
    first = torch.zeros_like(counts).scatter_reduce(
        0, inverse, torch.arange(len(inverse)), "amin", include_self=False
    )
    order = torch.arange(len(first)) if sorted else first.argsort()
    return [y.index_select(axis or 0, order), first[order], order.argsort()[inverse], counts[order]]


def _unique_inverse(x: Tensor, sorted: bool) -> list[Tensor]:
    y, _, inverse, _ = _unique(x, sorted)
    return [y, inverse.view(x.shape)]


def _repeat(x: Tensor, repeats: Shape, axis: int | None = None) -> Tensor:
    return x.repeat_interleave(
        repeats[0] if len(repeats) == 1 else torch.tensor(repeats, dtype=torch.int64), axis
    )


def _reverse_sequence(x: Tensor, sequence_lens: Tensor, batch_axis: int, time_axis: int) -> Tensor:
    moved = x.movedim((batch_axis, time_axis), (0, 1))
    time, lengths = torch.arange(moved.size(1)), sequence_lens[:, None]
    sources = torch.where(time < lengths, lengths - 1 - time, time)
    return moved[torch.arange(len(moved))[:, None], sources].movedim((0, 1), (batch_axis, time_axis))


def _space_to_batch(x: Tensor, block_shape: Shape, pads: Shape) -> Tensor:
    (rows, columns), (top, left, bottom, right) = block_shape, pads
    padded = functional.pad(x, [left, right, top, bottom])
    return torch.cat([padded[..., i::rows, j::columns] for i in range(rows) for j in range(columns)])


def _batch_to_space(x: Tensor, block_shape: Shape, crops: Shape) -> Tensor:
    (rows, columns), (top, left, bottom, right) = block_shape, crops
    images = x.unflatten(0, (rows, columns, len(x) // (rows * columns)))
    lines = [torch.stack(row.unbind(), -1).flatten(-2) for row in images]
    return functional.pad(torch.stack(lines, -2).flatten(-3, -2), [-left, -right, -top, -bottom])


def _arange(start: Tensor, stop: Tensor, step: Tensor) -> Tensor:
    # It refuses a stop that lies behind the start.
    is_behind = stop < start if step > 0 else stop > start
    return torch.arange(start.item(), (start if is_behind else stop).item(), step.item(), dtype=start.dtype)


def _eye(x: Tensor, k: int) -> Tensor:
    y = torch.zeros_like(x)
    y.diagonal(k).fill_(1)
    return y


BINDINGS = [
    # cpu_padding_backward, in ATen/native/cpu/PaddingKernel.cpp, adds into the gradient itself.
    TorchBinding(
        "pad",
        "pad",
        _pad,
        DTYPES,
        checks_rules=False,
        narrow_sums=("gradient",),
        options=("mode=edge", "mode=wrap", "negative_pads"),
    ),
    # So does index_put_kernel, in ATen/native/cpu/IndexKernel.cpp, which is the gradient of indexing.
    TorchBinding("gather_nd", "index", _gather_nd, DTYPES, checks_rules=False, narrow_sums=("gradient",)),
    TorchBinding(
        "scatter_nd", "index_put", _scatter_nd, COMMON, checks_rules=False, narrow_sums=("forward",)
    ),
    TorchBinding(
        "gather_elements",
        "gather",
        lambda x, indices, axis: x.gather(axis, _from_start(indices, x.size(axis))),
        COMMON,
        (SCALAR_INDICES,),
        narrow_sums=("gradient",),
    ),
    TorchBinding(
        "scatter_elements",
        "scatter, scatter_reduce",
        _scatter_elements,
        COMMON,
        (SCALAR_INDICES, NO_INDICES),
        narrow_sums=("forward",),
    ),
    TorchBinding("argmax", "argmax", partial(_arg, torch.argmax), NUMBERS, (SCALAR_AXIS,), FIRST),
    TorchBinding("argmin", "argmin", partial(_arg, torch.argmin), NUMBERS, (SCALAR_AXIS,), FIRST),
    TorchBinding(
        "argsort",
        "argsort",
        lambda x, axis, descending: x.argsort(dim=axis, descending=descending, stable=True),
        DTYPES,
        (SCALAR_AXIS,),
        FIRST,
    ),
    TorchBinding(
        "searchsorted", "searchsorted", lambda x1, x2, side: torch.searchsorted(x1, x2, side=side), NUMBERS
    ),
    TorchBinding("nonzero", "nonzero", lambda x: x.nonzero().T, COMMON),
    TorchBinding("compress", "nonzero, index", _compress, DTYPES),
    TorchBinding("unique", "unique", _unique, COMMON, (SCALAR_AXIS,)),
    TorchBinding("unique_inverse", "unique", _unique_inverse, COMMON),
    TorchBinding("repeat", "repeat_interleave", _repeat, COMMON, narrow_sums=("gradient",)),
    TorchBinding("reverse_sequence", "index", _reverse_sequence, DTYPES, checks_rules=False),
    TorchBinding("space_to_batch", "pad, slice", _space_to_batch, DTYPES, checks_rules=False),
    TorchBinding("batch_to_space", "stack, pad", _batch_to_space, DTYPES, checks_rules=False),
    TorchBinding(
        "flatten",
        "reshape",
        lambda x, axis: x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:])),
        DTYPES,
        checks_rules=False,
    ),
    TorchBinding(
        "shape_of",
        "size",
        lambda x, start=0, end=None: torch.tensor(x.shape[start:end], dtype=torch.int64),
        DTYPES,
    ),
    TorchBinding(
        "arange",
        "arange",
        _arange,
        (*FLOATS, *SIGNED),
    ),
    TorchBinding(
        "full", "fill", lambda fill_value, shape: fill_value.new_empty(shape).fill_(fill_value), COMMON
    ),
    TorchBinding("eye", "diagonal, fill", _eye, COMMON),
]
