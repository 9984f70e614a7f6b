"""Resizing and sampling."""

from collections.abc import Sequence
from functools import partial

from opconform.backends.ncnn.binding import NcnnBinding
from opconform.backends.ncnn.network import Params, Run, per_axis
from opconform.spec.dtypes import Array

# Interp's `resize_type`.
NEAREST, LINEAR, CUBIC = 1, 2, 3
TWO_MODES = {"Interp has half_pixel and align_corners": "coordinate_transformation_mode != 'asymmetric'"}
# The documentation of GridSample has the first two the other way round.
SAMPLE_TYPES = {"linear": 1, "nearest": 2, "cubic": 3}
PADDING_MODES = {"zeros": 1, "border": 2, "reflection": 3}


def resize(
    kind: int,
    run: Run,
    x: Array,
    sizes: Sequence[int],
    coordinate_transformation_mode: str,
    nearest_mode: str = "floor",
    scales: Sequence[float] | None = None,
) -> list[Array]:
    """A signal's one row for each channel keeps the default scale of 1."""
    target: Params
    if scales:
        target = dict(zip((2, 1), map(float, reversed(scales)), strict=False))
    else:
        target = per_axis((4, 3), [x.shape[-2], *sizes])
    params = {0: kind, **target, 6: coordinate_transformation_mode == "align_corners"}
    return run("Interp", params, [x], batched=True)


def grid_sample(
    run: Run, x: Array, grid: Array, mode: str, padding_mode: str, align_corners: bool
) -> list[Array]:
    params = {0: SAMPLE_TYPES[mode], 1: PADDING_MODES[padding_mode], 2: align_corners}
    return run("GridSample", params, [x, grid], batched=True)


def roi_align(
    run: Run,
    x: Array,
    rois: Array,
    batch_indices: Array,
    output_height: int,
    output_width: int,
    sampling_ratio: int,
    spatial_scale: float,
    coordinate_transformation_mode: str,
) -> list[Array]:
    """The layer takes one region, so the regions are a batch. Version 1 is the method of Detectron2."""
    params = {0: output_width, 1: output_height, 2: float(spatial_scale), 3: sampling_ratio}
    params |= {4: coordinate_transformation_mode == "half_pixel", 5: 1}
    return run("ROIAlign", params, [x, rois], batched=True)


BINDINGS = (
    NcnnBinding(
        "resize_nearest",
        "Interp",
        partial(resize, NEAREST),
        {
            "Interp rounds an asymmetric coordinate down": "coordinate_transformation_mode == 'asymmetric' "
            "and nearest_mode == 'floor'"
        },
    ),
    NcnnBinding("resize_linear1d", "Interp", partial(resize, LINEAR), TWO_MODES),
    NcnnBinding("resize_bilinear", "Interp", partial(resize, LINEAR), TWO_MODES),
    NcnnBinding("resize_bicubic", "Interp", partial(resize, CUBIC), TWO_MODES),
    NcnnBinding(
        "grid_sample",
        "GridSample",
        grid_sample,
        conventions={"cubic_border": "taps"},
        options=("mode=cubic", "volumes"),
    ),
    NcnnBinding("roi_align", "ROIAlign", roi_align, {"the regions are of one image": "shape(x)[0] == 1"}),
)
