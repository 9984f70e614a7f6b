"""Non-maximum suppression. One doubtful choice changes all that follow, so such input has no right answer."""

from collections import defaultdict

import numpy as np

from opconform.reference.overlaps import overlaps
from opconform.reference.precision import computed_in
from opconform.reference.registry import primitive
from opconform.reference.structure import moved
from opconform.reference.value import UNJUDGED, Mode, Value, constant
from opconform.spec.dtypes import Array
from opconform.spec.open_dims import UncertainSizeError


def _ranking(op: str, scores: Value, dtype: str, threshold: float | None) -> tuple[Array, Array, Array]:
    """The boxes by falling score, whether each passes the threshold, and whether a later one may tie."""
    if np.isnan(scores.data).any() or scores.flagged(UNJUDGED).any():
        raise UncertainSizeError(op, "a score is NaN, or has no right answer itself")
    order = np.argsort(-scores.data, axis=-1, kind="stable")
    ranked = moved(lambda array: np.take_along_axis(array, order, -1), scores)
    passes, ties = np.ones(order.shape, bool), np.zeros(order.shape, bool)
    if threshold is not None:
        least = constant(threshold, dtype)
        if ((ranked.high >= least.low) & (ranked.low <= least.high)).any():
            raise UncertainSizeError(op, "libraries differ on a score that equals the threshold")
        passes = ranked.data > threshold
    best_from = np.maximum.accumulate(ranked.high[..., ::-1], -1)[..., ::-1]
    ties[..., :-1] = best_from[..., 1:] >= ranked.low[..., :-1]
    return order, passes, ties


def _selected(
    op: str,
    mode: Mode,
    boxes: Value,
    scores: Value,
    most: int,
    iou: float,
    score: float | None,
    centred: bool,
) -> Array:
    """Rows of an image, a class and a box."""
    dtype, rows = computed_in(mode, boxes.dtype), list[tuple[int, int, int]]()
    order, passes, ties = (each.tolist() for each in _ranking(op, scores, dtype, score))
    # By image, box, and whether it is certain: the boxes that it suppresses.
    victims = defaultdict(list)
    for image, box, other, certain in zip(
        *(each.tolist() for each in overlaps(boxes, dtype, iou, centred)), strict=True
    ):
        victims[image, box, certain].append(other)
    for image, label in np.ndindex(scores.shape[:2]):
        suppressed, doubtful, room = set[int](), set[int](), most
        for box, is_candidate, is_tied in zip(
            *(each[image][label] for each in (order, passes, ties)), strict=True
        ):
            if not (is_candidate and room) or box in suppressed:
                continue
            if box in doubtful:
                raise UncertainSizeError(
                    op, "an overlap is within rounding of the threshold, or is no number"
                )
            if is_tied:
                raise UncertainSizeError(op, "libraries differ on the order of equal scores")
            rows.append((image, label, box))
            room -= 1
            suppressed.update(victims.get((image, box, True), ()))
            doubtful.update(victims.get((image, box, False), ()))
    return np.array(rows, np.int64).reshape(-1, 3)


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
    settings = max_output_boxes_per_class, iou_threshold, score_threshold, center_point_box
    return Value("int64", _selected("non_max_suppression", mode, boxes, scores, *settings))


@primitive
def nms(
    mode: Mode,
    boxes: Value,
    scores: Value,
    max_output_size: int,
    iou_threshold: float,
    score_threshold: float | None = None,
) -> Value:
    boxes, scores = moved(lambda array: array[None], boxes), moved(lambda array: array[None, None], scores)
    rows = _selected("nms", mode, boxes, scores, max_output_size, iou_threshold, score_threshold, False)
    return Value("int64", rows[:, 2])
