"""Grids and boxes."""

import numpy as np

from opconform.backends.mnn.binding import FIRST_INPUT, PACKED, MnnBinding
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Ints, Var, constant, integers, read
from opconform.backends.protocol import Call, Limit

# The schema's SampleMode and BorderMode.
_SAMPLE_MODES = {"linear": 0, "nearest": 1}
_BORDER_MODES = {"zeros": 0, "border": 1, "reflection": 2}


def _grid_sample(x: Var, grid: Var, mode: str, padding_mode: str, align_corners: bool) -> list[Var]:
    """The op that MNN's converter writes for ONNX's GridSample."""
    modes = {"mode": _SAMPLE_MODES[mode], "paddingMode": _BORDER_MODES[padding_mode]}
    return load_op("GridSample", [x, grid], **modes, alignCorners=align_corners)


def _crop_and_resize(
    x: Var, boxes: Var, box_indices: Var, crop_size: Ints, method: str, extrapolation_value: float = 0.0
) -> Var:
    interpolation = F.BILINEAR if method == "bilinear" else F.NEAREST
    return F.crop_and_resize(x, boxes, box_indices, integers(crop_size), interpolation, extrapolation_value)


def _roi_align(
    x: Var,
    rois: Var,
    batch_indices: Var,
    output_height: int,
    output_width: int,
    sampling_ratio: int,
    spatial_scale: float,
    coordinate_transformation_mode: str,
    mode: str = "avg",
) -> Var:
    # Each region starts with its image's index.
    rows = constant(np.column_stack([read(batch_indices), read(rois)]).astype(np.float32))
    aligned = coordinate_transformation_mode == "half_pixel"
    pooling = F.MAXPOOL if mode == "max" else F.AVEPOOL
    # The last two ask for the forward op, which does not read the cotangent that it must be given.
    return F.roi_align(
        x, rows, output_height, output_width, spatial_scale, sampling_ratio, aligned, pooling, False, rows
    )


def _nms(
    boxes: Var, scores: Var, max_output_size: int, iou_threshold: float, score_threshold: float = -1.0
) -> Var:
    return F.nms(boxes, scores, max_output_size, iou_threshold, score_threshold)


def _is_padded(call: Call) -> bool:
    return any(y.shape[0] < min(call.inputs[1].size, call.attrs["max_output_size"]) for y in call.outputs)


BINDINGS = (
    model(
        "grid_sample",
        "GridSample",
        _grid_sample,
        layouts=PACKED,
        operands=1,
        gradients=FIRST_INPUT,
        gradient_limits=(Limit("volumes have no gradient", lambda call: call.inputs[0].ndim == 5),),
        options=("volumes",),
    ),
    MnnBinding(
        "crop_and_resize",
        "expr.crop_and_resize",
        _crop_and_resize,
        layouts=("NHWC",),
        operands=1,
        image=True,
        checks_rules=False,
    ),
    MnnBinding(
        "roi_align",
        "expr.roi_align",
        _roi_align,
        layouts=PACKED,
        operands=1,
        gradients=FIRST_INPUT,
        gradient_limits=(Limit("max has no gradient", lambda call: call.attrs.get("mode") == "max"),),
        conventions={"roi_max": "samples"},
        checks_rules=False,
    ),
    MnnBinding(
        "nms",
        "expr.nms",
        _nms,
        layouts=("NCHW",),
        represents={0: "int64"},
        limits=(
            Limit("a result that is shorter than it could be is padded with -1", _is_padded),
            Limit(
                "a negative threshold stands for none", lambda call: call.attrs.get("score_threshold", 0) < 0
            ),
        ),
        checks_rules=False,
    ),
)
