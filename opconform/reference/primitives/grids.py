"""Sampling images at the points of a grid, and the grids that affine maps give."""

import math
from collections.abc import Sequence

import numpy as np

from opconform.reference.bounds import epsilon, wide_epsilon
from opconform.reference.interpolation import (
    Axis,
    Blend,
    Coordinates,
    Stencil,
    around,
    blend_of,
    coordinates_in,
    cubic,
    is_short,
    keys,
    keys_curvature,
    keys_rounding,
    linear,
    nearest,
)
from opconform.reference.limits import check_elements
from opconform.reference.precision import computed_in
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import contracted, moved
from opconform.reference.value import KINK, UNJUDGED, Mode, Value
from opconform.spec.dtypes import Array, Shape
from opconform.spec.functions import with_item

CUBIC_COEFFICIENT = -0.75
# In epsilons of the largest number on the way to a coordinate.
COORDINATE_ERROR = 2
# No kernel can be expected to turn a larger coordinate into an index.
FARTHEST = 2.0**31
# How far beyond the outer pixels a sample can be moved in without changing what it reads.
FILTER_MARGIN = 3.0
EDGE_MARGIN = 0.25


class _Sampler:
    """The taps of a grid along each spatial axis, outermost first."""

    def __init__(
        self, mode: Mode, shape: Shape, grid: Value, method: str, padding: str, align_corners: bool
    ) -> None:
        self._mode, self._method, self._corners = mode, method, align_corners
        self._dtype, self._held = computed_in(mode, grid.dtype), coordinates_in(mode, grid.dtype)
        mirror = "reflect" if align_corners else "symmetric"
        beyond = {"zeros": "zeros", "border": "edge", "reflection": mirror}[padding]
        self.axes = [Axis(size, beyond) for size in shape[2:]]
        # The grid lists the innermost axis first.
        self._at = [self._located(axis, grid, -1 - i) for i, axis in enumerate(self.axes)]
        self.blends = list(map(self._blend, self.axes, self._at))

    def _scale(self, axis: Axis) -> float:
        return (axis.size - self._corners) / 2

    def _located(self, axis: Axis, grid: Value, component: int) -> Coordinates:
        points, centre, last = grid.data[..., component], (axis.size - 1) / 2, axis.size - 1
        data = centre + points * self._scale(axis)
        data = np.where((np.abs(data) < FARTHEST) & ~grid.flagged(UNJUDGED)[..., component], data, np.nan)
        exact = is_short(self._held, points, data, axis.size)
        if axis.beyond in ("reflect", "symmetric"):
            # Reflecting before rounding, or after it, settles a tie differently.
            exact = exact & (data >= 0) & (data <= last)
        else:
            margin = EDGE_MARGIN if (axis.beyond, self._method) == ("edge", "linear") else FILTER_MARGIN
            data = np.clip(data, -margin, last + margin)
        inherited = (grid.high - grid.low)[..., component] * self._scale(axis)
        error = COORDINATE_ERROR * epsilon(self._held) * (np.abs(data - centre) + centre + 1) + inherited
        at = Coordinates(data, error, exact & (inherited == 0))
        if (axis.beyond, self._method) == ("edge", "cubic") and self._mode.conventions[
            "cubic_border"
        ] == "point":
            overhang = 0.0 if self._corners else 0.5
            inside = at.within(-overhang, last + overhang)
            # Two pixels out, every tap reads the outer pixel.
            moved_out = np.where(data < centre, -FILTER_MARGIN, last + FILTER_MARGIN)
            in_doubt = (inside.low != inside.high) | np.isnan(data)
            return at._replace(data=np.where(in_doubt, np.nan, np.where(inside.data, data, moved_out)))
        return at

    def _blend(self, axis: Axis, at: Coordinates) -> Blend:
        if self._method == "nearest":
            return nearest(self._dtype, axis, at, np.rint)
        if self._method == "linear":
            return linear(self._dtype, axis, at)
        return cubic(self._dtype, self._held, axis, at, CUBIC_COEFFICIENT)

    def slopes(self, index: int) -> Blend:
        """The derivatives of one axis's weights by its component of the grid."""
        axis, at = self.axes[index], self._at[index]
        shift = np.where(at.lost, 0.0, at.error)[..., None]
        if self._method == "linear":
            positions, offsets = around(at, 1)
            data, *ends = (_triangle_slope(offsets + by) for by in (0.0, -shift, shift))
            low, high, kinks = np.minimum(*ends), np.maximum(*ends), ends[0] != ends[1]
        else:
            positions, offsets = around(at, 2)
            data, kinks = -keys(offsets, CUBIC_COEFFICIENT)[1], np.asarray(False)
            error = keys_curvature(CUBIC_COEFFICIENT) * shift + keys_rounding(self._held, CUBIC_COEFFICIENT)
            low, high = data - error, data + error
        rounding, scale = epsilon(self._dtype) * np.abs(data), self._scale(axis)
        slopes = Value(self._dtype, data * scale, (low - rounding) * scale, (high + rounding) * scale)
        blend = blend_of(axis, at, positions, slopes.with_flag(KINK, kinks))
        # A kernel reads the same pixels as in the forward pass, even where the scale is zero.
        return blend._replace(pixels=np.maximum(blend.pixels, self.blends[index].pixels))


