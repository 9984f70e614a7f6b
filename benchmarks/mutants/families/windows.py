"""Pools, im2col and col2im. PyTorch's have only some of the pads, dilations and exponents."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks.mutants.operators import Answer, Kernel
from opconform.cases.case import Case
from opconform.spec.dtypes import Array, Shape

# Among flat indices: a tap on the padding, and one beyond it.
PAD, BEYOND = -1, -2


def _reads(shape: Shape, kernel: Shape, attrs: Mapping[str, Any]) -> Array:
    """By image, channel, output pixel and tap: the flat index that is read."""
    axes, pads = len(kernel), attrs["pads"]
    dilations = attrs.get("dilations", (1,) * axes)
    spans = [(taps - 1) * dilation + 1 for taps, dilation in zip(kernel, dilations, strict=True)]
    read = np.arange(math.prod(shape)).reshape(shape)
    read = np.pad(read, [(0, 0), (0, 0), *(pads[axis::axes] for axis in range(axes))], constant_values=PAD)
    padded = read.shape[2:]
    read = np.pad(
        read, [(0, 0), (0, 0), *((0, stride) for stride in attrs["strides"])], constant_values=BEYOND
    )
    for axis, (span, stride) in enumerate(zip(spans, attrs["strides"], strict=True)):
        last = padded[axis] - span
        if attrs.get("ceil_mode"):
            last = min(last + stride - 1, pads[axis] + shape[2 + axis] - 1)
        read = sliding_window_view(read, span, 2 + axis)[..., :: dilations[axis]]
        read = read[(slice(None),) * (2 + axis) + (slice(0, max(last + 1, 0), stride),)]
    return read.reshape(*read.shape[:-axes], math.prod(kernel))


def _at(x: Array, read: Array, padding: float = 0) -> Array:
    return np.asarray(np.append(x, np.array([padding] * 2, x.dtype))[read])


def _added(terms: Array, read: Array, shape: Shape) -> Array:
    terms, real = np.broadcast_to(terms, read.shape), read >= 0
    return np.bincount(read[real], terms[real], math.prod(shape)).astype(terms.dtype).reshape(shape)


def _pooled(case: Case) -> tuple[Array, Array]:
    (x,) = case.inputs
    return x, _reads(x.shape, case.attrs["kernel_shape"], case.attrs)


def _max_pool(case: Case) -> Answer:
    x, read = _pooled(case)
    return [_at(x, read, -np.inf).max(-1)]


def _max_pool_gradient(case: Case) -> Answer:
    x, read = _pooled(case)
    windows = _at(x, read, -np.inf)
    first = ((windows == windows.max(-1, keepdims=True)) & (read >= 0)).argmax(-1, keepdims=True)
    return [_added(case.dy[0][..., None], np.take_along_axis(read, first, -1), x.shape)]


def _counts(case: Case, read: Array) -> Array:
    return np.asarray((read >= (PAD if case.attrs["count_include_pad"] else 0)).sum(-1, np.float32))


def _avg_pool(case: Case) -> Answer:
    x, read = _pooled(case)
    return [_at(x, read).sum(-1) / _counts(case, read)]


def _avg_pool_gradient(case: Case) -> Answer:
    x, read = _pooled(case)
    return [_added((case.dy[0] / _counts(case, read))[..., None], read, x.shape)]


def _lp_pool(case: Case) -> Answer:
    x, read = _pooled(case)
    p = case.attrs["p"]
    return [(np.abs(_at(x, read)) ** p).sum(-1) ** (1 / p)]


def _lp_pool_gradient(case: Case) -> Answer:
    (x, read), (y,) = _pooled(case), _lp_pool(case)
    windows = _at(x, read)
    slopes = np.sign(windows) * (np.abs(windows) / y[..., None]) ** (case.attrs["p"] - 1)
    return [_added(case.dy[0][..., None] * slopes, read, x.shape)]


def _columns(shape: Shape, kernel: Shape, attrs: Mapping[str, Any]) -> Array:
    read = np.moveaxis(_reads(shape, kernel, attrs), -1, 2)
    return read.reshape(shape[0], math.prod(read.shape[1:3]), math.prod(read.shape[3:]))


def _im2col_reads(case: Case) -> Array:
    return _columns(case.inputs[0].shape, case.attrs["kernel_shape"], case.attrs)


def _col2im_reads(case: Case) -> Array:
    return _columns(case.outputs[0].shape, case.attrs["block_shape"], case.attrs)


_POOLS: dict[tuple[str, str], Kernel] = {
    ("max", "forward"): _max_pool,
    ("max", "gradient"): _max_pool_gradient,
    ("avg", "forward"): _avg_pool,
    ("avg", "gradient"): _avg_pool_gradient,
    ("lp", "forward"): _lp_pool,
    ("lp", "gradient"): _lp_pool_gradient,
}
KERNELS: dict[tuple[str, str], Kernel] = {
    **{
        (f"{kind}_pool{axes}d", check): kernel
        for (kind, check), kernel in _POOLS.items()
        for axes in (1, 2, 3)
    },
    ("im2col", "forward"): lambda case: [_at(case.inputs[0], _im2col_reads(case))],
    ("im2col", "gradient"): lambda case: [_added(case.dy[0], _im2col_reads(case), case.inputs[0].shape)],
    ("col2im", "forward"): lambda case: [_added(case.inputs[0], _col2im_reads(case), case.outputs[0].shape)],
    ("col2im", "gradient"): lambda case: [_at(case.dy[0], _col2im_reads(case))],
}
