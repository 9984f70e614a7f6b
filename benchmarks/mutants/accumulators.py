"""Forward kernels whose sums go through a running total of a given dtype. All else is in float32."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks.mutants.operators import Answer
from opconform.cases.case import Case
from opconform.checks import call_of
from opconform.spec.dtypes import NUMPY_DTYPES, Array


class TooShortError(Exception):
    """The sum is not long enough to take the narrow path."""


@dataclass(frozen=True)
class Accumulator:
    dtype: str
    # So many terms are added in float32, as in one matrix instruction, before they join the total.
    block: int
    # It serves only sums of more terms than this.
    threshold: int

    def total(self, terms: Array, axes: Sequence[int]) -> Array:
        """It keeps the axes, with size 1."""
        axes = [axis % terms.ndim for axis in axes]
        count = math.prod(terms.shape[axis] for axis in axes)
        if count <= self.threshold:
            raise TooShortError
        lanes = np.moveaxis(terms, axes, range(len(axes))).reshape(count, -1)
        blocks = np.add.reduceat(lanes, np.arange(0, count, self.block)).astype(NUMPY_DTYPES[self.dtype])
        shape = [1 if axis in axes else size for axis, size in enumerate(terms.shape)]
        return np.add.accumulate(blocks)[-1].astype(np.float32).reshape(shape)

    def mean(self, terms: Array, axes: Sequence[int]) -> Array:
        total = self.total(terms, axes)
        return total / np.float32(terms.size // total.size)


def _log_softmax(sums: Accumulator, x: Array, axis: int) -> Array:
    shifted = x - x.max(axis, keepdims=True)
    return shifted - np.log(sums.total(np.exp(shifted), [axis]))


def _softmax(sums: Accumulator, x: Array, axis: int) -> Array:
    e = np.exp(x - x.max(axis, keepdims=True))
    return e / sums.total(e, [axis])


def _layer_norm(sums: Accumulator, x: Array, scale: Array, bias: Array, axis: int, epsilon: float) -> Array:
    axes = range(axis % x.ndim, x.ndim)
    centred = x - sums.mean(x, axes)
    return centred / np.sqrt(sums.mean(centred * centred, axes) + epsilon) * scale + bias


def _rms_norm(sums: Accumulator, x: Array, scale: Array, axis: int, epsilon: float) -> Array:
    return x / np.sqrt(sums.mean(x * x, range(axis % x.ndim, x.ndim)) + epsilon) * scale


def _matmul(sums: Accumulator, a: Array, b: Array) -> Array:
    return sums.total(np.atleast_2d(a)[..., None] * (b if b.ndim > 1 else b[:, None])[..., None, :, :], [-2])


def _conv2d(
    sums: Accumulator,
    x: Array,
    w: Array,
    strides: Any,
    pads: Any,
    dilations: Any,
    groups: int,
    bias: Array | None = None,
) -> Array:
    if w[0].size <= sums.threshold:
        raise TooShortError
    padded = np.pad(x, [(0, 0), (0, 0), pads[0::2], pads[1::2]])
    span = [(size - 1) * step + 1 for size, step in zip(w.shape[2:], dilations, strict=True)]
    windows = sliding_window_view(padded, tuple(span), (2, 3))
    windows = windows[:, :, :: strides[0], :: strides[1], :: dilations[0], :: dilations[1]]
    by_group = windows.reshape(len(x), groups, 1, -1, *windows.shape[2:])
    y = sums.total(by_group * w.reshape(groups, -1, w.shape[1], 1, 1, *w.shape[2:]), [3, 6, 7])
    return y if bias is None else y + bias.reshape(groups, -1, 1, 1, 1, 1, 1)


# Each gives the right elements in the right order, though not always in the right shape.
FORMULAS: dict[str, Callable[..., Array]] = {
    "reduce_sum": lambda sums, x, axes, keepdims: sums.total(x, axes),
    "reduce_mean": lambda sums, x, axes, keepdims: sums.mean(x, axes),
    "reduce_l1": lambda sums, x, axes, keepdims: sums.total(np.abs(x), axes),
    "reduce_sum_square": lambda sums, x, axes, keepdims: sums.total(x * x, axes),
    "reduce_l2": lambda sums, x, axes, keepdims: np.sqrt(sums.total(x * x, axes)),
    "softmax": _softmax,
    "log_softmax": _log_softmax,
    "layer_norm": _layer_norm,
    "rms_norm": _rms_norm,
    "matmul": _matmul,
    "conv2d": _conv2d,
}


def summed_in(sums: Accumulator, case: Case) -> Answer | None:
    """None where the accumulator is not used."""
    if case.empty:
        return None
    try:
        inputs, attrs = call_of(case).arguments([x.astype(np.float32) for x in case.inputs], case.attrs)
        y = FORMULAS[case.op](sums, *inputs, **attrs)
    except TooShortError:
        return None
    return [np.asarray(y).astype(case.inputs[0].dtype).reshape(case.outputs[0].shape)]
