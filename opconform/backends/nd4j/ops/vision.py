"""Boxes."""

import numpy as np

from opconform.backends.nd4j.binding import Args, Custom, bind
from opconform.backends.nd4j.representation import CHANNELS_LAST, Representation
from opconform.spec.dtypes import FLOATS, Array, Shape


def _crop_and_resize(
    x: Array,
    boxes: Array,
    box_indices: Array,
    crop_size: Shape,
    method: str,
    extrapolation_value: float | None = None,
) -> Args:
    inputs = [x, boxes, box_indices, np.array(crop_size, np.int32)]
    return Args(inputs, i=[int(method == "nearest")], t=[extrapolation_value])


def _nms(
    boxes: Array,
    scores: Array,
    max_output_size: int,
    iou_threshold: float,
    score_threshold: float | None = None,
) -> Args:
    return Args([boxes, scores], i=[max_output_size], t=[iou_threshold, score_threshold])


BINDINGS = (
    bind(
        "crop_and_resize",
        FLOATS,
        Custom("crop_and_resize", _crop_and_resize),
        held=Representation({0: CHANNELS_LAST}, CHANNELS_LAST),
    ),
    bind(
        "nms",
        FLOATS,
        Custom("non_max_suppression", _nms),
        Custom("non_max_suppression_v3", _nms),
        held=Representation(narrow_indices=0),
    ),
)
