"""The rows for resizing."""

from typing import Any

import numpy as np

from opconform.backends.onnx.importing.calls import (
    OurCall,
    Row,
    by_axis,
    call,
    constant,
    ints,
    outside_if,
    zeros,
)
from opconform.spec.dtypes import Array, Shape

_POLICIES = {"not_larger": min, "not_smaller": max}


def _target(x: Array, axes: Any, scales: Any, sizes: Any, policy: str) -> tuple[Shape, Any]:
    """The new sizes of the spatial axes, and the scales unless those follow from them."""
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
    outside_if(x.ndim not in (3, 4) or sizes[:2] != x.shape[:2], "axes other than one or two spatial ones")
    if scales is None or np.array_equal(np.multiply(scales, x.shape), sizes):
        return sizes[2:], None
    return sizes[2:], tuple(map(float, scales[2:]))


def _cropped(x: Array, roi: Array, axes: Any, sizes: Shape, mode: str, extrapolation_value: float) -> OurCall:
    outside_if(
        mode != "linear" or len(x) != 1 or x.ndim != 4, "a crop that is not linear, or is of several images"
    )
    starts, ends = np.split(roi, 2)
    box = [*by_axis(x, axes, starts, [0] * 4)[2:], *by_axis(x, axes, ends, [1] * 4)[2:]]
    inputs = x, constant([box], x.dtype), zeros((1,), np.int64)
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
    opset: int,
) -> OurCall:
    if opset < 11:
        # The second input was the scales.
        return _upsample(x, roi, mode=mode)
    if sizes is not None and not sizes.size:
        sizes = None
    sizes, scales = _target(x, axes, scales, sizes, keep_aspect_ratio_policy)
    if coordinate_transformation_mode == "tf_crop_and_resize":
        return _cropped(x, roi, axes, sizes, mode, extrapolation_value)
    options: dict[str, Any] = {"antialias": bool(antialias), "exclude_outside": bool(exclude_outside)}
    if mode == "nearest":
        options = {"nearest_mode": nearest_mode}
    elif mode == "cubic":
        options["cubic_coeff_a"] = cubic_coeff_a
    return _resized(x, mode, sizes, scales, coordinate_transformation_mode, options)


def _resized(
    x: Array, mode: str, sizes: Shape, scales: Any, coordinates: str, options: dict[str, Any]
) -> OurCall:
    op = {"nearest": "resize_nearest", "linear": "resize_bilinear", "cubic": "resize_bicubic"}[mode]
    attrs = {"coordinate_transformation_mode": coordinates}
    if x.ndim == 4:
        return call(op, x, sizes=sizes, scales=scales, **attrs, **options)
    if mode == "linear" and not any(options.values()):
        return call("resize_linear1d", x, sizes=sizes, scales=scales, **attrs)
    image = call("expand_dims", x, axis=2)
    resized = call(op, image, sizes=(1, *sizes), scales=scales and (1.0, *scales), **attrs, **options)
    return call("squeeze", resized, axis=(2,))


def _upsample(x: Array, scales: Array, *, mode: str) -> OurCall:
    outside_if(mode == "nearest" and min(scales) < 1, "shrinking by the nearest element before op set 11")
    sizes, factors = _target(x, None, scales, None, "stretch")
    options = {"nearest_mode": "floor"} if mode == "nearest" else {}
    return _resized(x, "linear" if mode == "bilinear" else mode, sizes, factors, "asymmetric", options)


ROWS: dict[str, Row] = {"Resize": _resize, "Upsample": _upsample}
