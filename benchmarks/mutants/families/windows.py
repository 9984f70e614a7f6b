"""Convolutions and pools. PyTorch's pools and columns have only some of the pads, dilations and exponents."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from benchmarks.mutants.operators import IGNORED, SWAPPED, Answer, Kernel
from opconform.cases.case import Case
from opconform.spec.dtypes import Array, Shape

# Among flat indices: a tap on the padding, and one beyond it.
PAD, BEYOND = -1, -2


def _reads(shape: Shape, kernel: Shape, attrs: Mapping[str, Any]) -> Array:
    """By image, channel, output pixel and tap: the flat index that is read."""
    axes, pads = len(kernel), attrs["pads"]
    dilations = attrs.get("dilations", (1,) * axes)
    read = np.arange(math.prod(shape[:2])).reshape(*shape[:2], *(1,) * 2 * axes)
    # 0 on the image, and otherwise PAD or BEYOND.
    outside = np.array(0)
    for axis, (size, stride) in enumerate(zip(shape[2:], attrs["strides"], strict=True)):
        taps, end = np.arange(kernel[axis]) * dilations[axis], size + pads[axes + axis]
        last = end - 1 - taps[-1]
        if attrs.get("ceil_mode"):
            last = min(last + stride - 1, size - 1)
        at = np.add.outer(np.arange(-pads[axis], last + 1, stride), taps)
        at = np.expand_dims(at, [other for other in range(2 * axes) if other % axes != axis])
        read = read * size + at
        outside = np.minimum(outside, np.select([at >= end, (at < 0) | (at >= size)], [BEYOND, PAD]))
    read = np.where(outside < 0, outside, read)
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
    ("max_unpool2d", "forward"): lambda case: [_added(case.inputs[0], case.inputs[1], case.outputs[0].shape)],
    ("max_unpool2d", "gradient"): lambda case: [_at(case.dy[0], case.inputs[1]), None],
    ("im2col", "forward"): lambda case: [_at(case.inputs[0], _im2col_reads(case))],
    ("im2col", "gradient"): lambda case: [_added(case.dy[0], _im2col_reads(case), case.inputs[0].shape)],
    ("col2im", "forward"): lambda case: [_added(case.inputs[0], _col2im_reads(case), case.outputs[0].shape)],
    ("col2im", "gradient"): lambda case: [_at(case.dy[0], _col2im_reads(case))],
}


def _steps_of_one(name: str, kernel: Kernel, case: Case, right: Answer) -> Answer:
    """A col2im that ignores its strides or dilations, and reads on through as many columns as it then has."""
    (x,), attrs = case.inputs, {**case.attrs, name: (1,) * len(case.attrs[name])}
    shape = _columns(case.outputs[0].shape, attrs["block_shape"], attrs).shape
    (answer,) = kernel(replace(case, inputs=(np.resize(x, shape),), attrs=attrs))
    return [np.resize(answer, right[0].shape)]


IGNORING = {("col2im", name): partial(_steps_of_one, name) for name in ("strides", "dilations")}
IDENTITIES = [
    (
        "The operands never have one rank, so no swap is valid",
        "conv?d conv?d_transpose",
        "*",
        SWAPPED,
        "*bias",
    ),
    ("The attribute only reshapes the cotangent", "max_unpool2d", "gradient", IGNORED, "*"),
]
