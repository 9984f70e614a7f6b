"""Resizing by the nearest pixel, and by the linear and cubic filters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from opconform.reference.bounds import epsilon
from opconform.reference.interpolation import (
    Axis,
    Blend,
    Coordinates,
    Stencil,
    cubic,
    linear,
    nearest,
    normalised,
)
from opconform.reference.limits import check_elements
from opconform.reference.registry import helper, primitive
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Array, Shape
from opconform.spec.functions import with_item

Scales = Sequence[float] | None

# In epsilons of the coordinate plus one: for rounding the scale, the product and the half-pixel shift.
COORDINATE_ERROR = 3
# Far less than the distance from a boundary to any coordinate that is not on it.
HAIR = 2.0**-30
# TensorFlow and ND4J look the cubic weights up in a table with so many entries for each pixel.
CUBIC_TABLE = 1024
# A kernel may take the axes in the other order, where its first pass exceeds the pixels by less than this.
OVERSHOOT = 4.0
ROUNDINGS: dict[str, Callable[[Array], Array]] = {
    "round_prefer_floor": lambda coordinates: np.ceil(coordinates - 0.5),
    "round_prefer_ceil": lambda coordinates: np.floor(coordinates + 0.5),
    "floor": np.floor,
    "ceil": np.ceil,
}


@dataclass(frozen=True)
class _Line:
    """The resizing of one axis."""

    old: int
    new: int
    transformation: str
    scale: float | None

    @property
    def ratio(self) -> tuple[float, float]:
        """The step from one sample to the next, as a fraction."""
        if self.transformation == "align_corners":
            return self.old - 1, max(self.new - 1, 1)
        return (self.old, self.new) if self.scale is None else (1, self.scale)

    @property
    def stretch(self) -> float:
        """How many times wider a filter is with antialiasing."""
        return max(self.old / self.new if self.scale is None else 1 / self.scale, 1.0)

    def coordinates(self, held: str) -> Coordinates:
        """Each comes from one division, so a whole or half coordinate is exact."""
        check_elements("an axis", self.new)
        index, (old, new), reach = np.arange(self.new), self.ratio, 1.0
        if self.transformation in ("align_corners", "asymmetric"):
            data = index * old / new
        elif self.transformation == "pytorch_half_pixel" and self.new == 1:
            data = np.zeros(1)
        elif self.transformation == "half_pixel_symmetric":
            data = ((2 * index + 1 - self.new) * old + (self.old - 1) * new) / (2 * new)
            # Kernels find the offset as a share of half of the image.
            reach += self.old / 2
        else:
            data = ((2 * index + 1) * old - new) / (2 * new)
        return Coordinates(data, COORDINATE_ERROR * epsilon(held) * (np.maximum(data, 0) + reach))


def _lines(shape: Shape, sizes: Shape, transformation: str, scales: Scales) -> list[_Line]:
    axes = zip(shape[2:], sizes, scales or (None, None), strict=True)
    return [_Line(old, new, transformation, scale) for old, new, scale in axes]


def _held_in(mode: Mode, dtype: str) -> str:
    """Some kernels keep the scale in float32 even for float64 images."""
    return "float64" if dtype == "float64" and not mode.approximate else "float32"


def _nearest(mode: Mode, dtype: str, line: _Line, rounding: str) -> Blend:
    """At the approximate level, rounding may tip a coordinate over a boundary."""
    data, error, _ = line.coordinates("float32")
    old, new = line.ratio
    # Scaling by a power of two is exact, and so is scaling zero.
    exact = (np.frexp(old / new)[0] == 0.5) | ((data == 0) & ("half_pixel" not in line.transformation))
    if line.scale is None:
        error = np.full(data.shape, HAIR)
    elif line.transformation == "half_pixel_symmetric":
        exact = False
    at = Coordinates(data, np.minimum(error, 0.25), exact | (not mode.approximate))
    return nearest(dtype, Axis(line.old), at, ROUNDINGS[rounding])


def _linear(mode: Mode, dtype: str, line: _Line) -> Blend:
    at = line.coordinates(_held_in(mode, dtype))
    return linear(dtype, Axis(line.old), at._replace(data=np.clip(at.data, 0, line.old - 1)))


def _filtered(
    mode: Mode, dtype: str, line: _Line, a: float | None, antialias: bool, exclude_outside: bool
) -> Blend:
    """By the cubic filter with the coefficient `a`, or else by the linear one."""
    held, axis = _held_in(mode, dtype), Axis(line.old, "zeros" if exclude_outside else "edge")
    at, stretch = line.coordinates(held), line.stretch if antialias else 1.0
    if antialias:
        # For the offsets of the far taps, and their division by the stretch.
        at = at._replace(error=at.error + COORDINATE_ERROR * epsilon(held) * stretch)
    if a is None:
        blend = linear(dtype, axis, at, stretch)
    else:
        if mode.approximate and dtype != "float64":
            entries = at.data * CUBIC_TABLE
            at = at._replace(error=at.error + np.abs(entries - np.round(entries)) / CUBIC_TABLE)
        blend = cubic(dtype, held, axis, at, a, stretch)
    return normalised(blend) if antialias or exclude_outside else blend


def _stencil(shape: Shape, blends: Sequence[Blend]) -> Stencil:
    rows, columns = blends
    return Stencil.of(shape, [rows.reshaped(1, -1, 1), columns.reshaped(1, 1, -1)])


def _passes(dtype: str, shape: Shape, blends: Sequence[Blend]) -> list[Stencil]:
    """One axis after the other, since a wide filter has too many taps for both at once."""
    stencils = []
    # The axis that shrinks most goes first, so that the image in between is small.
    for axis in sorted((0, 1), key=lambda axis: len(blends[axis].pixels) / shape[2 + axis]):
        kept = [Blend(np.arange(size)[:, None], Value(dtype, np.ones((size, 1)))) for size in shape[2:]]
        stencils.append(_stencil(shape, with_item(kept, axis, blends[axis])))
        shape = with_item(shape, 2 + axis, len(blends[axis].pixels))
    return stencils


def _bilinear(
    mode: Mode, dtype: str, shape: Shape, lines: Sequence[_Line], antialias: bool, exclude_outside: bool
) -> list[Stencil]:
    if not antialias:
        return [_stencil(shape, [_linear(mode, dtype, line) for line in lines])]
    return _passes(
        dtype, shape, [_filtered(mode, dtype, line, None, True, exclude_outside) for line in lines]
    )


def _interpolated(mode: Mode, x: Value, stencils: Sequence[Stencil]) -> Value:
    for stencil in stencils:
        x = stencil.interpolated(mode, x, OVERSHOOT if len(stencils) > 1 else 1.0)
    return x


def _spread(mode: Mode, dy: Value, stencils: Sequence[Stencil]) -> Value:
    for stencil in reversed(stencils):
        dy = stencil.spread(mode, dy)
    return dy


@primitive
def resize_nearest(
    mode: Mode,
    x: Value,
    sizes: Shape,
    coordinate_transformation_mode: str,
    nearest_mode: str,
    scales: Scales = None,
) -> Value:
    lines = _lines(x.shape, sizes, coordinate_transformation_mode, scales)
    return _stencil(x.shape, [_nearest(mode, "float64", line, nearest_mode) for line in lines]).picked(x)


@helper
def resize_nearest_gradient(
    mode: Mode, dy: Value, shape: Shape, transformation: str, rounding: str, scales: Scales = None
) -> Value:
    """The gradient of `resize_nearest` for an input of this shape."""
    lines = _lines(shape, dy.shape[2:], transformation, scales)
    return _stencil(shape, [_nearest(mode, dy.dtype, line, rounding) for line in lines]).spread(mode, dy)


@primitive
def resize_bilinear(
    mode: Mode,
    x: Value,
    sizes: Shape,
    coordinate_transformation_mode: str,
    scales: Scales = None,
    antialias: bool = False,
    exclude_outside: bool = False,
) -> Value:
    lines = _lines(x.shape, sizes, coordinate_transformation_mode, scales)
    return _interpolated(mode, x, _bilinear(mode, x.dtype, x.shape, lines, antialias, exclude_outside))


@helper
def resize_bilinear_gradient(
    mode: Mode,
    dy: Value,
    shape: Shape,
    transformation: str,
    scales: Scales = None,
    antialias: bool = False,
    exclude_outside: bool = False,
) -> Value:
    """The gradient of `resize_bilinear` for an input of this shape."""
    lines = _lines(shape, dy.shape[2:], transformation, scales)
    return _spread(mode, dy, _bilinear(mode, dy.dtype, shape, lines, antialias, exclude_outside))


@primitive
def resize_bicubic(
    mode: Mode,
    x: Value,
    sizes: Shape,
    coordinate_transformation_mode: str,
    cubic_coeff_a: float = -0.75,
    scales: Scales = None,
    antialias: bool = False,
    exclude_outside: bool = False,
) -> Value:
    lines = _lines(x.shape, sizes, coordinate_transformation_mode, scales)
    blends = [_filtered(mode, x.dtype, line, cubic_coeff_a, antialias, exclude_outside) for line in lines]
    return _interpolated(mode, x, _passes(x.dtype, x.shape, blends))


@helper
def resize_bicubic_gradient(
    mode: Mode,
    dy: Value,
    shape: Shape,
    transformation: str,
    a: Value,
    scales: Scales,
    antialias: bool,
    exclude_outside: bool,
) -> Value:
    """The gradient of `resize_bicubic` for an input of this shape."""
    lines = _lines(shape, dy.shape[2:], transformation, scales)
    blends = [_filtered(mode, dy.dtype, line, float(a.data), antialias, exclude_outside) for line in lines]
    return _spread(mode, dy, _passes(dy.dtype, shape, blends))
