"""Pooling."""

from collections.abc import Sequence
from functools import partial, reduce

import numpy as np

from opconform.reference.limits import MAX_READ_ELEMENTS, check_elements
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import moved, selected
from opconform.reference.value import Mode, Value
from opconform.reference.windows import PADDING, TAP_AXES, HeightWidth, gather, in_pieces, on_padding, sliding
from opconform.spec.dtypes import Array


@primitive
def max_pool2d(
    mode: Mode, x: Value, kernel_shape: HeightWidth, strides: HeightWidth, pads: Sequence[int]
) -> Value:
    # Padding must never win, so its taps read a pixel of the same window again.
    taps = [
        np.where(table == PADDING, table.max(1, keepdims=True), table)
        for table in sliding(x.shape[2:], kernel_shape, strides, pads)
    ]

    def largest(array: Array) -> Array:
        # One axis at a time, and first the one that shrinks more, so that nothing in between is large.
        for axis in sorted((2, 3), key=lambda axis: len(taps[axis - 2]) / max(x.shape[axis], 1)):
            array = _largest_along(array, taps[axis - 2], axis)
        return array

    return selected(largest, largest, x)


def _largest_along(array: Array, table: Array, axis: int) -> Array:
    elements = array.size // max(array.shape[axis], 1) * table.size
    check_elements("the windows along one axis", elements, MAX_READ_ELEMENTS)
    parts = (array.take(piece, axis).max(axis + 1) for piece in in_pieces(table, 1, elements))
    return np.asarray(reduce(np.maximum, parts))


@helper
def pool_windows(
    mode: Mode, x: Value, kernel_shape: HeightWidth, strides: HeightWidth, pads: Sequence[int]
) -> Value:
    """The window of each output pixel, on two more axes. Padding reads as zero."""
    return moved(partial(gather, taps=sliding(x.shape[2:], kernel_shape, strides, pads)), x)


@helper
def pixels_per_window(
    mode: Mode, x: Value, kernel_shape: HeightWidth, strides: HeightWidth, pads: Sequence[int]
) -> Value:
    """For each output pixel, how many taps of its window are not on padding, in the dtype of `x`."""
    real = ~on_padding(sliding(x.shape[2:], kernel_shape, strides, pads))
    return Value(x.dtype, real.sum(TAP_AXES, np.float64))
