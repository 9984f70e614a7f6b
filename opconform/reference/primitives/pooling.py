"""Pooling along any number of spatial axes."""

from collections.abc import Sequence
from functools import partial, reduce

import numpy as np

from opconform.reference.limits import MAX_READ_ELEMENTS, check_elements
from opconform.reference.registry import PRIMITIVES, for_each_rank, helper, primitive
from opconform.reference.structure import depending_on, moved, selected
from opconform.reference.value import Mode, Value
from opconform.reference.windows import PADDING, Spatial, Taps, adaptive, gather, in_pieces, sliding
from opconform.spec.dtypes import Array, Shape
from opconform.spec.windows import covered_sizes


@for_each_rank(PRIMITIVES, "max_pool{}d")
def max_pool(
    mode: Mode,
    x: Value,
    kernel_shape: Spatial,
    strides: Spatial,
    pads: Sequence[int],
    dilations: Spatial | None = None,
    ceil_mode: bool = False,
) -> Value:
    # Padding must never win, so its taps read a pixel of the same window again.
    taps = [
        np.where(table == PADDING, table.max(1, keepdims=True), table)
        for table in sliding(x.shape[2:], kernel_shape, strides, pads, dilations, ceil_mode)
    ]

    def largest(array: Array) -> Array:
        # One axis at a time, and first the one that shrinks most, so that nothing in between is large.
        for axis in sorted(
            range(2, array.ndim), key=lambda axis: len(taps[axis - 2]) / max(x.shape[axis], 1)
        ):
            array = _largest_along(array, taps[axis - 2], axis)
        return array

    return selected(largest, largest, x)


def _largest_along(array: Array, table: Array, axis: int) -> Array:
    elements = array.size // max(array.shape[axis], 1) * table.size
    check_elements("the windows along one axis", elements, MAX_READ_ELEMENTS)
    parts = (array.take(piece, axis).max(axis + 1) for piece in in_pieces(table, 1, elements))
    return np.asarray(reduce(np.maximum, parts))


@primitive
def max_unpool2d(
    mode: Mode,
    x: Value,
    indices: Value,
    kernel_shape: Spatial,
    strides: Spatial,
    pads: Sequence[int],
    output_shape: Shape | None = None,
) -> Value:
    shape = output_shape or (*x.shape[:2], *covered_sizes(x.shape[2:], kernel_shape, strides, pads))

    def put_back(array: Array) -> Array:
        unpooled = np.zeros(shape, array.dtype)
        unpooled.put(indices.data, array)
        return unpooled

    return depending_on(moved(put_back, x), indices)


@helper
def pool_windows(
    mode: Mode,
    x: Value,
    kernel_shape: Spatial,
    strides: Spatial,
    pads: Sequence[int],
    dilations: Spatial | None = None,
    ceil_mode: bool = False,
) -> Value:
    """The window of each output pixel, on one more axis for each spatial one. Padding reads as zero."""
    taps = sliding(x.shape[2:], kernel_shape, strides, pads, dilations, ceil_mode)
    return moved(partial(gather, taps=taps), x)


@helper
def pixels_per_window(
    mode: Mode,
    x: Value,
    kernel_shape: Spatial,
    strides: Spatial,
    pads: Sequence[int],
    dilations: Spatial | None = None,
    ceil_mode: bool = False,
    count_include_pad: bool = False,
) -> Value:
    """For each output pixel, how many taps of its window are on the image, or also on its padding."""
    taps = sliding(x.shape[2:], kernel_shape, strides, pads, dilations, ceil_mode, count_include_pad)
    return _pixels_read(taps, x.dtype)


@helper
def adaptive_windows(mode: Mode, x: Value, sizes: Spatial) -> Value:
    """As `pool_windows`, for so many windows that share out each axis. The shorter ones end in zeros."""
    return moved(partial(gather, taps=adaptive(x.shape[2:], sizes)), x)


@helper
def pixels_per_adaptive_window(mode: Mode, x: Value, sizes: Spatial) -> Value:
    return _pixels_read(adaptive(x.shape[2:], sizes), x.dtype)


def _pixels_read(taps: Taps, dtype: str) -> Value:
    return Value(dtype, reduce(np.multiply.outer, [(table != PADDING).sum(1, np.float64) for table in taps]))
