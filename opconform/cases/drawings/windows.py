"""Convolutions and pools along any number of spatial axes: settings with fast paths, and irregular ones."""

import math
from typing import Any

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.layers import HALF_PRECISION, HALF_PRECISION_TERMS, any_planes
from opconform.cases.drawings.shapes import LENGTHS
from opconform.spec.dtypes import Shape
from opconform.spec.tensor import Tensor
from opconform.spec.windows import padded_sizes, window_spans

Layer = dict[str, Any]

MAX_IMAGE_ELEMENTS = 1500
CONVOLUTION_CLASSES = (
    *("usual", "irregular") * 3,
    *("pointwise", "depthwise", "winograd") * 2,
    *("grouped", "lopsided"),
)
# Square windows that networks use: the kernel, the stride and the padding.
USUAL_WINDOWS = (
    (3, 1, 1),
    (3, 1, 1),
    (3, 1, 0),
    (3, 2, 1),
    (3, 2, 0),
    (2, 2, 0),
    (2, 2, 0),
    (4, 2, 1),
    (5, 1, 2),
)
WINOGRAD_WINDOWS = ((3, 1, 1), (3, 1, 1), (3, 1, 1), (3, 1, 0), (2, 1, 0), (5, 1, 2))
# By the number of spatial axes. The work grows with a power of these, so volumes get less and signals more.
KERNELS = {1: (1, 2, 2, 3, 3, 4, 5, 7, 8), 2: (1, 2, 2, 3, 3, 4, 5), 3: (1, 1, 2, 2, 2, 3, 3)}
DILATIONS = {1: (1, 1, 2, 3, 5), 2: (1, 1, 2, 3), 3: (1, 1, 2)}
# How far an image reaches beyond one window, and its sides where there is to be much work.
MARGINS = {1: 12, 2: 4, 3: 3}
BUSY_SIDES = {1: (30, 140), 2: (8, 18), 3: (3, 6)}


def _square(draw: Draw, axes: int, options: tuple[tuple[int, int, int], ...]) -> Layer:
    return _uniform(axes, *draw.random.choice([each for each in options if each[0] in KERNELS[axes]]))


def _uniform(axes: int, kernel: int, stride: int, pad: int) -> Layer:
    window = {"kernel": kernel, "strides": stride, "dilations": 1}
    return {**{name: (size,) * axes for name, size in window.items()}, "pads": (pad,) * 2 * axes}


