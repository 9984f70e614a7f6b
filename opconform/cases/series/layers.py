"""Layers of real networks, and layers with one long dim. Each is cut down to what selects an algorithm."""

from collections.abc import Sequence
from typing import Any

from opconform.spec.dtypes import Shape

Layer = dict[str, Any]


def convolution(
    inputs: int,
    outputs: int,
    image: Shape,
    kernel: Shape = (3, 3),
    stride: int = 1,
    pads: Shape = (0, 0, 0, 0),
    groups: int = 1,
    dilation: int = 1,
    batch: int = 1,
) -> Layer:
    """As `any_convolution` gives it: `inputs` and `outputs` are those of one group."""
    window = {"kernel": kernel, "strides": (stride,) * 2, "pads": pads, "dilations": (dilation,) * 2}
    return {**window, "groups": groups, "batch": batch, "image": image, "inputs": inputs, "outputs": outputs}


def pool(shape: Shape, kernel: Shape, stride: int = 1, pads: Shape = (0, 0, 0, 0)) -> Layer:
    return {"kernel": kernel, "strides": (stride,) * 2, "pads": pads, "shape": shape}


_ONE = (1, 1, 1, 1)
# TensorFlow's SAME, for a stride of 2 on an even image.
_SAME = (0, 0, 1, 1)
CONVOLUTIONS = (
    # The stems of ResNet, AlexNet and MobileNet.
    convolution(3, 16, (32, 32), (7, 7), 2, (3, 3, 3, 3)),
    convolution(3, 16, (39, 39), (11, 11), 4, (2, 2, 2, 2)),
    convolution(3, 32, (16, 16), stride=2, pads=_SAME),
    # The patches of vision transformers.
    convolution(3, 16, (28, 42), (14, 14), 14),
    convolution(3, 16, (32, 32), (16, 16), 16),
    # Depthwise.
    convolution(1, 1, (14, 14), pads=_ONE, groups=32),
    convolution(1, 1, (8, 8), (5, 5), 2, (1, 1, 2, 2), groups=144),
    convolution(1, 1, (7, 7), (7, 7), pads=(3, 3, 3, 3), groups=96),
    # Groups of whole blocks of channels.
    convolution(4, 16, (6, 6), pads=_ONE, groups=2),
    convolution(8, 8, (5, 5), pads=_ONE, groups=4, batch=2),
    convolution(16, 32, (4, 4), (1, 1), groups=3),
    convolution(4, 4, (4, 4), pads=_ONE, groups=32),
    # Hundreds of channels, Winograd's ground, and atrous.
    convolution(256, 16, (7, 7), pads=_ONE),
    convolution(320, 136, (4, 4), (1, 1)),
    convolution(32, 32, (14, 14), pads=_ONE),
    convolution(8, 8, (17, 17), pads=(6, 6, 6, 6), dilation=6),
)
POOLS = (
    pool((1, 16, 28, 28), (3, 3), 2, _ONE),
    pool((1, 32, 14, 14), (3, 3), 2, _SAME),
    pool((1, 8, 13, 13), (13, 13), 1, (6, 6, 6, 6)),
    pool((1, 4, 32, 32), (8, 8), 8),
    # Global.
    pool((1, 320, 7, 7), (7, 7)),
    pool((2, 3, 56, 56), (56, 56)),
)
# The rows, terms and columns of linear layers: one token, a few, and whole tiles.
PRODUCTS = ((1, 768, 64), (3, 4096, 8), (128, 128, 128), (129, 259, 131))


def long_convolutions(n: int) -> Sequence[Layer]:
    return (
        convolution(n, 2, (3, 4)),
        convolution(2, n, (3, 4)),
        convolution(2, 2, (n, 2), pads=_ONE),
        convolution(2, 2, (2, n), pads=_ONE),
        convolution(1, 1, (3, 4), groups=n),
        convolution(2, 2, (2, 3), (2, 2), batch=n),
        convolution(1, 2, (n + 1, 2), (n, 1)),
        convolution(1, 2, (2, n + 1), (1, n)),
    )


def wide_convolutions(n: int, m: int) -> Sequence[Layer]:
    """The image and the result, or else the weights, have n times m elements."""
    return convolution(1, 1, (n, m), (1, 2), pads=(0, 0, 0, 1)), convolution(n, m, (1, 2), (1, 1))


def long_pools(n: int) -> Sequence[Layer]:
    return (
        pool((1, n, 3, 4), (2, 2)),
        pool((1, 2, n, 3), (3, 3), 1, _ONE),
        pool((1, 2, 3, n), (3, 3), 1, _ONE),
        pool((n, 1, 2, 4), (2, 2), 2),
        pool((1, 2, 2, n), (1, n)),
    )
