"""Sliding windows over batches of images, as tables of the pixel that each tap of a kernel reads.

The axes of a batch are the images, their channels, and then any number of spatial ones.
"""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np

from opconform.reference.limits import PIECE_ELEMENTS, check_elements
from opconform.spec.dtypes import Array
from opconform.spec.windows import covered_sizes, window_counts, window_spans

# For each spatial axis: by output index and tap, an index into the image.
Taps = Sequence[Array]
# One number for each spatial axis.
Spatial = Sequence[int]
HeightWidth = Spatial

# The axes of a table.
BY_OUTPUT, BY_TAP = 0, 1
# In a table, a tap that reads no pixel.
PADDING = -1
# In the gathered windows of 2-D images, the axes of the row taps and the column taps.
TAP_AXES = (-2, -1)


def sliding(
    image: Spatial,
    kernel: Spatial,
    strides: Spatial,
    pads: Sequence[int],
    dilations: Spatial | None = None,
    ceil_mode: bool = False,
    read_pads: bool = False,
) -> Taps:
    """With `read_pads`, the tables index the padded image, and only a tap beyond that reads no pixel."""
    dilations = dilations or (1,) * len(image)
    tables = []
    for axis, count in enumerate(window_counts(image, kernel, strides, pads, dilations, ceil_mode)):
        first, size = -pads[axis], image[axis]
        if read_pads:
            first, size = 0, pads[axis] + size + pads[len(image) + axis]
        read = _by_output_and_tap(first, count, strides[axis], kernel[axis], dilations[axis])
        tables.append(np.where((read >= 0) & (read < size), read, PADDING))
    return tables


def transposed(
    image: Spatial,
    kernel: Spatial,
    strides: Spatial,
    pads: Sequence[int],
    dilations: Spatial,
    output_padding: Spatial,
) -> Taps:
    """For each output of a transposed convolution, the pixel that each tap carries to it."""
    tables, covered = [], covered_sizes(image, window_spans(kernel, dilations), strides, pads)
    for axis, size in enumerate(image):
        count = covered[axis] + output_padding[axis]
        spread = _by_output_and_tap(pads[axis], count, 1, kernel[axis], -dilations[axis])
        read, remainder = np.divmod(spread, strides[axis])
        tables.append(np.where((remainder == 0) & (read >= 0) & (read < size), read, PADDING))
    return tables


def adaptive(image: Spatial, sizes: Spatial) -> Taps:
    """Output i of m reads the pixels from floor(i n / m) up to ceil((i + 1) n / m), of n."""
    tables = []
    for size, count in zip(image, sizes, strict=True):
        check_elements("the windows along one axis", size + 2 * count)
        index = np.arange(count)[:, None]
        starts, ends = index * size // count, -(-(index + 1) * size // count)
        read = starts + np.arange((ends - starts).max())
        tables.append(np.where(read < ends, read, PADDING))
    return tables


def _by_output_and_tap(first: int, outputs: int, stride: int, taps: int, step: int) -> Array:
    check_elements("the windows along one axis", max(outputs, 1) * taps)
    return np.add.outer(first + np.arange(outputs) * stride, np.arange(taps) * step)


def elements_of(taps: Taps, images: Sequence[int]) -> int:
    """How many the windows have, for images of this shape. An empty batch still needs its tables."""
    return max(math.prod(images[:2]), 1) * math.prod(table.size for table in taps)


def in_pieces(table: Array, axis: int, elements: int, most: int = PIECE_ELEMENTS) -> list[Array]:
    """A table that reads so many elements, split into parts that each read few enough to hold."""
    count = min(math.ceil(elements / min(most, PIECE_ELEMENTS)), table.shape[axis])
    return np.array_split(table, count, axis) if count > 1 else [table]


def paired(*tables: Array) -> tuple[Array, ...]:
    """The tables, broadcast over the outputs along each axis and then the taps along each axis."""
    check_elements("the windows", math.prod(table.size for table in tables))
    count, spread = len(tables), []
    for axis, table in enumerate(tables):
        shape = [1] * (2 * count)
        shape[axis], shape[count + axis] = table.shape
        spread.append(table.reshape(shape))
    return tuple(spread)


def on_padding(taps: Taps) -> Array:
    return np.asarray(reduce(np.logical_or, [table == PADDING for table in paired(*taps)]))


def gather(images: Array, taps: Taps) -> Array:
    """The windows, by batch, channel and the axes of `paired`. Padding reads as zero."""
    check_elements("the windows", elements_of(taps, images.shape))
    planes, image = images.shape[:2], images.shape[2:]
    bordered = np.zeros((*planes, *_bordered(image)), images.dtype)
    bordered[_inside(image)] = images
    return bordered.reshape(*planes, math.prod(bordered.shape[2:])).take(_places(taps, image), 2)


def scatter_add(windows: Array, taps: Taps, image: Spatial) -> Array:
    """The transpose of `gather`, in float64."""
    planes, bordered = windows.shape[:2], _bordered(image)
    count, area = math.prod(planes), math.prod(bordered)
    places = np.add.outer(np.arange(count) * area, _places(taps, image))
    totals = np.bincount(places.ravel(), windows.ravel(), count * area).astype(np.float64)
    return totals.reshape(*planes, *bordered)[_inside(image)]


def _bordered(image: Spatial) -> list[int]:
    """One more pixel along each axis stands for the padding."""
    return [size + 1 for size in image]


def _inside(image: Spatial) -> tuple[slice, ...]:
    return slice(None), slice(None), *map(slice, image)


def _places(taps: Taps, image: Spatial) -> Array:
    """Flat indices into the bordered image."""
    places = np.array(0)
    for table, size in zip(paired(*taps), _bordered(image), strict=True):
        places = places * size + table % size
    return places
