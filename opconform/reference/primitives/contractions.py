"""Sums of products: matmul and the convolutions."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import itemgetter

import numpy as np

from opconform.reference.bounds import wide_epsilon
from opconform.reference.limits import MAX_READ_ELEMENTS, check_elements
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import contracted, moved, rearranged
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.reference.windows import (
    HeightWidth,
    Taps,
    elements_of,
    gather,
    in_pieces,
    on_padding,
    sliding,
    transposed,
)
from opconform.spec.dtypes import FLOAT_FORMATS, Array, Shape

# Winograd's transforms mix a whole tile, so its error follows the largest pixel and not the terms of one sum.
# In units of `wide_epsilon`, which makes it 2⁻⁸ in float32.
WINOGRAD_ERROR = 2.0**15
# How far the transforms of a 4 by 4 output tile may scale a pixel up.
WINOGRAD_GAIN = 100
# A product's bound takes several arrays of each operand's size, so a larger operand is taken in parts.
PART_ELEMENTS = 1 << 21


@primitive
def matmul(mode: Mode, a: Value, b: Value) -> Value:
    if len(b.shape) > 1 and b.data.size > max(PART_ELEMENTS, a.data.size) and b.shape[-1] > 1:
        parts = [contracted(mode, np.matmul, a, columns) for columns in _parts(b, -1)]
        return moved(lambda *arrays: np.concatenate(arrays, -1), *parts)
    if len(a.shape) > 1 and a.data.size > PART_ELEMENTS and a.shape[-2] > 1:
        parts = [contracted(mode, np.matmul, rows, b) for rows in _parts(a, -2)]
        return moved(lambda *arrays: np.concatenate(arrays, -min(len(b.shape), 2)), *parts)
    return contracted(mode, np.matmul, a, b)


def _parts(x: Value, axis: int) -> Iterator[Value]:
    """Runs of columns, for axis -1, or of rows, for -2."""
    step = max(x.shape[axis] * PART_ELEMENTS // x.data.size, 1)
    for start in range(0, x.shape[axis], step):
        run = slice(start, start + step)
        yield rearranged(itemgetter((..., run) if axis == -1 else (..., run, slice(None))), x)


@helper
def matmul_to(mode: Mode, a: Value, b: Value, shape: Shape) -> Value:
    """A product of batched matrices, summed over the batch axes that `shape` broadcasts along, as one sum."""

    batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    check_elements("the product before its sum", math.prod((*batch, *a.shape[-2:-1], b.shape[-1])))

    def multiply_add(left: Array, right: Array) -> Array:
        product = left @ right
        padded = (1,) * (product.ndim - len(shape)) + shape
        axes = tuple(axis for axis, size in enumerate(padded) if size != product.shape[axis])
        return np.asarray(product.sum(axes).reshape(shape))

    return contracted(mode, multiply_add, a, b)


@primitive
def conv2d(
    mode: Mode,
    x: Value,
    w: Value,
    strides: HeightWidth,
    pads: Sequence[int],
    dilations: HeightWidth,
    groups: int,
) -> Value:
    taps = sliding(x.shape[2:], w.shape[2:], strides, pads, dilations)
    filters = rearranged(lambda array: array.reshape(groups, w.shape[0] // groups, -1), w)
    return _convolved(mode, x, filters, taps, strides)


@primitive
def conv2d_transpose(
    mode: Mode,
    x: Value,
    w: Value,
    strides: HeightWidth,
    pads: Sequence[int],
    dilations: HeightWidth,
    groups: int,
    output_padding: HeightWidth,
) -> Value:
    def by_output(array: Array) -> Array:
        return array.reshape(groups, -1, *w.shape[1:]).swapaxes(1, 2).reshape(groups, w.shape[1], -1)

    taps = transposed(x.shape[2:], w.shape[2:], strides, pads, dilations, output_padding)
    return _convolved(mode, x, rearranged(by_output, w), taps, strides)


@helper
def conv2d_weight_gradient(
    mode: Mode,
    x: Value,
    dy: Value,
    shape: Shape,
    strides: HeightWidth,
    pads: Sequence[int],
    dilations: HeightWidth,
) -> Value:
    """The gradient of `conv2d` for weights of this shape, which also tells the number of groups."""
    groups, places = x.shape[1] // shape[1], dy.shape[0] * dy.shape[2] * dy.shape[3]
    taps = sliding(x.shape[2:], shape[2:], strides, pads, dilations)

    def by_place(array: Array) -> Array:
        return _patches(array, taps, groups).swapaxes(1, 2)

    def by_output(array: Array) -> Array:
        return array.swapaxes(0, 1).reshape(groups, shape[0] // groups, places)

    patches = rearranged(by_place, x)
    product = _with_padding(
        mode, rearranged(by_output, dy), patches, lambda: by_place(np.ones(x.shape, bool)), 0.0
    )
    return moved(lambda array: array.reshape(shape), product)


def _patches(images: Array, taps: Taps, groups: int) -> Array:
    """A matrix for each group: channels and taps down, batch and output pixels across."""
    windows = gather(images, taps).transpose(1, 4, 5, 0, 2, 3)
    return windows.reshape(groups, math.prod(windows.shape[:3]) // groups, math.prod(windows.shape[3:]))


def _with_padding(
    mode: Mode, factors: Value, patches: Value, real: Callable[[], Array], extra_error: Array | float
) -> Value:
    """Kernels may skip padding or multiply by it, so it has no right answer against NaN or infinity."""
    product = contracted(mode, np.matmul, factors, patches, extra_error)
    if factors.flags is None:
        return product
    infinite, padding = ~np.isfinite(factors.magnitude), ~real()
    return product.with_flag(UNJUDGED, infinite.astype(np.float32) @ padding.astype(np.float32) > 0)


def _convolved(mode: Mode, x: Value, filters: Value, taps: Taps, strides: HeightWidth) -> Value:
    """`filters` has a matrix for each group: output channels down, input channels and taps across."""
    elements = elements_of(taps, x.shape)
    check_elements("the windows", elements, MAX_READ_ELEMENTS)
    bands = [_band(mode, x, filters, (rows, taps[1]), strides) for rows in in_pieces(taps[0], 0, elements)]
    return bands[0] if len(bands) == 1 else moved(lambda *parts: np.concatenate(parts, 2), *bands)


def _band(mode: Mode, x: Value, filters: Value, taps: Taps, strides: HeightWidth) -> Value:
    """The output rows that `taps` has."""
    (groups, outputs, _), (height, width, *kernel) = filters.shape, on_padding(taps).shape
    patches = rearranged(lambda array: _patches(array, taps, groups), x)
    real = partial(_patches, np.ones(x.shape, bool), taps, groups)
    if mode.approximate and math.prod(kernel) > 1 and max(strides) == 1:
        product = _as_winograd(mode, x, filters, patches, real)
    else:
        product = _with_padding(mode, filters, patches, real, 0.0)
    return moved(lambda y: y.reshape(groups * outputs, x.shape[0], height, width).swapaxes(0, 1), product)


def _as_winograd(mode: Mode, x: Value, filters: Value, patches: Value, real: Callable[[], Array]) -> Value:
    (batch, channels, height, width), groups = x.shape, filters.shape[0]
    peaks = x.magnitude.reshape(batch, groups, channels // groups * height * width).max(2)
    peaks = np.repeat(peaks.T, patches.shape[2] // max(batch, 1), axis=1)[:, None, :]
    weights = filters.magnitude.sum(2, keepdims=True)
    in_range = WINOGRAD_GAIN * np.maximum(peaks, 1) * np.maximum(weights, 1) <= FLOAT_FORMATS[x.dtype].largest
    # The errors of the channels are unrelated, so they add up as the result does. `hypot` cannot underflow.
    scale = peaks * np.hypot.reduce(filters.magnitude, 2, keepdims=True)
    allowance = np.where(np.isfinite(scale), WINOGRAD_ERROR * wide_epsilon(x.dtype) * scale, 0.0)
    product = _with_padding(mode, filters, patches, real, allowance)
    # A NaN, an infinity or an overflow spoils its whole tile. No transform removes a NaN, though.
    return product.with_flag(UNJUDGED, ~in_range & ~np.isnan(product.data))
