"""Layers of real networks, and layers with one long dim. Each is cut down to what selects an algorithm."""

import math
from collections.abc import Sequence

from opconform.cases.drawings.windows import Layer
from opconform.spec.dtypes import Shape
from opconform.spec.functions import with_item

# The work of a transposed convolution grows with the square of this.
LONGEST_KERNEL = 1100


def convolution(
    inputs: int,
    outputs: int,
    image: Shape,
    kernel: int | Shape = 3,
    stride: int | Shape = 1,
    pads: int | Shape = 0,
    groups: int = 1,
    dilation: int = 1,
    batch: int = 1,
) -> Layer:
    """As `any_convolution` gives it: `inputs` and `outputs` are those of one group."""
    window = _window(len(image), kernel, stride, pads, dilation)
    return {**window, "groups": groups, "batch": batch, "image": image, "inputs": inputs, "outputs": outputs}


def pool(shape: Shape, kernel: int | Shape, stride: int | Shape = 1, pads: int | Shape = 0) -> Layer:
    return {**_window(len(shape) - 2, kernel, stride, pads, 1), "shape": shape}


def _window(axes: int, kernel: int | Shape, stride: int | Shape, pads: int | Shape, dilation: int) -> Layer:
    """A single number holds for every axis."""

    def each(sizes: int | Shape, count: int = axes) -> Shape:
        return (sizes,) * count if isinstance(sizes, int) else sizes

    return {
        "kernel": each(kernel),
        "strides": each(stride),
        "pads": each(pads, 2 * axes),
        "dilations": each(dilation),
    }


