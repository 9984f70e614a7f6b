"""Reading images between their pixels.

Kernels compute coordinates in floating point, so where a sample lies has an error too. Along one axis, a
filter turns `Coordinates` into a `Blend`: the pixels that each sample reads, with an interval for each one's
weight. A `Stencil` joins the blends of all axes, and applies them to images or to a cotangent.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np

from opconform.reference.bounds import epsilon, exactly, hull
from opconform.reference.limits import check_elements
from opconform.reference.precision import held_like_a_sum
from opconform.reference.structure import contracted, moved
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.reference.windows import PADDING
from opconform.spec.dtypes import FLOAT_FORMATS, Array, Shape


class Coordinates(NamedTuple):
    """Where samples lie along one axis. The centre of pixel i is at i."""

    data: Array
    # How far rounding may move each.
    error: Array
    # Where every step to the coordinate is exact, so that a tie or an edge has one right answer.
    exact: Any = False

    @property
    def slack(self) -> Array:
        """The error that counts in a choice, such as that of the nearest pixel."""
        return np.where(self.exact, 0.0, self.error)

    @property
    def lost(self) -> Array:
        """Where a kernel may read other pixels altogether. NaN counts too."""
        return np.asarray(~(self.error < 0.5) | ~np.isfinite(self.data))

    def within(self, low: float, high: float) -> Value:
        """Booleans: whether each is from `low` to `high`."""
        data, slack = self.data, self.slack
        return Value("bool", *[(data + by >= low) & (data - by <= high) for by in (0.0, -slack, slack)])


class Blend(NamedTuple):
    """Along one axis, by sample and then by tap: the pixel that is read or PADDING, and its weight."""

    pixels: Array
    weights: Value

    def reshaped(self, *samples: int) -> "Blend":
        shape = (*samples, self.pixels.shape[-1])
        return Blend(self.pixels.reshape(shape), moved(lambda array: array.reshape(shape), self.weights))

    def only_where(self, kept: Value) -> "Blend":
        """The other samples read nothing."""
        kept = moved(lambda array: array[..., None], kept)
        return Blend(np.where(kept.high, self.pixels, PADDING), exactly(np.multiply, self.weights, kept))


class Axis(NamedTuple):
    """An axis of an image, and what lies beyond its ends."""

    size: int
    # "zeros", "edge", "reflect" (about the outer pixels' centres) or "symmetric" (about their outer sides).
    beyond: str = "edge"

    def pixels(self, positions: Array) -> Array:
        if self.beyond == "zeros":
            return np.where((positions >= 0) & (positions < self.size), positions, PADDING)
        if self.beyond == "edge" or self.size == 1:
            return np.clip(positions, 0, self.size - 1)
        repeated = int(self.beyond == "symmetric")
        period = 2 * (self.size - 1 + repeated)
        return np.asarray(np.minimum(positions % period, period - repeated - positions % period))


def coordinates_in(mode: Mode, dtype: str) -> str:
    """The dtype of coordinates that are computed from data. Like a sum's, it is the route's accumulator."""
    return held_like_a_sum(mode, dtype)


def is_short(dtype: str, *numbers: Any) -> Array:
    """Where the numbers have so few bits that the sums and products between them are exact in the dtype."""
    most = 2.0**-10 / FLOAT_FORMATS[dtype].roundoff
    return np.asarray(reduce(np.logical_and, [(n * 256 % 1 == 0) & (np.abs(n) < most) for n in numbers]))


def around(at: Coordinates, radius: float) -> tuple[Array, Array]:
    """The whole positions that a filter of this radius may reach, and their offsets from the sample.

    There is one more than a kernel reads, since a whole coordinate may come out on either side of its pixel.
    """
    reach, centres = math.ceil(radius), np.where(at.lost, 0.0, at.data)[..., None]
    check_elements("the taps along one axis", centres.size * (2 * reach + 1))
    positions = np.round(centres).astype(np.int64) + np.arange(-reach, reach + 1)
    return positions, positions - centres


def blend_of(axis: Axis, at: Coordinates, positions: Array, weights: Value) -> Blend:
    """The taps from `around`, with a filter's weights. Those that no kernel reads are left out."""
    pixels = axis.pixels(positions)
    # A kernel that moves a coordinate onto the outer pixel reads the next one, with a weight of zero.
    at_edge = np.isin(pixels[..., pixels.shape[-1] // 2, None], (0, axis.size - 1))
    is_read = (weights.low != 0) | (weights.high != 0) | (at_edge & (axis.beyond != "zeros"))
    return Blend(np.where(is_read, pixels, PADDING), weights.with_flag(UNJUDGED, at.lost[..., None]))


def nearest(dtype: str, axis: Axis, at: Coordinates, rounded: Any) -> Blend:
    """The pixel that `rounded` picks. If any is in doubt, a second tap has the one across the boundary."""
    centres, slack = np.where(at.lost, 0.0, at.data), np.where(at.lost, 0.0, at.slack)
    right, below, above = (axis.pixels(rounded(centres + by).astype(np.int64)) for by in (0, -slack, slack))
    other = np.where(below == right, above, below)
    in_doubt, ones = other != right, np.ones(right.shape)
    if in_doubt.any():
        parts = ((right, other), (ones, 0 * ones), (ones * ~in_doubt, 0 * ones), (ones, ones * in_doubt))
        pixels, *weights = (np.stack(part, -1) for part in parts)
    else:
        pixels, weights = right[..., None], [ones[..., None]]
    return Blend(pixels, Value(dtype, *weights).with_flag(UNJUDGED, at.lost[..., None]))


def linear(dtype: str, axis: Axis, at: Coordinates, stretch: float = 1.0) -> Blend:
    """The triangle filter, over `stretch` pixels on each side."""
    positions, offsets = around(at, stretch)
    closeness = 1 - np.abs(offsets) / stretch
    error = np.where(at.lost, 0.0, at.error)[..., None] / stretch + epsilon(dtype)
    weights = Value(dtype, *np.maximum((closeness, closeness - error, closeness + error), 0.0))
    return blend_of(axis, at, positions, weights)


def keys(offsets: Array, a: float) -> tuple[Array, Array]:
    """Keys' cubic filter, and its derivative."""
    t = np.minimum(np.abs(offsets), 2.0)
    heights = np.where(t <= 1, ((a + 2) * t - (a + 3)) * t * t + 1, a * (t - 1) * (t - 2) ** 2)
    slopes = np.where(t <= 1, (3 * (a + 2) * t - 2 * (a + 3)) * t, a * (t - 2) * (3 * t - 4))
    return heights, slopes * np.sign(offsets)


def keys_curvature(a: float) -> float:
    """No second derivative of the filter is larger."""
    return 6 + 4 * abs(a)


def keys_rounding(held: str, a: float) -> float:
    """Kernels expand the polynomials, whose terms are far larger than their sum."""
    return (4 + 8 * abs(a)) * epsilon(held)


def cubic(dtype: str, held: str, axis: Axis, at: Coordinates, a: float, stretch: float = 1.0) -> Blend:
    """Keys' filter, over twice `stretch` pixels on each side. Its weights are computed in `held`."""
    positions, offsets = around(at, 2 * stretch)
    heights, slopes = keys(offsets / stretch, a)
    shift = np.where(at.lost, 0.0, at.error)[..., None] / stretch
    error = (np.abs(slopes) + keys_curvature(a) * shift / 2) * shift + keys_rounding(held, a)
    error = (error + epsilon(dtype) * np.abs(heights)) * (np.abs(offsets) / stretch <= 2 + shift)
    return blend_of(axis, at, positions, Value(dtype, heights, heights - error, heights + error))


def normalised(blend: Blend) -> Blend:
    """The weights of the pixels that are read, divided by their sum."""
    weights, is_read = blend.weights, blend.pixels != PADDING
    errors = np.maximum(weights.high - weights.data, weights.data - weights.low) * is_read
    total, total_error = (np.sum(each, -1, keepdims=True) for each in (weights.data * is_read, errors))
    unknown = ~(np.abs(total) > 2 * total_error)
    total, total_error = np.where(unknown, 1.0, total), np.where(unknown, 0.0, total_error)
    shares = weights.data * is_read / total
    error = (errors + np.abs(shares) * total_error) / (np.abs(total) - total_error)
    error += epsilon(weights.dtype) * np.abs(shares)
    shared = Value(weights.dtype, shares, shares - error, shares + error, weights.flags)
    return Blend(blend.pixels, shared.with_flag(UNJUDGED, unknown))


@dataclass(frozen=True)
class Stencil:
    """What samples read from images of one shape: batch, channels, then the spatial axes."""

    shape: Shape
    # By row of samples: the image that it reads.
    images: Array
    # By row, channel, the samples' axes and tap: a flat index into the images. Each channel of each image
    # has a zero at its end, which stands for the padding.
    places: Array
    # They broadcast to the places.
    weights: Value

    @staticmethod
    def of(shape: Shape, blends: Sequence[Blend], images: Array | None = None) -> "Stencil":
        """The blends, one for each spatial axis, broadcast over a row and the samples' axes."""
        images = np.arange(shape[0]) if images is None else images.astype(np.int64)
        samples = np.broadcast_shapes(*[blend.pixels.shape[:-1] for blend in blends])
        taps, area = math.prod(blend.pixels.shape[-1] for blend in blends), math.prod(shape[2:])
        check_elements("the windows", max(images.size * shape[1], 1) * math.prod(samples[1:]) * taps)
        joint = blends[0]
        for size, blend in zip(shape[3:], blends[1:], strict=True):
            joint = _paired(joint, blend, size)
        planes = np.add.outer(images * shape[1], np.arange(shape[1])) * (area + 1)
        places = planes.reshape(planes.shape + (1,) * len(samples)) + joint.pixels[:, None] % (area + 1)
        return Stencil(shape, images, places, moved(lambda array: array[:, None], joint.weights))

    def taps(self, x: Value) -> Value:
        """The pixels that are read, in the shape of the places."""
        return moved(self._gathered, x)

    def picked(self, x: Value) -> Value:
        """For blends from `nearest`, in any dtype."""
        taps = self.taps(x)
        choices = [moved(partial(np.take, indices=tap, axis=-1), taps) for tap in range(taps.shape[-1])]
        y = reduce(partial(hull, choices[0].data), choices)
        return y.with_flag(UNJUDGED, np.broadcast_to(self.weights.flagged(UNJUDGED)[..., 0], y.shape))

    def interpolated(self, mode: Mode, x: Value, headroom: float = 1.0) -> Value:
        """A result is unjudged unless its pixels could be `headroom` times larger without overflowing."""
        taps = self.taps(x)
        y = contracted(mode, partial(np.einsum, "...t,...t->..."), taps, self.weights)
        # Kernels differ in whether they read a pixel of weight zero, and in whether they subtract one pixel
        # from the next. So beside an infinity, or where a difference overflows, only a NaN that counts is
        # certain.
        in_range = taps.magnitude.sum(-1) <= FLOAT_FORMATS[x.dtype].largest / headroom
        if in_range.all():
            return y
        counts = (self.weights.low > 0) | (self.weights.high < 0)
        return y.with_flag(UNJUDGED, ~in_range & ~(np.isnan(taps.data) & counts).any(-1))

    def spread(self, mode: Mode, dy: Value) -> Value:
        """The transpose of `interpolated`: the gradient of the images."""
        dx = contracted(mode, lambda a, b: self._scattered(a[..., None] * b), dy, self.weights)
        if self.weights.flags is None:
            return dx
        # A sample that is lost may land anywhere in its image.
        lost = self.weights.flagged(UNJUDGED).any(tuple(range(1, self.places.ndim)))
        spoilt = np.isin(np.arange(self.shape[0]), self.images[np.broadcast_to(lost, self.images.shape)])
        return dx.with_flag(UNJUDGED, spoilt.reshape((-1,) + (1,) * (len(self.shape) - 1)))

    def _gathered(self, images: Array) -> Array:
        planes = images.reshape(math.prod(self.shape[:2]), math.prod(self.shape[2:]))
        return np.concatenate([planes, np.zeros((len(planes), 1), planes.dtype)], 1).take(self.places)

    def _scattered(self, taps: Array) -> Array:
        planes, area = math.prod(self.shape[:2]), math.prod(self.shape[2:])
        totals = np.bincount(self.places.ravel(), taps.ravel(), planes * (area + 1)).astype(np.float64)
        return totals.reshape(planes, area + 1)[:, :area].reshape(self.shape)


def _paired(first: Blend, second: Blend, size: int) -> Blend:
    """Every tap of the first with every tap of the second, whose axis is the next and has this size."""
    repeat = partial(np.repeat, repeats=second.pixels.shape[-1], axis=-1)
    tile = partial(np.tile, reps=first.pixels.shape[-1])
    outer, inner = repeat(first.pixels), tile(second.pixels)
    pixels = np.where((outer == PADDING) | (inner == PADDING), PADDING, outer * size + inner)
    return Blend(pixels, exactly(np.multiply, moved(repeat, first.weights), moved(tile, second.weights)))
