"""Resizing."""

from torch import Tensor
from torch.nn import functional

from opconform.backends.protocol import Call, Limit
from opconform.backends.torch.binding import TorchBinding
from opconform.spec.dtypes import FLOATS, Shape

# By coordinate_transformation_mode and nearest_mode.
NEAREST_MODES = {("asymmetric", "floor"): "nearest", ("half_pixel", "round_prefer_ceil"): "nearest-exact"}


def _nearest_key(call: Call) -> tuple[str, str]:
    return call.attrs["coordinate_transformation_mode"], call.attrs["nearest_mode"]


OTHER_NEAREST = Limit(
    "interpolate has only asymmetric with floor, and half_pixel with round_prefer_ceil",
    lambda call: _nearest_key(call) not in NEAREST_MODES,
)
ASYMMETRIC = Limit(
    "bilinear interpolate has no asymmetric mode",
    lambda call: call.attrs["coordinate_transformation_mode"] == "asymmetric",
)


def _resize_nearest(
    x: Tensor, sizes: Shape, coordinate_transformation_mode: str, nearest_mode: str
) -> Tensor:
    return functional.interpolate(x, sizes, mode=NEAREST_MODES[coordinate_transformation_mode, nearest_mode])


def _resize_bilinear(x: Tensor, sizes: Shape, coordinate_transformation_mode: str) -> Tensor:
    corners = coordinate_transformation_mode == "align_corners"
    return functional.interpolate(x, sizes, mode="bilinear", align_corners=corners)


BINDINGS = [
    TorchBinding("resize_nearest", "interpolate", _resize_nearest, (*FLOATS, "uint8"), (OTHER_NEAREST,)),
    TorchBinding("resize_bilinear", "interpolate", _resize_bilinear, limits=(ASYMMETRIC,)),
]
