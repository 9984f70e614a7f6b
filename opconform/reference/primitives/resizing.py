"""Resizing. Kernels compute coordinates in floating point, so where a pixel is read from has an error too."""

from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from opconform.reference.bounds import epsilon, hull
from opconform.reference.limits import check_elements
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import contracted, moved
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.reference.windows import (
    PADDING,
    TAP_AXES,
    HeightWidth,
    Taps,
    elements_of,
    gather,
    paired,
    scatter_add,
)
from opconform.spec.dtypes import FLOAT_FORMATS, Array, Shape

# In epsilons of the coordinate plus one: for rounding the scale, the product and the half-pixel shift.
COORDINATE_ERROR = 3
# What each mode adds to a coordinate before the floor, and whether a boundary goes to the lower pixel.
ROUNDINGS = {
    "round_prefer_floor": (0.5, True),
    "round_prefer_ceil": (0.5, False),
    "floor": (0.0, False),
    "ceil": (1.0, True),
}


@dataclass(frozen=True)
class Blend:
    """Along one axis, by output index and tap: the pixel that is read, its weight, and the weight's range."""

    pixels: Array
    weights: Array
    low: Array
    high: Array


def _coordinates(old: int, new: int, transformation: str) -> tuple[Array, float]:
    """Where each output is read from, and the scale. One division, so a whole or half coordinate is exact."""
    check_elements("an axis", new)
    index = np.arange(new)
    if transformation == "half_pixel":
        return ((2 * index + 1) * old - new) / (2 * new), old / new
    if transformation == "align_corners":
        old, new = old - 1, max(new - 1, 1)
    return index * old / new, old / new


def _nearest(mode: Mode, old: int, new: int, transformation: str, rounding: str) -> Blend:
    """The right pixel, then the one across a boundary that a rounded coordinate may reach, if any."""
    coordinates, scale = _coordinates(old, new, transformation)
    shift, goes_down = ROUNDINGS[rounding]
    above = np.floor(coordinates + shift)
    below = above - (above == coordinates + shift)
    right, other = np.clip((below, above) if goes_down else (above, below), 0, old - 1).astype(np.int64)
    # Scaling by a power of two is exact, and so is scaling zero.
    exact = (np.frexp(scale)[0] == 0.5) | ((coordinates == 0) & (transformation != "half_pixel"))
    in_doubt = (right != other) & ~exact & mode.approximate
    pixels = np.stack([right, np.where(in_doubt, other, PADDING)], 1)
    weights = np.tile([1.0, 0.0], (new, 1))
    return Blend(pixels, weights, weights * ~in_doubt[:, None], np.maximum(weights, in_doubt[:, None]))


def _linear(mode: Mode, dtype: str, old: int, new: int, transformation: str) -> Blend:
    """Three taps, since a whole coordinate may come out on either side of its pixel."""
    coordinates = np.clip(_coordinates(old, new, transformation)[0], 0, old - 1)[:, None]
    # Some kernels keep the scale in float32 even for float64 images.
    held_in = "float64" if dtype == "float64" and not mode.approximate else "float32"
    error = COORDINATE_ERROR * epsilon(held_in) * (coordinates + 1) + epsilon(dtype)
    pixels = np.round(coordinates).astype(np.int64) + np.arange(-1, 2)
    closeness = 1 - np.abs(coordinates - pixels)
    weights, low, high = np.maximum((closeness, closeness - error, closeness + error), 0.0)
    return Blend(np.where(closeness >= 0, np.clip(pixels, 0, old - 1), PADDING), weights, low, high)


def _bilinear(
    mode: Mode, dtype: str, old: HeightWidth, new: HeightWidth, transformation: str
) -> tuple[Taps, Value]:
    rows, columns = (_linear(mode, dtype, *sizes, transformation) for sizes in zip(old, new, strict=True))
    return _combined(dtype, rows, columns)


def _combined(dtype: str, rows: Blend, columns: Blend) -> tuple[Taps, Value]:
    weights, low, high = (
        np.multiply(*paired(*parts))
        for parts in ((rows.weights, columns.weights), (rows.low, columns.low), (rows.high, columns.high))
    )
    return (rows.pixels, columns.pixels), Value(dtype, weights, low, high)


def _spread(mode: Mode, dy: Value, taps: Taps, weights: Value, image: HeightWidth) -> Value:
    check_elements("the windows", elements_of(taps, dy.shape))
    return contracted(mode, lambda a, b: scatter_add(a[..., None, None] * b, taps, image), dy, weights)


@primitive
def resize_nearest(
    mode: Mode, x: Value, sizes: HeightWidth, coordinate_transformation_mode: str, nearest_mode: str
) -> Value:
    rows, columns = (
        _nearest(mode, old, new, coordinate_transformation_mode, nearest_mode).pixels
        for old, new in zip(x.shape[2:], sizes, strict=True)
    )
    # The right pixels come first.
    choices = [
        moved(partial(_picked, row, column), x)
        for row in _candidates(rows)
        for column in _candidates(columns)
    ]
    return reduce(partial(hull, choices[0].data), choices)


def _candidates(pixels: Array) -> list[Array]:
    right, other = pixels.T
    return [right] if (other == PADDING).all() else [right, np.where(other == PADDING, right, other)]


def _picked(rows: Array, columns: Array, images: Array) -> Array:
    return np.asarray(images[:, :, rows[:, None], columns])


@helper
def resize_nearest_gradient(mode: Mode, dy: Value, shape: Shape, transformation: str, rounding: str) -> Value:
    """The gradient of `resize_nearest` for an input of this shape."""
    rows, columns = (
        _nearest(mode, old, new, transformation, rounding)
        for old, new in zip(shape[2:], dy.shape[2:], strict=True)
    )
    return _spread(mode, dy, *_combined(dy.dtype, rows, columns), shape[2:])


@primitive
def resize_bilinear(mode: Mode, x: Value, sizes: HeightWidth, coordinate_transformation_mode: str) -> Value:
    taps, weights = _bilinear(mode, x.dtype, x.shape[2:], sizes, coordinate_transformation_mode)
    near = moved(partial(gather, taps=taps), x)
    y = contracted(mode, partial(np.einsum, "ncyxij,yxij->ncyx"), near, weights)
    # Kernels differ in whether they read a pixel of weight zero, and in whether they subtract one pixel from
    # the next. So beside an infinity, or where a difference overflows, only a NaN that counts is certain.
    in_range = near.magnitude.sum(TAP_AXES) <= FLOAT_FORMATS[x.dtype].largest
    if in_range.all():
        return y
    return y.with_flag(UNJUDGED, ~in_range & ~(np.isnan(near.data) & (weights.low > 0)).any(TAP_AXES))


@helper
def resize_bilinear_gradient(mode: Mode, dy: Value, shape: Shape, transformation: str) -> Value:
    """The gradient of `resize_bilinear` for an input of this shape."""
    return _spread(mode, dy, *_bilinear(mode, dy.dtype, shape[2:], dy.shape[2:], transformation), shape[2:])
