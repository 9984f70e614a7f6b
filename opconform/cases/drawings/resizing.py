"""Resizes: the ratios that have fast paths, and irregular ones."""

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.layers import any_planes
from opconform.cases.drawings.shapes import any_length
from opconform.spec.dtypes import Shape

RESIZE_CLASSES = ("double", "halve", "multiple", "same", "one", "corners", "any", "any", "any")


@drawing
def any_resizing(draw: Draw) -> tuple[Shape, Shape]:
    """The shape of a batch of images, and a new height and width."""
    kind, (batch, channels), random = draw.pick(RESIZE_CLASSES), any_planes(draw), draw.random
    lengths = [random.randint(1 + draw.plain, 5), any_length(draw, most=17 if channels > 4 else 33)]
    random.shuffle(lengths)
    kinds = (kind, kind if random.random() < 0.7 else random.choice(RESIZE_CLASSES))
    old, new = zip(*(_resized(draw, *axis) for axis in zip(lengths, kinds, strict=True)), strict=True)
    return (min(batch, 1) if channels > 4 else batch, channels, *old), new


def _resized(draw: Draw, length: int, kind: str) -> tuple[int, int]:
    return {
        "double": (length, 2 * length),
        "halve": (2 * length, length),
        "multiple": (min(length, 9), min(length, 9) * draw.random.randint(3, 4)),
        "same": (length, length),
        "one": (length, 1),
        # A scale of exactly one half under align_corners.
        "corners": (length, 2 * length - 1),
        "any": (length, draw.random.randint(1, length + 8)),
    }[kind]


@drawing
def any_scales(draw: Draw, old: Shape, new: Shape) -> tuple[float, ...]:
    """Factors that give the new sizes when rounded down, even in float32, which holds each exactly."""
    scales = []
    for length, size in zip(old, new, strict=True):
        scale = float(np.float32((size + draw.pick((0.0, 0.25, 0.5, 0.75))) / length))
        if scale * length == size or scale * length > size + 0.125:
            scales.append(scale)
        else:
            scales.append(float(np.float32((size + 0.4) / length)))
    return tuple(scales)
