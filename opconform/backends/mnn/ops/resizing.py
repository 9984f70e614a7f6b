"""Resizing."""

from collections.abc import Sequence

import numpy as np

from opconform.backends.mnn.binding import EVERY_INPUT, PACKED, MnnBinding
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import Ints, Var, constant
from opconform.backends.protocol import Limit

# From the schema's CoordinateTransformationMode, and Interp's resizeType.
_COORDINATES = {"align_corners": 1, "half_pixel": 2, "pytorch_half_pixel": 3, "asymmetric": 4}
_NEAREST_TYPES = {"floor": 1, "round_prefer_floor": 4}
_BILINEAR_TYPE, _CUBIC_TYPE = 2, 3


def _resize(op: str, resize_type: int | None, *limits: Limit) -> MnnBinding:
    def interp(
        x: Var,
        sizes: Ints,
        coordinate_transformation_mode: str,
        nearest_mode: str = "",
        scales: Sequence[float] | None = None,
        cubic_coeff_a: float = -0.75,
    ) -> list[Var]:
        """The op that MNN's converter writes for ONNX's Resize. Scales are an input, and set the size."""
        size = {} if scales else {"outputHeight": sizes[0], "outputWidth": sizes[1]}
        return load_op(
            "Interp",
            [x, constant(np.array([1, 1, *scales], np.float32))] if scales else [x],
            **size,
            resizeType=resize_type or _NEAREST_TYPES[nearest_mode],
            alignCorners=coordinate_transformation_mode == "align_corners",
            halfPixelCenters=coordinate_transformation_mode == "half_pixel",
            cubicCoeffA=cubic_coeff_a,
            ctm=_COORDINATES[coordinate_transformation_mode],
        )

    options = ("coordinate_transformation_mode=pytorch_half_pixel",)
    return model(op, "Interp", interp, layouts=PACKED, gradients=EVERY_INPUT, limits=limits, options=options)


_OTHER_ROUNDING = Limit(
    "Interp has only floor and round_prefer_floor",
    lambda call: call.attrs["nearest_mode"] not in _NEAREST_TYPES,
)
BINDINGS = (
    _resize("resize_nearest", None, _OTHER_ROUNDING),
    _resize("resize_bilinear", _BILINEAR_TYPE),
    _resize("resize_bicubic", _CUBIC_TYPE),
)
