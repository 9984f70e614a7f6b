"""Linear algebra, normalisation and resizing."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.protocol import Call, Limit
from opconform.backends.torch.binding import NUMBERS, SCALAR_AXIS, TorchBinding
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


def _bias_add(x: Tensor, bias: Tensor, axis: int) -> Tensor:
    return (x.movedim(axis, -1) + bias).movedim(-1, axis)


def _batch_norm(
    x: Tensor, scale: Tensor, bias: Tensor, mean: Tensor, variance: Tensor, epsilon: float
) -> Tensor:
    return functional.batch_norm(x, mean, variance, scale, bias, training=False, eps=epsilon)


def _layer_norm(x: Tensor, scale: Tensor, bias: Tensor, axis: int, epsilon: float) -> Tensor:
    return functional.layer_norm(x, x.shape[axis:], scale, bias, epsilon)


def _l2_normalize(x: Tensor, axis: int, epsilon: float) -> Tensor:
    # eps is a floor on the norm, not on its square.
    return functional.normalize(x, dim=axis, eps=math.sqrt(epsilon))


def _resize_nearest(
    x: Tensor, sizes: Shape, coordinate_transformation_mode: str, nearest_mode: str
) -> Tensor:
    return functional.interpolate(x, sizes, mode=NEAREST_MODES[coordinate_transformation_mode, nearest_mode])


def _resize_bilinear(x: Tensor, sizes: Shape, coordinate_transformation_mode: str) -> Tensor:
    corners = coordinate_transformation_mode == "align_corners"
    return functional.interpolate(x, sizes, mode="bilinear", align_corners=corners)


BINDINGS = [
    TorchBinding("matmul", "matmul", torch.matmul, NUMBERS),
    TorchBinding("bias_add", "add", _bias_add, NUMBERS, checks_rules=False),
    # The running statistics are not differentiable.
    TorchBinding("batch_norm", "batch_norm", _batch_norm, differentiable=(0, 1, 2)),
    # In ATen/native/cpu/layer_norm_kernel.cpp, the buffer for dgamma and dbeta has the dtype of X.
    TorchBinding("layer_norm", "layer_norm", _layer_norm, checks_rules=False, narrow_sums=("gradient",)),
    TorchBinding("l2_normalize", "normalize", _l2_normalize, limits=(SCALAR_AXIS,)),
    TorchBinding("resize_nearest", "interpolate", _resize_nearest, (*FLOATS, "uint8"), (OTHER_NEAREST,)),
    TorchBinding("resize_bilinear", "interpolate", _resize_bilinear, limits=(ASYMMETRIC,)),
]
