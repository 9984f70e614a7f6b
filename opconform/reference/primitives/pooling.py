"""Pooling."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from opconform.reference.registry import helper, primitive
from opconform.reference.structure import moved, selected
from opconform.reference.value import Mode, Value
from opconform.reference.windows import PADDING, TAP_AXES, Pair, gather, on_padding, sliding
from opconform.spec.dtypes import Array


@primitive
def max_pool2d(mode: Mode, x: Value, kernel_shape: Pair, strides: Pair, pads: Sequence[int]) -> Value:
    # Padding must never win, so its taps read a pixel of the same window again.
    taps = [
        np.where(table == PADDING, table.max(1, keepdims=True), table)
        for table in sliding(x.shape[2:], kernel_shape, strides, pads)
    ]

    def largest(array: Array) -> Array:
        return np.asarray(gather(array, taps).max(TAP_AXES))

    return selected(largest, largest, x)


@helper
def pool_windows(mode: Mode, x: Value, kernel_shape: Pair, strides: Pair, pads: Sequence[int]) -> Value:
    """The window of each output pixel, on two more axes. Padding reads as zero."""
    return moved(partial(gather, taps=sliding(x.shape[2:], kernel_shape, strides, pads)), x)


@helper
def pixels_per_window(mode: Mode, x: Value, kernel_shape: Pair, strides: Pair, pads: Sequence[int]) -> Value:
    """For each output pixel, how many taps of its window are not on padding, in the dtype of `x`."""
    real = ~on_padding(sliding(x.shape[2:], kernel_shape, strides, pads))
    return Value(x.dtype, real.sum(TAP_AXES, np.float64))
