"""Which boxes overlap by more than a threshold, when a kernel computes that in floating point."""

import math
from typing import NamedTuple

import numpy as np

from opconform.reference.bounds import epsilon
from opconform.reference.limits import PIECE_ELEMENTS, check_elements
from opconform.reference.value import UNJUDGED, Value
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array

# In epsilons: three roundings in each area, of which the union adds up three, and then the quotient.
OVERLAP_ERROR = 10
# Of the pairs that are compared. A detector's 25,000 boxes are within it.
MAX_PAIRS = 1 << 30


class Overlaps(NamedTuple):
    """The pairs of boxes whose intersection over union may be above the threshold, each in both orders."""

    images: Array
    first: Array
    second: Array
    # Whether it is above for every correct kernel.
    certain: Array


class _Boxes(NamedTuple):
    """The ends along both axes, and how far each may be from where it should be."""

    low: Array
    high: Array
    slack: Array

    def at(self, *index: Array) -> "_Boxes":
        return _Boxes(*[part[index] for part in self])

    def grown(self, way: int) -> "_Boxes":
        return _Boxes(self.low - way * self.slack, self.high + way * self.slack, self.slack)

    @property
    def area(self) -> Array:
        sides = np.maximum(self.high - self.low, 0.0)
        return np.asarray(sides[..., 0] * sides[..., 1])

    def shared(self, other: "_Boxes") -> Array:
        return _Boxes(np.maximum(self.low, other.low), np.minimum(self.high, other.high), self.slack).area


def overlaps(boxes: Value, dtype: str, threshold: float, centred: bool) -> Overlaps:
    """For boxes by image, each two corners, or else a centre and its sides."""
    limits, error = FLOAT_FORMATS[dtype], OVERLAP_ERROR * epsilon(dtype)
    held, tiny = _corners(boxes, dtype, centred), limits.smallest_normal
    unknown = ~(held.area < limits.largest / 4) | boxes.flagged(UNJUDGED).any(-1)
    unknown |= centred & (boxes.data[..., 2:] < 0).any(-1)
    # Two boxes without area overlap by 0 / 0.
    is_flat = held.grown(-1).area <= tiny
    images, first, second = _candidates(held.grown(1), unknown, is_flat)
    a, b = held.at(images, first), held.at(images, second)
    least, most = (a.grown(way).shared(b.grown(way)) for way in (-1, 1))
    smallest, largest = (a.grown(way).area + b.grown(way).area for way in (-1, 1))
    certain = (least - tiny) * (1 - error) > threshold * (largest - least)
    possible = (most > 0) & ((most + tiny) * (1 + error) > threshold * (smallest - most))
    if math.frexp(threshold)[0] == 0.5:
        # Small whole boxes have exact areas. A tie is then not above, whether a kernel divides or multiplies.
        ends = np.concatenate([a.low, a.high, b.low, b.high], -1)
        exact = ((np.abs(ends) <= limits.roundoff**-0.5 / 4) & (ends % 1 == 0)).all(-1) & (least == most)
        possible &= ~(exact & (most == threshold * (largest - most)))
    in_doubt = (
        unknown[images, first] | unknown[images, second] | (is_flat[images, first] & is_flat[images, second])
    )
    return Overlaps(*[each[possible | in_doubt] for each in (images, first, second, certain & ~in_doubt)])


def _corners(boxes: Value, dtype: str, centred: bool) -> _Boxes:
    first, second = boxes.data[..., :2], boxes.data[..., 2:]
    ends = (first - second / 2, first + second / 2) if centred else (first, second)
    slack = (boxes.high - boxes.low).sum(-1, keepdims=True)
    if centred:
        is_held = np.all([end.astype(NUMPY_DTYPES[dtype]).astype(np.float64) == end for end in ends], 0)
        slack = slack + epsilon(dtype) * (np.abs(first) + np.abs(second)) * ~is_held
    return _Boxes(np.minimum(*ends), np.maximum(*ends), slack)


def _candidates(boxes: _Boxes, unknown: Array, is_flat: Array) -> Array:
    """The images and indices of the pairs that touch, or that need a closer look for another reason."""
    count = unknown.shape[1]
    check_elements("the pairs of boxes", unknown.size * count, MAX_PAIRS)
    found, step = [np.zeros((0, 3), np.int64)], max(PIECE_ELEMENTS // max(unknown.size, 1), 1)
    # By axis. Contiguous ends compare several times as fast.
    lows, highs = (np.moveaxis(ends, -1, 0).copy() for ends in (boxes.low, boxes.high))
    for start in range(0, count, step):
        rows = (slice(None), slice(start, start + step), None)
        near = np.ones((), bool)
        for low, high in zip(lows, highs, strict=True):
            near = near & (low[rows] < high[:, None]) & (high[rows] > low[:, None])
        near |= unknown[rows] | unknown[:, None] | (is_flat[rows] & is_flat[:, None])
        # Several times as quick as `argwhere`.
        pairs = np.stack(np.unravel_index(np.flatnonzero(near), near.shape), 1) + np.array([0, start, 0])
        found.append(pairs[pairs[:, 1] != pairs[:, 2]])
        check_elements("the overlaps", 8 * sum(map(len, found)))
    return np.concatenate(found).T
