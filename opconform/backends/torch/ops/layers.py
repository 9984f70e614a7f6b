"""Linear algebra, convolution, pooling, normalisation and resizing."""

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
UNBATCHED = Limit("PyTorch takes a rank of 3 as one image", lambda call: call.inputs[0].ndim == 3)


def _sides(pads: Shape) -> Shape:
    """In the order of functional.pad."""
    top, left, bottom, right = pads
    return left, right, top, bottom


def _pool_can_pad(kernel_shape: Shape, pads: Shape) -> bool:
    return pads[:2] == pads[2:] and all(
        2 * pad <= size for pad, size in zip(pads, kernel_shape * 2, strict=True)
    )


def _bias_add(x: Tensor, bias: Tensor, axis: int) -> Tensor:
    return (x.movedim(axis, -1) + bias).movedim(-1, axis)


def _conv2d(x: Tensor, w: Tensor, strides: Shape, pads: Shape, dilations: Shape, groups: int) -> Tensor:
    # The op pads both ends of an axis alike, as do the three below.
    if pads[:2] != pads[2:]:
        x, pads = functional.pad(x, _sides(pads)), (0, 0)
    return functional.conv2d(x, w, None, strides, pads[:2], dilations, groups)


def _conv2d_transpose(
    x: Tensor, w: Tensor, strides: Shape, pads: Shape, dilations: Shape, groups: int, output_padding: Shape
) -> Tensor:
    if pads[:2] == pads[2:]:
        return functional.conv_transpose2d(x, w, None, strides, pads[:2], output_padding, groups, dilations)
    whole = functional.conv_transpose2d(x, w, None, strides, 0, output_padding, groups, dilations)
    return functional.pad(whole, [-size for size in _sides(pads)])


def _max_pool2d(x: Tensor, kernel_shape: Shape, strides: Shape, pads: Shape) -> Tensor:
    if not _pool_can_pad(kernel_shape, pads):
        # Copies of the edge change no maximum. Minus infinity could tie with a pixel and take its gradient.
        x, pads = functional.pad(x, _sides(pads), "replicate"), (0, 0)
    return functional.max_pool2d(x, kernel_shape, strides, pads[:2])


def _avg_pool2d(
    x: Tensor, kernel_shape: Shape, strides: Shape, pads: Shape, count_include_pad: bool
) -> Tensor:
    if _pool_can_pad(kernel_shape, pads):
        return functional.avg_pool2d(x, kernel_shape, strides, pads[:2], count_include_pad=count_include_pad)

    def pool(image: Tensor) -> Tensor:
        return functional.avg_pool2d(functional.pad(image, _sides(pads)), kernel_shape, strides)

    return pool(x) if count_include_pad else pool(x) / pool(torch.ones_like(x))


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
    # col2im, in ATen/native/im2col.h, adds each tap into the 16-bit image.
    TorchBinding("conv2d", "conv2d", _conv2d, limits=(UNBATCHED,), narrow_sums=("gradient",)),
    TorchBinding(
        "conv2d_transpose",
        "conv_transpose2d",
        _conv2d_transpose,
        limits=(UNBATCHED,),
        narrow_sums=("forward", "gradient"),
    ),
    TorchBinding(
        "max_pool2d",
        "max_pool2d",
        _max_pool2d,
        NUMBERS,
        (UNBATCHED,),
        conventions={"extreme_gradient": "first"},
    ),
    TorchBinding("avg_pool2d", "avg_pool2d", _avg_pool2d, limits=(UNBATCHED,)),
    # The running statistics are not differentiable.
    TorchBinding("batch_norm", "batch_norm", _batch_norm, differentiable=(0, 1, 2)),
    # In ATen/native/cpu/layer_norm_kernel.cpp, the buffer for dgamma and dbeta has the dtype of X.
    TorchBinding("layer_norm", "layer_norm", _layer_norm, checks_rules=False, narrow_sums=("gradient",)),
    TorchBinding("l2_normalize", "normalize", _l2_normalize, limits=(SCALAR_AXIS,)),
    TorchBinding("resize_nearest", "interpolate", _resize_nearest, (*FLOATS, "uint8"), (OTHER_NEAREST,)),
    TorchBinding("resize_bilinear", "interpolate", _resize_bilinear, limits=(ASYMMETRIC,)),
]
