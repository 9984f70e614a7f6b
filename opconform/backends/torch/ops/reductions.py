"""Reductions, scans, sorting and softmax."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from opconform.backends.protocol import Call, Limit
from opconform.backends.torch.binding import NUMBERS, SCALAR_AXIS, TorchBinding
from opconform.spec.dtypes import DTYPES, FLOATS, Shape

SPLIT = {"extreme_gradient": "split"}
FIRST = {"tie_index": "first"}


def _has_tied_winners(call: Call) -> bool:
    if call.broken:
        return False
    ranked = np.sort(np.moveaxis(call.inputs[0], call.attrs["axis"], 0), 0)
    leaders = (ranked[::-1] if call.attrs["largest"] else ranked)[: call.attrs["k"] + 1]
    return bool((leaders[1:] == leaders[:-1]).any())


TIES = Limit("topk documents that tied elements come in no fixed order", _has_tied_winners)


def _along(
    op: str, name: str, function: Callable[..., Any], dtypes: tuple[str, ...] = FLOATS, **keywords: Any
) -> TorchBinding:
    return TorchBinding(op, name, function, dtypes, (SCALAR_AXIS,), **keywords)


def _reduction(
    op: str, name: str, function: Callable[..., Tensor], dtypes: tuple[str, ...] = FLOATS, **keywords: Any
) -> TorchBinding:
    def reduce(x: Tensor, axes: Shape, keepdims: bool, **attrs: Any) -> Tensor:
        # An empty `dim` means every axis, so reducing nothing is spelt as reducing a new axis of size 1.
        if not axes:
            x, axes, keepdims = x.unsqueeze(0), (0,), False
        return function(x, dim=axes, keepdim=keepdims, **attrs)

    return _along(op, name, reduce, dtypes, **keywords)


def _sum(x: Tensor, **keywords: Any) -> Tensor:
    # Without `dtype`, integers are promoted to int64; prod and the scans do the same.
    return torch.sum(x, dtype=x.dtype, **keywords)


def _prod(x: Tensor, dim: Shape, keepdim: bool) -> Tensor:
    # prod takes one axis.
    gathered = x.movedim(dim, tuple(range(len(dim)))).flatten(0, len(dim) - 1)
    y = torch.prod(gathered, 0, dtype=x.dtype)
    for axis in sorted(axis % x.ndim for axis in dim) if keepdim else ():
        y = y.unsqueeze(axis)
    return y


def _scan(
    scan: Callable[..., Tensor], identity: int, x: Tensor, axis: int, exclusive: bool, reverse: bool
) -> Tensor:
    if reverse:
        return _scan(scan, identity, x.flip(axis), axis, exclusive, False).flip(axis)
    if exclusive and (length := x.size(axis)):
        first = torch.full_like(x.narrow(axis, 0, 1), identity)
        x = torch.cat([first, x.narrow(axis, 0, length - 1)], axis)
    return scan(x, axis, dtype=x.dtype)


def _top_k_by_sorting(x: Tensor, k: int, axis: int, largest: bool) -> list[Tensor]:
    return [result.narrow(axis, 0, k) for result in x.sort(dim=axis, descending=largest, stable=True)]


def _segment_sum(x: Tensor, segment_ids: Tensor, num_segments: int) -> Tensor:
    return x.new_zeros((num_segments, *x.shape[1:])).index_add(0, segment_ids, x)


def _softmax_grad(x: Tensor, dy: Tensor, axis: int) -> Tensor:
    # Through autograd, which checks the shape of dy; the backward kernel itself does not.
    y = torch.softmax(x.requires_grad_(), axis)
    return torch.autograd.grad(y, x, dy, create_graph=True)[0]


BINDINGS = [
    _reduction("reduce_sum", "sum", _sum, NUMBERS),
    _reduction("reduce_mean", "mean", torch.mean),
    _reduction("reduce_max", "amax", torch.amax, NUMBERS, conventions=SPLIT),
    _reduction("reduce_min", "amin", torch.amin, NUMBERS, conventions=SPLIT),
    _reduction("reduce_prod", "prod", _prod, NUMBERS),
    _reduction("reduce_all", "all", torch.all, ("bool",)),
    _reduction("reduce_any", "any", torch.any, ("bool",)),
    _reduction("reduce_l1", "vector_norm", partial(torch.linalg.vector_norm, ord=1)),
    _reduction("reduce_l2", "vector_norm", torch.linalg.vector_norm),
    _reduction("reduce_sum_square", "square, sum", lambda x, **rest: _sum(x.square(), **rest), NUMBERS),
    _reduction("reduce_logsumexp", "logsumexp", torch.logsumexp),
    _reduction("reduce_variance", "var", torch.var),
    _along("cumulative_sum", "cumsum", partial(_scan, torch.cumsum, 0), NUMBERS),
    _along("cumulative_prod", "cumprod", partial(_scan, torch.cumprod, 1), NUMBERS),
    _along(
        "sort",
        "sort",
        lambda x, axis, descending: x.sort(dim=axis, descending=descending, stable=True).values,
        DTYPES,
    ),
    TorchBinding(
        "top_k",
        "topk",
        lambda x, k, axis, largest: x.topk(k, axis, largest),
        NUMBERS,
        (SCALAR_AXIS, TIES),
        FIRST,
    ),
    _along("top_k", "sort, narrow", _top_k_by_sorting, DTYPES, conventions=FIRST),
    # index_add_cpu_, in ATen/native/TensorAdvancedIndexing.cpp, adds each slice into the result.
    TorchBinding("segment_sum", "index_add", _segment_sum, NUMBERS, narrow_sums=("forward",)),
    _reduction("reduce_log_sum", "sum, log", lambda x, **rest: x.sum(**rest).log()),
    _along("cumulative_logsumexp", "logcumsumexp", lambda x, axis: x.logcumsumexp(axis)),
    _along(
        "median",
        "median",
        lambda x, axis, keepdims: x.median(axis, keepdims).values,
        conventions={"even_median": "lower"},
    ),
    _along(
        "hardmax",
        "argmax, scatter",
        lambda x, axis: torch.zeros_like(x).scatter(axis, x.argmax(axis, True), 1),
    ),
    _along(
        "l1_normalize",
        "normalize",
        lambda x, axis, epsilon: torch.nn.functional.normalize(x, 1, axis, epsilon),
    ),
    _along("softmax", "softmax", lambda x, axis: x.softmax(axis)),
    _along("log_softmax", "log_softmax", lambda x, axis: x.log_softmax(axis)),
    _along("softmax_grad", "_softmax_backward_data", _softmax_grad),
]
