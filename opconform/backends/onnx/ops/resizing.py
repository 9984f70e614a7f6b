"""Resizing."""

from typing import Any

from opconform.backends.onnx.binding import OnnxBinding, fixed, int64
from opconform.spec.dtypes import Array, Shape


def _resized(x: Array, sizes: Shape, **_: Any) -> list[Array | None]:
    return [x, None, None, int64(x.shape[:2] + sizes)]


BINDINGS = (
    OnnxBinding(
        "resize_nearest",
        "Resize",
        "coordinate_transformation_mode nearest_mode",
        inputs=_resized,
        variable="T1",
    ),
    OnnxBinding(
        "resize_bilinear",
        "Resize",
        "coordinate_transformation_mode",
        fixed(mode="linear"),
        _resized,
        variable="T1",
    ),
)
