"""Sampling boxes of images at a fixed size."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from opconform.reference.bounds import epsilon, exactly, hull
from opconform.reference.interpolation import (
    Axis,
    Blend,
    Coordinates,
    Stencil,
    coordinates_in,
    is_short,
    linear,
    nearest,
)
from opconform.reference.limits import check_elements
from opconform.reference.precision import computed_in
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import contracted, moved, selected
from opconform.reference.value import KINK, UNJUDGED, Mode, Value, constant
from opconform.spec.dtypes import Array, Shape

# In epsilons of the largest number on the way to a coordinate.
COORDINATE_ERROR = 3


def _corner(boxes: Value, column: int) -> tuple[Array, Array]:
    """One coordinate of each box, as a column, and how far it is uncertain. It is NaN if unknown."""
    known = np.where(boxes.flagged(UNJUDGED), np.nan, boxes.data)
    return known[:, column, None], (boxes.high - boxes.low)[:, column, None]


def _clipped(at: Coordinates, size: int) -> Coordinates:
    return at._replace(data=np.clip(at.data, 0, size - 1))


def _crop_line(
    mode: Mode, boxes: Value, axis: int, size: int, count: int, method: str
) -> tuple[Blend, Value]:
    """By box and sample along one axis: the taps, and whether the sample is in the image."""
    check_elements("the samples", max(boxes.shape[0], 1) * count)
    (first, first_error), (last, last_error) = _corner(boxes, axis), _corner(boxes, axis + 2)
    dtype, held = computed_in(mode, boxes.dtype), coordinates_in(mode, boxes.dtype)
    step = (last - first) * (size - 1) / max(count - 1, 1)
    index = np.arange(count) if count > 1 else np.array([0.5])
    data = first * (size - 1) + index * step
    inherited = (first_error + last_error) * size
    error = COORDINATE_ERROR * epsilon(held) * ((np.abs(first) + np.abs(last)) * (size - 1) + 1) + inherited
    exact = is_short(held, first, data) & ((index == 0) | is_short(held, last, step))
    at = Coordinates(data, error, (exact & (inherited == 0)) | (size == 1))
    if method == "nearest":
        blend = nearest(dtype, Axis(size), at, lambda coordinates: np.floor(coordinates + 0.5))
    else:
        blend = linear(dtype, Axis(size), _clipped(at, size))
    return blend, at.within(0, size - 1).with_flag(UNJUDGED, at.lost)


@primitive
def crop_and_resize(
    mode: Mode,
    x: Value,
    boxes: Value,
    box_indices: Value,
    crop_size: Shape,
    method: str,
    extrapolation_value: float = 0.0,
) -> Value:
    (rows, in_rows), (columns, in_columns) = (
        _crop_line(mode, boxes, axis, x.shape[2 + axis], crop_size[axis], method) for axis in (0, 1)
    )
    stencil = _crop_stencil(x.shape, rows, columns, box_indices)
    read = stencil.picked(x) if method == "nearest" else stencil.interpolated(mode, x)
    inside = exactly(
        np.logical_and,
        moved(lambda array: array[:, None, :, None], in_rows),
        moved(lambda array: array[:, None, None, :], in_columns),
    )
    fill = constant(extrapolation_value, x.dtype)
    right, least, most = (
        moved(lambda a, b, kept=kept: np.where(kept, a, b), read, fill)
        for kept in (inside.data, inside.low, inside.high)
    )
    y = right if np.array_equal(inside.low, inside.high) else hull(right.data, least, most)
    return y.with_flag(UNJUDGED, inside.flagged(UNJUDGED))


def _crop_stencil(shape: Shape, rows: Blend, columns: Blend, images: Value) -> Stencil:
    (count, height), width = rows.pixels.shape[:2], columns.pixels.shape[1]
    return Stencil.of(
        shape, [rows.reshaped(count, height, 1), columns.reshaped(count, 1, width)], images.data
    )


@helper
def crop_and_resize_gradient(
    mode: Mode, dy: Value, shape: Shape, boxes: Value, box_indices: Value, method: str
) -> Value:
    """The gradient of `crop_and_resize` for images of this shape."""
    lines = [_crop_line(mode, boxes, axis, shape[2 + axis], dy.shape[2 + axis], method) for axis in (0, 1)]
    rows, columns = (blend.only_where(inside) for blend, inside in lines)
    return _crop_stencil(shape, rows, columns, box_indices).spread(mode, dy)


class _Bins(NamedTuple):
    """How regions are divided and sampled."""

    sizes: Shape
    sampling_ratio: int
    spatial_scale: float
    half_pixel: bool


def _bin_line(mode: Mode, rois: Value, axis: int, size: int, bins: _Bins) -> tuple[Blend, Array]:
    """By region, bin and sample along one axis: the taps, and whether the region has so many samples."""
    dtype, held = computed_in(mode, rois.dtype), coordinates_in(mode, rois.dtype)
    # A region lists x before y.
    (first, first_error), (last, last_error) = _corner(rois, 1 - axis), _corner(rois, 3 - axis)
    start, end = (corner * bins.spatial_scale - bins.half_pixel / 2 for corner in (first, last))
    extent = end - start if bins.half_pixel else np.maximum(end - start, 1.0)
    inherited = (first_error + last_error) * bins.spatial_scale
    error = COORDINATE_ERROR * epsilon(held) * (np.abs(start) + np.abs(end) + 1) + inherited
    exact = is_short(held, first, last, start, end, bins.spatial_scale) & (inherited == 0)
    width, lost = extent / bins.sizes[axis], ~(error < 0.5) | ~(extent >= 0)
    counts = np.full(width.shape, float(bins.sampling_ratio))
    if not bins.sampling_ratio:
        slack = np.where(exact, 0.0, error)
        floor = 0.0 if bins.half_pixel else 1.0
        fewest, most = (
            np.ceil(np.maximum(end - start + by, floor) / bins.sizes[axis]) for by in (-slack, slack)
        )
        lost |= fewest != most
        counts = np.where(lost, 1.0, fewest)
    check_elements("the samples", max(len(counts), 1) * bins.sizes[axis] * int(counts.max(initial=1)))
    sample, step = np.arange(counts.max(initial=1)), width / np.maximum(counts, 1)
    data = (start + np.arange(bins.sizes[axis]) * width)[..., None] + ((sample + 0.5) * step)[:, None]
    error, exact = np.where(lost, np.inf, error), exact & is_short(held, width, step / 2)
    at = Coordinates(data, np.broadcast_to(error[..., None], data.shape), exact[..., None])
    # A sample up to one pixel outside is moved onto the edge, and one farther out counts as zero.
    blend = linear(dtype, Axis(size), _clipped(at, size)).only_where(at.within(-1, size))
    return blend, (sample < counts)[:, None]


def _samples(
    mode: Mode, shape: Shape, rois: Value, images: Value, bins: _Bins, pooling: str
) -> tuple[Stencil, Array]:
    """What is pooled, by region, channel, bin row, bin column and sample; and which of those exist."""
    (rows, in_rows), (columns, in_columns) = (
        _bin_line(mode, rois, axis, shape[2 + axis], bins) for axis in (0, 1)
    )
    (count, height, down), (_, width, across) = rows.pixels.shape[:3], columns.pixels.shape[:3]
    blends = [rows.reshaped(count, height, 1, down, 1), columns.reshaped(count, 1, width, 1, across)]
    stencil = Stencil.of(shape, blends, images.data)
    exists = in_rows[:, None, :, None, :, None] & in_columns[:, None, None, :, None, :]
    exists, taps = np.broadcast_to(exists, stencil.weights.shape[:-1]), stencil.places.shape[-1]
    samples = down * across
    if pooling == "max" and mode.conventions["roi_max"] == "terms":
        # Each product of a pixel and its weight competes alone. A sample outside is a product of zero.
        is_term = stencil.weights.high > 0
        exists = exists[..., None] & (is_term | ~is_term.any(-1, keepdims=True))
        samples, taps = samples * taps, 1

    def in_line(array: Array) -> Array:
        return array.reshape(*array.shape[:4], samples, taps)

    stencil = replace(stencil, places=in_line(stencil.places), weights=moved(in_line, stencil.weights))
    return stencil, exists.reshape(*exists.shape[:4], samples)


def _read(mode: Mode, stencil: Stencil, x: Value) -> Value:
    """For a sample outside, ONNX's reference and most kernels multiply the image's first pixel by zero."""
    may_be_outside = (stencil.weights.low <= 0).all(-1)
    spoils = ~np.isfinite(x.data[stencil.images, :, 0, 0])[..., None, None, None]
    return stencil.interpolated(mode, x).with_flag(UNJUDGED, may_be_outside & spoils)


def _shares(mode: Mode, dtype: str, exists: Array) -> Value:
    """Each sample's share of its bin's mean."""
    shares = exists / np.maximum(exists.sum(-1, keepdims=True), 1)
    error = shares * epsilon(computed_in(mode, dtype))
    return Value(dtype, shares, shares - error, shares + error)


def _present(samples: Value, exists: Array) -> Value:
    """Zero in place of the samples that do not exist."""
    return moved(lambda array: np.where(exists, array, 0), samples)


def _contenders(stencil: Stencil, samples: Value, exists: Array) -> Value:
    """The samples as a maximum sees them. A bin that has none has no right answer."""
    # A product whose weight may be zero may not be among a kernel's four.
    is_certain = (stencil.weights.low > 0).any(-1) | (stencil.weights.high == 0).all(-1)
    is_certain |= stencil.places.shape[-1] > 1
    data, high = (np.where(exists, each, -np.inf) for each in (samples.data, samples.high))
    low = np.where(exists & is_certain, samples.low, -np.inf)
    unknown = np.isnan(data) | (low == -np.inf).all(-1, keepdims=True)
    return Value(samples.dtype, data, low, high, _present(samples, exists).flags).with_flag(UNJUDGED, unknown)


@primitive
def roi_align(
    evaluation: Mode,
    /,
    x: Value,
    rois: Value,
    batch_indices: Value,
    output_height: int,
    output_width: int,
    sampling_ratio: int,
    spatial_scale: float,
    coordinate_transformation_mode: str,
    mode: str = "avg",
) -> Value:
    half_pixel = coordinate_transformation_mode == "half_pixel"
    bins = _Bins((output_height, output_width), sampling_ratio, spatial_scale, half_pixel)
    stencil, exists = _samples(evaluation, x.shape, rois, batch_indices, bins, mode)
    samples = _read(evaluation, stencil, x)
    if mode == "max":
        contenders = _contenders(stencil, samples, exists)
        y = selected(lambda array: array.max(-1), lambda array: array.sum(-1), contenders)
    else:
        shares = _shares(evaluation, x.dtype, exists)
        # A kernel sums the samples before it divides, as in a mean.
        as_step = evaluation._replace(outermost=False)
        y = contracted(as_step, lambda a, b: np.sum(a * b, -1), _present(samples, exists), shares)
    # A region that is lost along one axis may have no samples along the other.
    return y.with_flag(UNJUDGED, np.asarray(stencil.weights.flagged(UNJUDGED).any((-2, -1))))


@helper
def roi_align_gradient(
    mode: Mode,
    dy: Value,
    x: Value,
    rois: Value,
    batch_indices: Value,
    sampling_ratio: int,
    spatial_scale: Value,
    transformation: str,
    pooling: str,
) -> Value:
    """The gradient of `roi_align` for the images."""
    bins = _Bins(dy.shape[2:], sampling_ratio, float(spatial_scale.data), transformation == "half_pixel")
    stencil, exists = _samples(mode, x.shape, rois, batch_indices, bins, pooling)
    if pooling == "max":
        shares = _winners(_contenders(stencil, _read(mode, stencil, x), exists), exists)
    else:
        shares = _shares(mode, x.dtype, exists)
    return stencil.spread(mode, exactly(np.multiply, moved(lambda array: array[..., None], dy), shares))


def _winners(contenders: Value, exists: Array) -> Value:
    """1 for the greatest sample of each bin. Where several may be that, each gets anything from 0 to 1."""
    may_win = exists & ~(contenders.high < contenders.low.max(-1, keepdims=True))
    alone = may_win.sum(-1, keepdims=True) == 1
    wins = may_win & (np.arange(may_win.shape[-1]) == contenders.data.argmax(-1)[..., None])
    shares = Value(contenders.dtype, wins * 1.0, (may_win & alone) * 1.0, may_win * 1.0)
    unknown = contenders.flagged(UNJUDGED).any(-1, keepdims=True)
    return shares.with_flag(KINK, may_win & ~alone).with_flag(UNJUDGED, unknown & exists)
