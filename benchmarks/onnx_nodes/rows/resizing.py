"""The rows for resizing."""

from typing import Any

import numpy as np

from benchmarks.onnx_nodes.calls import OurCall, Row, by_axis, call, ints, outside_if
from opconform.spec.dtypes import Array, Shape

_POLICIES = {"not_larger": min, "not_smaller": max}


def _target(x: Array, axes: Any, scales: Any, sizes: Any, policy: str) -> tuple[Shape, Any]:
    """The new height and width, and the scales unless those follow from them."""
    if sizes is not None and policy == "stretch":
        sizes, scales = ints(by_axis(x, axes, sizes, x.shape)), None
    elif sizes is not None:
        listed = range(x.ndim) if axes is None else axes
        scale = _POLICIES[policy](size / x.shape[axis] for axis, size in zip(listed, sizes, strict=True))
        scales = by_axis(x, axes, [scale] * len(sizes), [1] * x.ndim)
        sizes = ints(np.multiply(scales, x.shape) + 0.5)
        outside_if(sizes != ints(np.multiply(scales, x.shape)), "a size that is rounded up from its scale")
    else:
        scales = by_axis(x, axes, scales, [1] * x.ndim)
        sizes = ints(np.multiply(scales, x.shape))
    outside_if(x.ndim != 4 or sizes[:2] != x.shape[:2], "axes other than an image's height and width")
    return sizes[2:], scales and tuple(map(float, scales[2:]))


def _cropped(x: Array, roi: Array, axes: Any, sizes: Shape, mode: str, extrapolation_value: float) -> OurCall:
    outside_if(mode != "linear" or len(x) != 1, "a crop that is not linear, or is of several images")
    starts, ends = np.split(roi, 2)
    box = [*by_axis(x, axes, starts, [0] * 4)[2:], *by_axis(x, axes, ends, [1] * 4)[2:]]
    inputs = x, np.array([box], x.dtype), np.zeros(1, np.int64)
    return call("crop_and_resize", *inputs, crop_size=sizes, extrapolation_value=extrapolation_value)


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
    keep_aspect_ratio_policy: str,
    antialias: int,
    exclude_outside: int,
    cubic_coeff_a: float,
    extrapolation_value: float,
) -> OurCall:
    sizes, scales = _target(x, axes, scales, sizes, keep_aspect_ratio_policy)
    if coordinate_transformation_mode == "tf_crop_and_resize":
        return _cropped(x, roi, axes, sizes, mode, extrapolation_value)
    attrs = {
        "sizes": sizes,
        "coordinate_transformation_mode": coordinate_transformation_mode,
        "scales": scales,
    }
    if mode == "nearest":
        return call("resize_nearest", x, **attrs, nearest_mode=nearest_mode)
    attrs.update(antialias=bool(antialias), exclude_outside=bool(exclude_outside))
    if mode == "linear":
        return call("resize_bilinear", x, **attrs)
    return call("resize_bicubic", x, **attrs, cubic_coeff_a=cubic_coeff_a)


def _upsample(x: Array, scales: Array) -> OurCall:
    """In its default mode, which is nearest."""
    sizes, factors = _target(x, None, scales, None, "stretch")
    rounding = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    return call("resize_nearest", x, sizes=sizes, scales=factors, **rounding)


ROWS: dict[str, Row] = {"Resize": _resize, "Upsample": _upsample}
