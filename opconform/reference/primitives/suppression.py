"""Non-maximum suppression. One doubtful choice changes all that follow, so such input has no right answer."""

import math
from collections.abc import Iterator

import numpy as np

from opconform.reference.bounds import epsilon
from opconform.reference.precision import computed_in
from opconform.reference.registry import primitive
from opconform.reference.structure import moved
from opconform.reference.value import UNJUDGED, Mode, Value, constant
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array
from opconform.spec.open_dims import UncertainSizeError

# In epsilons: three roundings in each area, of which the union adds up three, and then the quotient.
OVERLAP_ERROR = 10


class Overlaps:
    """Whether the boxes of one image overlap by more than a threshold, when computed in a dtype."""

    def __init__(self, boxes: Value, dtype: str, threshold: float, centred: bool) -> None:
        self._limits, self._threshold = FLOAT_FORMATS[dtype], threshold
        self._error = OVERLAP_ERROR * epsilon(dtype)
        first, second = boxes.data[:, :2], boxes.data[:, 2:]
        ends = (first - second / 2, first + second / 2) if centred else (first, second)
        self._low, self._high = np.minimum(*ends), np.maximum(*ends)
        # How far each box's sides may be from where they should be.
        self._slack = (boxes.high - boxes.low).sum(-1, keepdims=True)
        if centred:
            is_held = np.all([end.astype(NUMPY_DTYPES[dtype]).astype(np.float64) == end for end in ends], 0)
            self._slack = self._slack + epsilon(dtype) * (np.abs(first) + np.abs(second)) * ~is_held
        self._area = np.prod(self._high - self._low, -1)
        self._unknown = ~(self._area < self._limits.largest / 4) | boxes.flagged(UNJUDGED).any(-1)
        self._unknown |= centred & (second < 0).any(-1)
        # Small whole numbers have exact areas.
        corners = np.concatenate([self._low, self._high], -1)
        is_small = np.abs(corners) <= self._limits.roundoff**-0.5 / 4
        self._exact = (is_small & (corners % 1 == 0)).all(-1) & ~self._slack.any(-1)

    def beyond(self, box: int, others: Array) -> tuple[Array, Array]:
        """For each of the others: whether it certainly overlaps the box by more, and whether it may."""
        shared, union = self._areas(box, others, 0)
        (least, smallest_union), (most, largest_union) = (self._areas(box, others, way) for way in (-1, 1))
        tiny = self._limits.smallest_normal
        certain = (least - tiny) * (1 - self._error) > self._threshold * (largest_union + most - least)
        possible = (most > 0) & (
            (most + tiny) * (1 + self._error) > self._threshold * (smallest_union - most + least)
        )
        if math.frexp(self._threshold)[0] == 0.5:
            # An exact tie is not beyond the threshold, whether a kernel divides or multiplies.
            possible &= ~(self._exact[box] & self._exact[others] & (shared == self._threshold * union))
        # Two boxes without area overlap by 0 / 0.
        unknown = self._unknown[box] | self._unknown[others] | ~(smallest_union > tiny)
        return certain & ~unknown, possible | unknown

    def _areas(self, box: int, others: Array, way: int) -> tuple[Array, Array]:
        """The intersections and the unions, with every side moved out by its slack, or in, or neither."""

        def sides(at: int | Array) -> tuple[Array, Array]:
            return self._low[at] - way * self._slack[at], self._high[at] + way * self._slack[at]

        def area(low: Array, high: Array) -> Array:
            return np.asarray(np.prod(np.maximum(high - low, 0.0), -1))

        (low, high), (other_low, other_high) = sides(box), sides(others)
        shared = area(np.maximum(low, other_low), np.minimum(high, other_high))
        return shared, area(low, high) + area(other_low, other_high) - shared


def _ranked(op: str, scores: Value, dtype: str, threshold: float | None) -> Array:
    """The boxes that pass the threshold, best first."""
    if np.isnan(scores.data).any() or scores.flagged(UNJUDGED).any():
        raise UncertainSizeError(op, "a score is NaN, or has no right answer itself")
    order = np.argsort(-scores.data, kind="stable")
    if threshold is None:
        return order
    least = constant(threshold, dtype)
    if ((scores.high >= least.low) & (scores.low <= least.high)).any():
        raise UncertainSizeError(op, "libraries differ on a score that equals the threshold")
    return order[scores.data[order] > threshold]


def _survivors(op: str, overlaps: Overlaps, scores: Value, left: Array, most: int) -> Iterator[int]:
    doubtful = np.zeros(left.shape, bool)
    for _ in range(min(most, left.size)):
        if not left.size:
            return
        best, left = left[0], left[1:]
        if doubtful[0]:
            raise UncertainSizeError(op, "an overlap is within rounding of the threshold, or is no number")
        if left.size and scores.high[left].max() >= scores.low[best]:
            raise UncertainSizeError(op, "libraries differ on the order of equal scores")
        yield int(best)
        certain, possible = overlaps.beyond(best, left)
        left, doubtful = left[~certain], (doubtful[1:] | possible)[~certain]


@primitive
def non_max_suppression(
    mode: Mode,
    boxes: Value,
    scores: Value,
    max_output_boxes_per_class: int,
    iou_threshold: float,
    score_threshold: float | None = None,
    center_point_box: bool = False,
) -> Value:
    op, dtype, rows = "non_max_suppression", computed_in(mode, boxes.dtype), []
    for image in range(boxes.shape[0]):
        overlaps = Overlaps(_item(boxes, image), dtype, iou_threshold, center_point_box)
        for label in range(scores.shape[1]):
            own = _item(scores, image, label)
            ranked = _ranked(op, own, dtype, score_threshold)
            kept = _survivors(op, overlaps, own, ranked, max_output_boxes_per_class)
            rows += [(image, label, box) for box in kept]
    return Value("int64", np.array(rows, np.int64).reshape(-1, 3))


@primitive
def nms(
    mode: Mode,
    boxes: Value,
    scores: Value,
    max_output_size: int,
    iou_threshold: float,
    score_threshold: float | None = None,
) -> Value:
    dtype = computed_in(mode, boxes.dtype)
    overlaps, ranked = (
        Overlaps(boxes, dtype, iou_threshold, False),
        _ranked("nms", scores, dtype, score_threshold),
    )
    return Value("int64", np.array([*_survivors("nms", overlaps, scores, ranked, max_output_size)], np.int64))


def _item(x: Value, *index: int) -> Value:
    return moved(lambda array: array[index], x)
