"""Resizing."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.backends.onnx.binding import OnnxBinding, fixed, int64
from opconform.spec.dtypes import Array, Shape

_MODE = "coordinate_transformation_mode"


def _resized(x: Array, sizes: Shape, scales: Sequence[float] | None = None, **_: Any) -> list[Array | None]:
    if scales is None:
        return [x, None, None, int64(x.shape[:2] + sizes)]
    return [x, None, np.array([1, 1, *scales], np.float32)]


def _resize(op: str, mode: str, passed: str = "") -> OnnxBinding:
    coordinates = (f"{_MODE}=pytorch_half_pixel", f"{_MODE}=half_pixel_symmetric")
    return OnnxBinding(
        op, "Resize", f"{_MODE} {passed}", fixed(mode=mode), _resized, variable="T1", options=coordinates
    )


BINDINGS = (
    _resize("resize_nearest", "nearest", "nearest_mode"),
    _resize("resize_linear1d", "linear"),
    _resize("resize_bilinear", "linear", "antialias exclude_outside"),
    _resize("resize_bicubic", "cubic", "cubic_coeff_a antialias exclude_outside"),
)