def _triangle_slope(offsets: Array) -> Array:
    return ((offsets > 0) & (offsets <= 1)) * 1.0 - ((offsets > -1) & (offsets <= 0))


@primitive
def grid_sample(
    evaluation: Mode, /, x: Value, grid: Value, mode: str, padding_mode: str, align_corners: bool
) -> Value:
    stencil = Stencil.of(
        x.shape, _Sampler(evaluation, x.shape, grid, mode, padding_mode, align_corners).blends
    )
    return stencil.picked(x) if mode == "nearest" else stencil.interpolated(evaluation, x)


@helper
def grid_sample_gradients(
    mode: Mode, dy: Value, x: Value, grid: Value, method: str, padding: str, align_corners: bool
) -> tuple[Value, Value]:
    """The gradients of `grid_sample` for the images and for the grid."""
    sampler = _Sampler(mode, x.shape, grid, method, padding, align_corners)
    dx = Stencil.of(x.shape, sampler.blends).spread(mode, dy)
    if method == "nearest":
        return dx, Value(grid.dtype, np.zeros(grid.shape)).with_flag(UNJUDGED, ~np.isfinite(grid.data))
    components = []
    for index in reversed(range(len(sampler.axes))):
        slopes = Stencil.of(x.shape, with_item(sampler.blends, index, sampler.slopes(index)))
        by_channel = slopes.interpolated(mode, x)
        components.append(contracted(mode, lambda a, b: np.sum(a * b, 1), dy, by_channel))
    dgrid = moved(lambda *arrays: np.stack(arrays, -1), *components)
    # Beyond the border a kernel may give zero without reading a pixel, so not even a NaN is certain.
    return dx, dgrid.with_flag(UNJUDGED, np.isnan(dgrid.data))


@helper
def pixel_centres(mode: Mode, like: Value, sizes: Sequence[int], align_corners: bool) -> Value:
    """A row for each pixel: its coordinates from -1 to 1, innermost axis first, and then a 1."""
    check_elements("the grid", math.prod(sizes) * (len(sizes) + 1))
    lines = [(2 * np.arange(size) + 1 - size) / (size - align_corners) for size in sizes]
    columns = [*reversed(np.meshgrid(*lines, indexing="ij")), np.ones(sizes)]
    data = np.stack(columns, -1).reshape(-1, len(columns))
    # Kernels step from -1, so that a centre near zero has the error of one near an end.
    error = COORDINATE_ERROR * (
        wide_epsilon(like.dtype) + epsilon(computed_in(mode, like.dtype)) * np.abs(data)
    )
    error[:, -1] = 0.0
    return Value(like.dtype, data, data - error, data + error)
