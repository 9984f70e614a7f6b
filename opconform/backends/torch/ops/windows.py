"""Convolutions and pools."""

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.protocol import Limit
from opconform.backends.torch.binding import NUMBERS, TorchBinding
from opconform.spec.dtypes import Shape

UNBATCHED = Limit("PyTorch takes a rank of 3 as one image", lambda call: call.inputs[0].ndim == 3)


def _sides(pads: Shape) -> Shape:
    """In the order of functional.pad."""
    top, left, bottom, right = pads
    return left, right, top, bottom


def _pool_can_pad(kernel_shape: Shape, pads: Shape) -> bool:
    return pads[:2] == pads[2:] and all(
        2 * pad <= size for pad, size in zip(pads, kernel_shape * 2, strict=True)
    )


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


BINDINGS = [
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
]