_ONE = (1, 1, 1, 1)
# TensorFlow's SAME, for a stride of 2 on an even image.
_SAME = (0, 0, 1, 1)
_IMAGE_CONVOLUTIONS = (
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
_SIGNAL_CONVOLUTIONS = (
    # The residual blocks of a HiFi-GAN vocoder.
    convolution(128, 16, (40,), 3, pads=1),
    convolution(64, 16, (48,), 5, pads=12, dilation=6),
    convolution(32, 32, (96,), 7, pads=36, dilation=12),
    convolution(32, 8, (64,), 11, pads=25, dilation=5),
    # Its upsampling, when transposed, and a codec's downsampling otherwise.
    convolution(256, 8, (64,), 16, 8, 4),
    convolution(64, 32, (60,), 8, 4, 2),
    # Its last layer, a text encoder's feed-forward, and a flow's projection.
    convolution(32, 1, (300,), 7, pads=3),
    convolution(192, 24, (21,), 3, pads=1),
    convolution(192, 384, (9,), 1),
    # The stems of wav2vec and Whisper.
    convolution(1, 64, (400,), 10, 5),
    convolution(80, 16, (50,), 3, 2, 1),
    # Depthwise: dilated, a Conformer's, and a causal one. Then groups of whole blocks.
    convolution(1, 1, (24,), 3, pads=9, groups=192, dilation=9),
    convolution(1, 1, (40,), 31, pads=15, groups=144),
    convolution(1, 1, (17,), 4, pads=(3, 0), groups=256, batch=2),
    convolution(16, 16, (20,), 16, pads=8, groups=4),
)
_VOLUME_CONVOLUTIONS = (
    # A video network's stem, and the tubelets of a video transformer.
    convolution(3, 8, (4, 12, 12), (3, 7, 7), (1, 2, 2), (1, 3, 3, 1, 3, 3)),
    convolution(3, 8, (2, 14, 28), (2, 14, 14), (2, 14, 14)),
    # Space and time apart.
    convolution(16, 16, (2, 7, 7), (1, 3, 3), pads=(0, 1, 1, 0, 1, 1)),
    convolution(16, 16, (8, 3, 3), (3, 1, 1), pads=(1, 0, 0, 1, 0, 0)),
    # A U-Net's block and its change of scale.
    convolution(32, 16, (5, 5, 5), pads=1),
    convolution(32, 16, (6, 6, 6), 2, 2),
    # Depthwise, and hundreds of channels.
    convolution(1, 1, (4, 5, 5), pads=1, groups=48),
    convolution(256, 136, (2, 2, 2), 1),
)
# By the number of spatial axes.
CONVOLUTIONS = {1: _SIGNAL_CONVOLUTIONS, 2: _IMAGE_CONVOLUTIONS, 3: _VOLUME_CONVOLUTIONS}
_IMAGE_POOLS = (
    pool((1, 16, 28, 28), (3, 3), 2, _ONE),
    pool((1, 32, 14, 14), (3, 3), 2, _SAME),
    pool((1, 8, 13, 13), (13, 13), 1, (6, 6, 6, 6)),
    pool((1, 4, 32, 32), (8, 8), 8),
    # Global.
    pool((1, 320, 7, 7), (7, 7)),
    pool((2, 3, 56, 56), (56, 56)),
)
_SIGNAL_POOLS = (
    pool((1, 64, 200), 3, 2, 1),
    pool((1, 1, 512), 4, 2, 2),
    pool((2, 128, 100), 10, 10),
    pool((1, 320, 49), 49),
)
_VOLUME_POOLS = (
    pool((1, 16, 4, 14, 14), (1, 3, 3), (1, 2, 2), (0, 1, 1, 0, 1, 1)),
    pool((1, 8, 7, 9, 9), 3, 2, 1),
    pool((1, 32, 8, 8, 8), 2, 2),
    pool((1, 136, 4, 7, 7), (4, 7, 7)),
)
POOLS = {1: _SIGNAL_POOLS, 2: _IMAGE_POOLS, 3: _VOLUME_POOLS}
# The rows, terms and columns of linear layers: one token, a few, and whole tiles.
PRODUCTS = ((1, 768, 64), (3, 4096, 8), (128, 128, 128), (129, 259, 131))


def _along(axis: int, axes: int, long: int, short: int) -> Shape:
    return with_item((short,) * axes, axis, long)


def _sides(lengths: Shape, axes: int) -> Shape:
    """Those of an image with as many pixels as the lengths give."""
    lengths = (1,) * (axes - len(lengths)) + lengths
    return (*lengths[: axes - 1], math.prod(lengths[axes - 1 :]))


def long_convolutions(n: int, axes: int) -> Sequence[Layer]:
    small, taps = (3, 3, 4)[-axes:], min(n, LONGEST_KERNEL)
    return (
        convolution(n, 2, small),
        convolution(2, n, small),
        *(convolution(2, 2, _along(axis, axes, n, 2), pads=1) for axis in range(axes)),
        convolution(1, 1, small, groups=n),
        convolution(2, 2, _along(-1, axes, 3, 2), 2, batch=n),
        *(
            convolution(1, 2, _along(axis, axes, n + 1, 2), _along(axis, axes, taps, 1))
            for axis in range(axes)
        ),
    )


def wide_convolutions(n: int, m: int, axes: int) -> Sequence[Layer]:
    """The image and the result, or else the weights, have n times m elements."""
    pair = _along(-1, axes, 2, 1)
    return convolution(1, 1, _sides((n, m), axes), pair, pads=_along(-1, 2 * axes, 1, 0)), convolution(
        n, m, pair, 1
    )


def long_pools(n: int, axes: int) -> Sequence[Layer]:
    return (
        pool((1, n, *_along(-1, axes, 4, 3)), 2),
        *(pool((1, 2, *_along(axis, axes, n, 3)), 3, 1, 1) for axis in range(axes)),
        pool((n, 1, *_along(-1, axes, 4, 2)), 2, 2),
        pool((1, 2, *_along(-1, axes, n, 2)), _along(-1, axes, n, 1)),
    )


def wide_pools(lengths: Shape, axes: int) -> Sequence[Layer]:
    """Several dims are long: the last ones."""
    shape = (*(1,) * (axes + 2), *lengths)[-axes - 2 :]
    halving = tuple(min(size, 2) for size in shape[2:])
    return pool(shape, halving, 2), pool(shape, _along(-1, axes, 2, 1))
