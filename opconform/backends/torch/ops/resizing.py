"""Resizing."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor
from torch.nn import functional

from opconform.backends.protocol import Call, Limit
from opconform.backends.torch.binding import TorchBinding
from opconform.spec.dtypes import FLOATS, Shape

Scales = Sequence[float] | None

# By coordinate_transformation_mode and nearest_mode.
NEAREST_MODES = {("asymmetric", "floor"): "nearest", ("half_pixel", "round_prefer_ceil"): "nearest-exact"}


def _nearest_key(call: Call) -> tuple[str, str]:
    return call.attrs["coordinate_transformation_mode"], call.attrs["nearest_mode"]


def _is_other_cubic(call: Call) -> bool:
    filter_ = call.attrs.get("cubic_coeff_a", -0.75), call.attrs.get("exclude_outside", False)
    return filter_ != ((-0.5, True) if call.attrs.get("antialias") else (-0.75, False))


def _is_other_antialiasing(call: Call) -> bool:
    is_pillows = (
        call.attrs.get("exclude_outside") and call.attrs["coordinate_transformation_mode"] == "half_pixel"
    )
    return bool(call.attrs.get("antialias") and not is_pillows)


OTHER_NEAREST = Limit(
    "interpolate has only asymmetric with floor, and half_pixel with round_prefer_ceil",
    lambda call: _nearest_key(call) not in NEAREST_MODES,
)
ASYMMETRIC = Limit(
    "interpolate has the asymmetric mode only for nearest",
    lambda call: call.attrs["coordinate_transformation_mode"] == "asymmetric",
)
OTHER_ANTIALIASING = Limit(
    "antialiasing is Pillow's: half_pixel, with exclude_outside", _is_other_antialiasing
)
HALF_ANTIALIASING = Limit(
    "antialiasing has no 16-bit kernel on the CPU",
    lambda call: bool(call.attrs.get("antialias")) and call.inputs[0].itemsize == 2,
)
OTHER_CUBIC = Limit("the cubic filter is OpenCV's, or with antialiasing Pillow's", _is_other_cubic)


def _target(sizes: Shape, scales: Scales) -> dict[str, Any]:
    return {"size": sizes} if scales is None else {"scale_factor": tuple(map(float, scales))}


def _nearest(
    x: Tensor, sizes: Shape, coordinate_transformation_mode: str, nearest_mode: str, scales: Scales = None
) -> Tensor:
    mode = NEAREST_MODES[coordinate_transformation_mode, nearest_mode]
    return functional.interpolate(x, **_target(sizes, scales), mode=mode)


def _filtered(op: str, mode: str, *limits: Limit) -> TorchBinding:
    # The limits hold the last two options to what PyTorch does anyway.
    def resize(
        x: Tensor,
        sizes: Shape,
        coordinate_transformation_mode: str,
        scales: Scales = None,
        antialias: bool = False,
        exclude_outside: bool = False,
        cubic_coeff_a: float = -0.75,
    ) -> Tensor:
        corners = coordinate_transformation_mode == "align_corners"
        target = _target(sizes, scales)
        return functional.interpolate(x, **target, mode=mode, align_corners=corners, antialias=antialias)

    return TorchBinding(op, "interpolate", resize, limits=(ASYMMETRIC, *limits))


BINDINGS = [
    TorchBinding("resize_nearest", "interpolate", _nearest, (*FLOATS, "uint8"), (OTHER_NEAREST,)),
    _filtered("resize_linear1d", "linear"),
    _filtered("resize_bilinear", "bilinear", OTHER_ANTIALIASING, HALF_ANTIALIASING),
    _filtered("resize_bicubic", "bicubic", OTHER_ANTIALIASING, HALF_ANTIALIASING, OTHER_CUBIC),
]
