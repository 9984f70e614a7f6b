"""The rows for grids and boxes."""

from typing import Any

from opconform.backends.onnx.importing.calls import (
    OurCall,
    Row,
    call,
    ints,
)
from opconform.spec.dtypes import Array


def _grid_sample(x: Array, grid: Array, *, mode: str, padding_mode: str, align_corners: int) -> OurCall:
    # Before op set 20 the modes were called bilinear and bicubic.
    attrs = {
        "mode": mode.removeprefix("bi"),
        "padding_mode": padding_mode,
        "align_corners": bool(align_corners),
    }
    return call("grid_sample", x, grid, **attrs).following(cubic_border="point")


def _affine_grid(theta: Array, size: Array, *, align_corners: int) -> OurCall:
    return call("affine_grid", theta, size=ints(size), align_corners=bool(align_corners))


def _roi_align(
    *inputs: Array,
    output_height: int,
    output_width: int,
    sampling_ratio: int,
    spatial_scale: float,
    coordinate_transformation_mode: str,
    mode: str,
    opset: int,
) -> OurCall:
    return call(
        "roi_align",
        *inputs,
        output_height=output_height,
        output_width=output_width,
        sampling_ratio=sampling_ratio,
        spatial_scale=spatial_scale,
        coordinate_transformation_mode=coordinate_transformation_mode if opset >= 16 else "output_half_pixel",
        mode=mode,
    ).following(roi_max="terms")


def _suppression(
    boxes: Array,
    scores: Array,
    most: Any = None,
    overlap: Any = None,
    score: Any = None,
    *,
    center_point_box: int,
) -> OurCall:
    return call(
        "non_max_suppression",
        boxes,
        scores,
        max_output_boxes_per_class=0 if most is None else min(most.item(), boxes.shape[1]),
        iou_threshold=0 if overlap is None else overlap.item(),
        score_threshold=None if score is None else score.item(),
        center_point_box=bool(center_point_box),
    )


ROWS: dict[str, Row] = {
    "AffineGrid": _affine_grid,
    "GridSample": _grid_sample,
    "NonMaxSuppression": _suppression,
    "RoiAlign": _roi_align,
}
