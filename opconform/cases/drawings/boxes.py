"""Boxes on images, and their scores."""

import math

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.tensors import checked_shape, tensor
from opconform.cases.seeded import MOST_LISTED
from opconform.reference.overlaps import overlaps
from opconform.reference.value import from_array
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array, Shape
from opconform.spec.tensor import Tensor

# What coordinates are multiples of. Whole and half numbers lead to ties, and to samples on an edge.
PITCHES = (0.0, 0.0, 0.0, 1.0, 1.0, 0.5)
# The side of a region, in pixels. A bin's samples grow with its square.
LONGEST_SIDE = 12


def _snapped(coordinates: Array, pitch: float) -> Array:
    return np.round(coordinates / pitch) * pitch if pitch else coordinates


@drawing
def any_crops(draw: Draw, count: int) -> Tensor:
    """Pairs of corners, as shares of the image. Some are outside, and the last is often the whole image."""
    overhang = draw.pick((0, 0, 0.25))
    boxes = tensor(draw, (count, 4), -overhang, 1 + overhang)
    # A large tensor must stay as its seed gives it. Only a box's first sample is surely inside the image,
    # so the flipped box is the one that judges the last pixel.
    if 0 < boxes.data.size <= MOST_LISTED and (draw.steering or draw.pick((False, True))):
        boxes.data[-1] = (1, 1, 0, 0) if draw.steering else draw.pick(((0, 0, 1, 1), (1, 1, 0, 0)))
    return boxes


@drawing
def any_rois(draw: Draw, count: int, image: Shape, scale: float) -> Tensor:
    """Rows of left, top, right and bottom, which `scale` takes to pixels. Some cross the image's edges."""
    rng, sizes, shape = draw.filler.rng, np.array(image[::-1]), checked_shape((count, 2))
    overhang = draw.pick((0, 0, 0, 3))
    sides = rng.uniform(0.2, np.minimum(sizes + overhang, LONGEST_SIDE), shape)
    # Half of the starts are at an end, or few regions would reach those of a large image.
    places = np.clip(rng.uniform(-0.5, 1.5, shape), 0, 1)
    starts = places * (sizes + 2 * overhang - sides) - overhang
    # The last one covers the last pixel.
    sides[-1:] = np.maximum(sides[-1:], 1)
    starts[-1:] = sizes - sides[-1:]
    corners = _snapped(np.concatenate([starts, starts + sides], 1), draw.pick(PITCHES))
    return Tensor(draw.dtype, (corners / scale).astype(NUMPY_DTYPES[draw.dtype]))


@drawing
def any_detections(draw: Draw, shape: Shape, threshold: float, centred: bool = False) -> Tensor:
    """Clusters of boxes, with one more axis of 4. No two overlap within rounding of the threshold."""
    rng, (*_, count) = draw.filler.rng, checked_shape((*shape, 4))[:-1]
    images, clusters = math.prod(shape[:-1]), max(count // draw.pick((2, 4, 8)), 1)
    objects = rng.uniform(0, 8 * math.sqrt(clusters), (images, clusters, 2)) - draw.pick((0, 0, 8))
    centres = objects[:, rng.integers(0, clusters, count)] + rng.normal(0, 0.7, (images, count, 2))
    sides = rng.uniform(draw.pick((3, 3, 0)), 6, centres.shape)
    if centred:
        boxes = np.concatenate([centres, sides], -1)
    else:
        flips = np.where(rng.random(sides.shape) < draw.pick((0, 0, 0, 0.3)), -1, 1)
        boxes = np.concatenate([centres - flips * sides / 2, centres + flips * sides / 2], -1)
    # In pixels, or as shares of the image.
    boxes = (_snapped(boxes, draw.pick(PITCHES)) * draw.pick((1, 1, 8, 1 / 16))).astype(
        NUMPY_DTYPES[draw.dtype]
    )
    # Of two boxes whose overlap is in doubt, the later becomes a copy of whatever the earlier becomes.
    pairs, sources = overlaps(from_array(boxes), draw.dtype, threshold, centred), np.arange(images * count)
    doubtful = ~pairs.certain & (pairs.first < pairs.second)
    sources[(pairs.images * count + pairs.second)[doubtful]] = (pairs.images * count + pairs.first)[doubtful]
    for _ in range(count.bit_length()):
        sources = sources[sources]
    return Tensor(draw.dtype, boxes.reshape(-1, 4)[sources].reshape((*shape, 4)))


@drawing
def any_scores(draw: Draw, shape: Shape) -> Tensor:
    """Numbers that differ along the last axis, even in 16 bits. They are below 1, and sometimes negative."""
    count, limits = checked_shape(shape)[-1], FLOAT_FORMATS[draw.dtype]
    # Each is as many steps below the one before as the dtype needs, and as reach about 0.1.
    ratio = min(1 - 3 * limits.roundoff, 0.1 ** (1 / max(count, 1)))
    ladder = 0.97 * ratio ** np.arange(count) * draw.pick((1, 1, 1, -1))
    scores = draw.filler.rng.permuted(np.broadcast_to(ladder, shape), axis=-1)
    return Tensor(draw.dtype, np.ascontiguousarray(scores).astype(NUMPY_DTYPES[draw.dtype]))
