"""The rows for grids and boxes."""

from benchmarks.onnx_nodes.calls import OurCall, Row, call, ints
from opconform.spec.dtypes import Array


def _grid_sample(x: Array, grid: Array, *, mode: str, padding_mode: str, align_corners: int) -> OurCall:
    attrs = {"mode": mode, "padding_mode": padding_mode, "align_corners": bool(align_corners)}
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
) -> OurCall:
    return call(
        "roi_align",
        *inputs,
        output_height=output_height,
        output_width=output_width,
        sampling_ratio=sampling_ratio,
        spatial_scale=spatial_scale,
        coordinate_transformation_mode=coordinate_transformation_mode,
        mode=mode,
    ).following(roi_max="terms")


def _suppression(
    boxes: Array, scores: Array, most: Array, overlap: Array, score: Array, *, center_point_box: int
) -> OurCall:
    return call(
        "non_max_suppression",
        boxes,
        scores,
        max_output_boxes_per_class=most.item(),
        iou_threshold=overlap.item(),
        score_threshold=score.item(),
        center_point_box=bool(center_point_box),
    )


ROWS: dict[str, Row] = {
    "AffineGrid": _affine_grid,
    "GridSample": _grid_sample,
    "NonMaxSuppression": _suppression,
    "RoiAlign": _roi_align,
}