def _irregular(draw: Draw, axes: int, lopsided: bool, dilated: bool) -> Layer:
    """The axes differ in everything. When `lopsided`, so do the two ends of each."""
    random = draw.random
    kernel = tuple(random.choice(KERNELS[axes]) for _ in range(axes))
    if lopsided:
        pads = tuple(random.randrange(size + dilated) for size in kernel * 2)
    else:
        pads = tuple(random.randint(0, size // 2) for size in kernel) * 2
    return {
        "kernel": kernel,
        "strides": tuple(random.choice((1, 1, 2, 2, 3)) for _ in range(axes)),
        "pads": pads,
        "dilations": tuple(random.choice(DILATIONS[axes]) if dilated else 1 for _ in range(axes)),
    }


def _image(draw: Draw, window: Layer, planes: int) -> Shape:
    """Sides that the window fits into, now and then only thanks to its padding."""
    random, spans = draw.random, window_spans(window["kernel"], window["dilations"])
    axes = len(spans)
    kind = draw.pick(("small", "small", "small", "wide", "wide", "tall", "tight"))
    if kind == "tight" and not draw.plain:
        padding = padded_sizes((0,) * axes, window["pads"])
        return tuple(max(span - pads, 1) for span, pads in zip(spans, padding, strict=True))
    image = [span + random.randint(draw.plain, MARGINS[axes]) for span in spans]
    if kind in ("wide", "tall") and not draw.plain:
        long = axes - 1 if kind == "wide" else 0
        room = MAX_IMAGE_ELEMENTS // (max(planes, 1) * math.prod(image) // image[long])
        image[long] = max(image[long], min(random.choice(LENGTHS[3:]), room))
    return tuple(image)


@drawing
def any_convolution(draw: Draw, axes: int = 2) -> Layer:
    """A layer's kernel, strides, pads, dilations, groups, batch, image, and inputs and outputs per group."""
    kind, random = draw.pick(CONVOLUTION_CLASSES), draw.random
    (batch, inputs), outputs, groups = any_planes(draw), any_planes(draw)[1], 1
    if kind == "pointwise":
        window = _uniform(axes, 1, random.choice((1, 1, 1, 2)), 0)
    elif kind in ("irregular", "lopsided") or (kind in ("grouped", "depthwise") and random.random() < 0.4):
        window = _irregular(draw, axes, lopsided=kind == "lopsided" or random.random() < 0.25, dilated=True)
    else:
        window = _square(draw, axes, WINOGRAD_WINDOWS if kind == "winograd" else USUAL_WINDOWS)
    if kind == "depthwise":
        groups, inputs, outputs = max(inputs, 2), 1, random.choice((1, 1, 1, 2))
    elif kind == "grouped":
        groups, inputs, outputs = random.randint(2, 3), min(inputs, 5), min(outputs, 5)
    image = _image(draw, window, batch * groups * max(inputs, outputs))
    if kind in ("pointwise", "winograd") and random.random() < 0.6 and not draw.plain:
        # Libraries change algorithm only when there is enough work to pay for it.
        wide = (8, 9, 16, 17) if kind == "winograd" else (16, 33, 64, 67)
        batch, inputs, outputs = 1, random.choice(wide), random.choice(wide)
        image = tuple(random.randint(*BUSY_SIDES[axes]) for _ in range(axes))
    if draw.dtype in HALF_PRECISION:
        inputs = min(inputs, max(HALF_PRECISION_TERMS // math.prod(window["kernel"]), 1))
    return {**window, "groups": groups, "batch": batch, "image": image, "inputs": inputs, "outputs": outputs}


@drawing
def any_pooling(draw: Draw, axes: int = 2) -> Layer:
    """A pool's kernel, strides and pads, and the shape of its input."""
    kind = draw.pick(("usual", "usual", "usual", "irregular", "irregular", "lopsided", "global"))
    batch, channels = any_planes(draw)
    if kind == "usual":
        window = _square(draw, axes, USUAL_WINDOWS)
    else:
        window = _irregular(draw, axes, lopsided=kind == "lopsided", dilated=False)
    image = _image(draw, window, batch * channels)
    if kind == "global":
        image = tuple(min(size, 4 if draw.dtype in HALF_PRECISION else 9) for size in image)
        window = {**_uniform(axes, 1, 1, 0), "kernel": image}
    return {**window, "shape": (batch, channels, *image)}


@drawing
def pooled_shape(draw: Draw, pool: Layer, dilations: Shape, wide_window: bool = False) -> Shape:
    """The shape of the pool's input, stretched to make room for a dilated window.

    With `wide_window`, the axis with the longest stride is now and then cut to a little less than a window.
    """
    kernel, spans = pool["kernel"], window_spans(pool["kernel"], dilations)
    image = [size + span - taps for size, span, taps in zip(pool["shape"][2:], spans, kernel, strict=True)]
    if wide_window and draw.random.random() < 0.4:
        axis = max(range(len(image)), key=lambda axis: (pool["strides"][axis], draw.random.random()))
        overhang = draw.random.randint(1, max(pool["strides"][axis] - 1, 1))
        image[axis] -= padded_sizes(image, pool["pads"])[axis] - spans[axis] + overhang
    return (*pool["shape"][:2], *image)


@drawing
def any_winners(
    draw: Draw, shape: Shape, unpooled: Shape, kernel: Shape, strides: Shape, pads: Shape
) -> Tensor:
    """For each output of a pool, the flat index of a pixel of its window. Overlaps are left to one window."""
    coordinates = list(np.indices(shape))
    for axis, (taps, stride) in enumerate(zip(kernel, strides, strict=True)):
        chosen = draw.filler.rng.integers(0, min(max(taps - pads[axis], 1), stride), shape)
        coordinates[2 + axis] = np.minimum(coordinates[2 + axis] * stride + chosen, unpooled[axis] - 1)
    indices = np.zeros(shape, draw.dtype)
    for coordinate, size in zip(coordinates, (*shape[:2], *unpooled), strict=True):
        indices = indices * size + coordinate
    return Tensor(draw.dtype, indices)
