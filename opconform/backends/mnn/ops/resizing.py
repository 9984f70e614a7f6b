"""Resizing."""

from opconform.backends.mnn.binding import EVERY_INPUT, PACKED
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import Ints, Var
from opconform.backends.protocol import Limit

# From the schema's CoordinateTransformationMode, and Interp's resizeType.
_COORDINATES = {"align_corners": 1, "half_pixel": 2, "asymmetric": 4}
_NEAREST_TYPES = {"floor": 1, "round_prefer_floor": 4}
_BILINEAR_TYPE = 2


def _interp(
    x: Var, sizes: Ints, coordinate_transformation_mode: str, nearest_mode: str | None = None
) -> list[Var]:
    """The op that MNN's converter writes for ONNX's Resize."""
    return load_op(
        "Interp",
        [x],
        outputHeight=sizes[0],
        outputWidth=sizes[1],
        resizeType=_NEAREST_TYPES[nearest_mode] if nearest_mode else _BILINEAR_TYPE,
        alignCorners=coordinate_transformation_mode == "align_corners",
        halfPixelCenters=coordinate_transformation_mode == "half_pixel",
        ctm=_COORDINATES[coordinate_transformation_mode],
    )


BINDINGS = (
    model(
        "resize_nearest",
        "Interp",
        _interp,
        layouts=PACKED,
        gradients=EVERY_INPUT,
        limits=(
            Limit(
                "Interp has only floor and round_prefer_floor",
                lambda call: call.attrs["nearest_mode"] not in _NEAREST_TYPES,
            ),
        ),
    ),
    model("resize_bilinear", "Interp", _interp, layouts=PACKED, gradients=EVERY_INPUT),
)
