"""The row for resizing."""

from typing import Any

import numpy as np

from benchmarks.onnx_nodes.calls import OurCall, Row, by_axis, call, ints, outside_if
from opconform.spec.dtypes import Array


def _resize(
    x: Array,
    roi: Any = None,
    scales: Any = None,
    sizes: Any = None,
    *,
    axes: Any,
    mode: str,
    coordinate_transformation_mode: str,
    nearest_mode: str,
) -> OurCall:
    coordinates = coordinate_transformation_mode
    outside_if(mode not in ("nearest", "linear"), f"the mode `{mode}`")
    outside_if(
        coordinates not in ("half_pixel", "align_corners", "asymmetric"), f"the coordinates `{coordinates}`"
    )
    if sizes is None:
        sizes = np.multiply(by_axis(x, axes, scales, [1] * x.ndim), x.shape)
        outside_if((sizes % 1).any(), "scales that give a fractional size")
    else:
        sizes = by_axis(x, axes, sizes, x.shape)
    outside_if(x.ndim != 4 or ints(sizes[:2]) != x.shape[:2], "axes other than an image's height and width")
    attrs = {"sizes": ints(sizes[2:]), "coordinate_transformation_mode": coordinates}
    if mode == "linear":
        return call("resize_bilinear", x, **attrs)
    return call("resize_nearest", x, **attrs, nearest_mode=nearest_mode)


ROWS: dict[str, Row] = {
    "Resize": _resize,
}
