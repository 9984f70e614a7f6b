"""Convolutions along any number of spatial axes, each as a matrix product with the patches of its images."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from opconform.reference.bounds import hull, wide_epsilon
from opconform.reference.limits import MAX_READ_ELEMENTS, check_elements
from opconform.reference.precision import accumulated_in, computed_in
from opconform.reference.primitives.arithmetic import add
from opconform.reference.registry import HELPERS, PRIMITIVES, for_each_rank, primitive
from opconform.reference.structure import contracted, moved, rearranged, summed
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.reference.windows import (
    BY_OUTPUT,
    BY_TAP,
    Spatial,
    Taps,
    elements_of,
    gather,
    in_pieces,
    scatter_add,
    sliding,
    transposed,
)
from opconform.spec.dtypes import FLOAT_FORMATS, Array, Shape
from opconform.spec.functions import with_item

# Winograd's transforms mix a whole tile, so its error follows the largest pixel and not the terms of one sum.
# In units of `wide_epsilon`, which makes it 2⁻⁸ in float32.
WINOGRAD_ERROR = 2.0**15
# The same for a weight gradient, in which dy plays the filter. Its tiles have only as many results as taps.
WINOGRAD_GRADIENT_ERROR = 2.0**7
# The elements of dy in one such tile.
WINOGRAD_GRADIENT_TILE = 16
# Evenly spread pixels cause as much error as normal ones, whose largest is this many times their RMS.
WINOGRAD_CREST = 5
# Past this many input channels, summing their transforms adds an error that grows with their root.
WINOGRAD_CHANNELS = 256
# How far the transforms of a 4 by 4 output tile may scale a pixel up.
WINOGRAD_GAIN = 100
# Patches are made this many elements at a time. Larger arrays would each be fresh memory, which is slow.
PATCH_ELEMENTS = 1 << 20


@for_each_rank(PRIMITIVES, "conv{}d")
def convolution(
    mode: Mode,
    x: Value,
    w: Value,
    strides: Spatial,
    pads: Sequence[int],
    dilations: Spatial,
    groups: int,
    bias: Value | None = None,
) -> Value:
    taps = sliding(x.shape[2:], w.shape[2:], strides, pads, dilations)
    filters = rearranged(lambda array: array.reshape(groups, w.shape[0] // groups, -1), w)
    return _convolved(mode, x, filters, bias, taps, strides)


@for_each_rank(PRIMITIVES, "conv{}d_transpose")
def transposed_convolution(
    mode: Mode,
    x: Value,
    w: Value,
    strides: Spatial,
    pads: Sequence[int],
    dilations: Spatial,
    groups: int,
    output_padding: Spatial,
    bias: Value | None = None,
) -> Value:
    def by_output(array: Array) -> Array:
        return array.reshape(groups, -1, *w.shape[1:]).swapaxes(1, 2).reshape(groups, w.shape[1], -1)

    taps = transposed(x.shape[2:], w.shape[2:], strides, pads, dilations, output_padding)
    return _convolved(mode, x, rearranged(by_output, w), bias, taps, strides)


@for_each_rank(HELPERS, "conv{}d_weight_gradient")
def weight_gradient(
    mode: Mode, x: Value, dy: Value, shape: Shape, strides: Spatial, pads: Sequence[int], dilations: Spatial
) -> Value:
    """The gradient of a convolution for weights of this shape, which also tells the number of groups."""
    groups, places = x.shape[1] // shape[1], dy.shape[0] * math.prod(dy.shape[2:])
    taps = sliding(x.shape[2:], shape[2:], strides, pads, dilations)
    check_elements("the windows", elements_of(taps, x.shape))

    def by_output(array: Array) -> Array:
        return array.swapaxes(0, 1).reshape(groups, shape[0] // groups, places)

    factors = rearranged(by_output, dy)

    def of_taps(some: Taps) -> Value:
        def by_place(array: Array) -> Array:
            return _patches(array, some, groups).swapaxes(1, 2)

        multiply = partial(contracted, mode, np.matmul, factors, rearranged(by_place, x))
        if _may_use_winograd(mode, taps, strides):
            pixels = x.magnitude.swapaxes(0, 1).reshape(groups, shape[1], x.data.size // max(x.shape[1], 1))
            each, tiles = math.prod(table.shape[1] for table in some), places / WINOGRAD_GRADIENT_TILE
            product = _as_winograd(mode, multiply, pixels, factors, each, tiles, WINOGRAD_GRADIENT_ERROR)
        else:
            product = multiply(0.0)
        product = _with_padding(product, factors, lambda: by_place(np.ones(x.shape, bool)))
        return moved(lambda array: array.reshape(*shape[:2], *(table.shape[1] for table in some)), product)

    return _in_parts(of_taps, taps, BY_TAP, x.shape, factors.data.size)


@primitive
def im2col(
    mode: Mode, x: Value, kernel_shape: Spatial, strides: Spatial, pads: Sequence[int], dilations: Spatial
) -> Value:
    taps = sliding(x.shape[2:], kernel_shape, strides, pads, dilations)
    shape = (x.shape[0], x.shape[1] * math.prod(kernel_shape), math.prod(map(len, taps)))
    return moved(lambda array: _swapping_taps(gather(array, taps)).reshape(shape), x)


@primitive
def col2im(
    mode: Mode,
    x: Value,
    image_shape: Spatial,
    block_shape: Spatial,
    strides: Spatial,
    pads: Sequence[int],
    dilations: Spatial,
) -> Value:
    taps = sliding(image_shape, block_shape, strides, pads, dilations)
    shape = (x.shape[0], x.shape[1] // math.prod(block_shape), *block_shape, *map(len, taps))
    return summed(mode, lambda array: scatter_add(_swapping_taps(array.reshape(shape)), taps, image_shape), x)


def _swapping_taps(windows: Array) -> Array:
    """The axes of the taps and those of the output pixels change places."""
    middle = windows.ndim // 2 + 1
    return windows.transpose(0, 1, *range(middle, windows.ndim), *range(2, middle))


def _patches(images: Array, taps: Taps, groups: int) -> Array:
    """A matrix for each group: channels and taps down, batch and output pixels across."""
    down = 1 + len(taps)
    windows = np.moveaxis(_swapping_taps(gather(images, taps)), 0, down)
    return windows.reshape(groups, math.prod(windows.shape[:down]) // groups, math.prod(windows.shape[down:]))


def _with_padding(product: Value, factors: Value, real: Callable[[], Array]) -> Value:
    """Kernels may skip padding or multiply by it, so it has no right answer against NaN or infinity."""
    if factors.flags is None:
        return product
    infinite, padding = ~np.isfinite(factors.magnitude), ~real()
    return product.with_flag(UNJUDGED, infinite.astype(np.float32) @ padding.astype(np.float32) > 0)


def _convolved(
    mode: Mode, x: Value, filters: Value, bias: Value | None, taps: Taps, strides: Spatial
) -> Value:
    """`filters` has a matrix for each group: output channels down, input channels and taps across."""
    check_elements("the windows", elements_of(taps, x.shape), MAX_READ_ELEMENTS)
    band = partial(_band, mode, x, filters, bias, strides)
    return _in_parts(band, taps, BY_OUTPUT, x.shape, filters.data.size)


def _in_parts(compute: Callable[[Taps], Value], taps: Taps, along: int, images: Shape, others: int) -> Value:
    """A product with patches, split along one spatial axis. Its other operand has `others` elements."""
    elements = elements_of(taps, images)
    # Each part goes through both operands, so it should be no smaller than they are.
    most = max(PATCH_ELEMENTS, math.prod(images), others)
    axis = max(range(len(taps)), key=lambda each: taps[each].shape[along])
    parts = [compute(with_item(taps, axis, table)) for table in in_pieces(taps[axis], along, elements, most)]
    return parts[0] if len(parts) == 1 else moved(lambda *arrays: np.concatenate(arrays, 2 + axis), *parts)


def _band(mode: Mode, x: Value, filters: Value, bias: Value | None, strides: Spatial, taps: Taps) -> Value:
    """The output pixels that `taps` has."""
    groups, outputs, _ = filters.shape
    patches = rearranged(lambda array: _patches(array, taps, groups), x)
    multiply = partial(_biased_product, mode, filters, patches, bias)
    if _may_use_winograd(mode, taps, strides):
        channels = x.shape[1] // groups
        pixels = x.magnitude.reshape(x.shape[0], groups, channels * math.prod(x.shape[2:])).swapaxes(0, 1)
        each = math.prod(map(len, taps))
        product = _as_winograd(mode, multiply, pixels, filters, each, channels, WINOGRAD_ERROR)
    else:
        product = multiply(0.0)
    product = _with_padding(product, filters, partial(_patches, np.ones(x.shape, bool), taps, groups))
    return moved(lambda y: y.reshape(groups * outputs, x.shape[0], *map(len, taps)).swapaxes(0, 1), product)


def _biased_product(
    mode: Mode, filters: Value, patches: Value, bias: Value | None, extra_error: Array | float
) -> Value:
    """A kernel may start its sum from the bias, so that is one more term: the weight of a pixel that is 1."""
    if bias is None:
        return contracted(mode, np.matmul, filters, patches, extra_error)
    (groups, outputs, _), dtype = filters.shape, filters.dtype
    column = moved(lambda array: array.reshape(groups, outputs, 1), bias)
    ones = Value(dtype, np.ones((groups, 1, patches.shape[2]), patches.data.dtype))
    factors = moved(lambda *parts: np.concatenate(parts, 2), filters, column).sampled_as(filters)
    pixels = moved(lambda *parts: np.concatenate(parts, 1), patches, ones).sampled_as(patches)
    fused = contracted(mode, np.matmul, factors, pixels, extra_error)
    if not fused.floating or accumulated_in(mode, dtype) == computed_in(mode, dtype):
        return fused
    # It may instead store the product and then add the bias, which rounds more than the accumulator does.
    stored = contracted(mode, np.matmul, filters, patches, extra_error)
    return hull(fused.data, fused, add(mode, stored, column))


def _may_use_winograd(mode: Mode, taps: Taps, strides: Spatial) -> bool:
    return mode.approximate and max(table.shape[1] for table in taps) > 1 and max(strides) == 1


def _as_winograd(
    mode: Mode,
    multiply: Callable[[Array | float], Value],
    pixels: Array,
    filters: Value,
    each: int,
    transforms: float,
    error: float,
) -> Value:
    """The product that `multiply` gives for an extra error, with the error of Winograd's method.

    For each group, a row of `pixels` has the sizes of all the pixels behind `each` columns of the product.
    A result is a sum over so many `transforms`.
    """
    peaks = pixels.max(2, initial=0.0)
    mean_square = np.square(pixels / peaks[:, :, None]).sum(2) / pixels.shape[2]
    crests = np.fmax(WINOGRAD_CREST * np.sqrt(mean_square), 1.0)
    peaks, crests = (np.repeat(sizes, each, axis=1)[:, None, :] for sizes in (peaks, crests))
    weights = filters.magnitude.sum(2, keepdims=True)
    largest = FLOAT_FORMATS[accumulated_in(mode, filters.dtype)].largest
    in_range = WINOGRAD_GAIN * np.maximum(peaks, 1) * np.maximum(weights, 1) <= largest
    # The errors of the channels are unrelated, so they add up as the result does. `hypot` cannot underflow.
    scale = peaks * crests * np.hypot.reduce(filters.magnitude, 2, keepdims=True)
    scale *= math.sqrt(max(transforms / WINOGRAD_CHANNELS, 1))
    product = multiply(np.where(np.isfinite(scale), error * wide_epsilon(filters.dtype) * scale, 0.0))
    # A NaN, an infinity or an overflow spoils its whole tile. No transform removes a NaN, though.
    return product.with_flag(UNJUDGED, ~in_range & ~np.isnan(product.data))
