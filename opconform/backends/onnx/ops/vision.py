"""Grids and boxes."""

from dataclasses import replace
from typing import Any

import numpy as np

from opconform.backends.onnx.binding import OnnxBinding, int64, single_precision
from opconform.spec.dtypes import Array, Shape


def _crops(x: Array, boxes: Array, box_indices: Array, crop_size: Shape, **_: Any) -> list[Array]:
    return [x, boxes, box_indices.astype(np.int32), np.array(crop_size, np.int32)]


def _detections(
    boxes: Array,
    scores: Array,
    max_output_boxes_per_class: int,
    iou_threshold: float,
    score_threshold: float | None = None,
    **_: Any,
) -> list[Array]:
    thresholds = [
        np.array([each], np.float32) for each in (iou_threshold, score_threshold) if each is not None
    ]
    return [boxes, scores, int64([max_output_boxes_per_class]), *thresholds]


_ROI_ALIGN = OnnxBinding(
    "roi_align",
    "RoiAlign",
    "output_height output_width sampling_ratio spatial_scale coordinate_transformation_mode mode",
    variable="T1",
    limits=(single_precision("spatial_scale"),),
    conventions={"roi_max": "terms"},
)
BINDINGS = (
    OnnxBinding(
        "grid_sample",
        "GridSample",
        "mode padding_mode align_corners",
        variable="T1",
        options=("mode=cubic", "volumes"),
    ),
    OnnxBinding(
        "affine_grid",
        "AffineGrid",
        "align_corners",
        inputs=lambda theta, size, **_: [theta, int64(size)],
        variable="T1",
        options=("volumes",),
    ),
    # The runtime has a kernel only up to opset 21.
    replace(_ROI_ALIGN, opset=21),
    _ROI_ALIGN,
    OnnxBinding(
        "crop_and_resize",
        "com.microsoft.CropAndResize",
        "mode=method extrapolation_value",
        inputs=_crops,
        variables=("T1",),
    ),
    OnnxBinding(
        "non_max_suppression",
        "NonMaxSuppression",
        "center_point_box",
        inputs=_detections,
        dtypes=("float32",),
    ),
)
