"""Sliding windows over NCHW images, as tables of the pixel that each tap of a kernel reads."""

import math
from collections.abc import Sequence

import numpy as np

from opconform.reference.limits import PIECE_ELEMENTS, check_elements
from opconform.spec.dtypes import Array

# For the rows and then the columns: by output index and tap, an index into the image.
Taps = Sequence[Array]
HeightWidth = Sequence[int]

# In a table, a tap that reads no pixel.
PADDING = -1
# In gathered windows, the axes of the row taps and the column taps.
TAP_AXES = (-2, -1)


def sliding(
    image: HeightWidth,
    kernel: HeightWidth,
    strides: HeightWidth,
    pads: Sequence[int],
    dilations: HeightWidth = (1, 1),
) -> Taps:
    tables = []
    for axis, size in enumerate(image):
        reach = (kernel[axis] - 1) * dilations[axis]
        starts = range(-pads[axis], size + pads[axis + 2] - reach, strides[axis])
        read = _by_output_and_tap(starts, kernel[axis], dilations[axis])
        tables.append(np.where((read >= 0) & (read < size), read, PADDING))
    return tables


def transposed(
    image: HeightWidth,
    kernel: HeightWidth,
    strides: HeightWidth,
    pads: Sequence[int],
    dilations: HeightWidth,
    output_padding: HeightWidth,
) -> Taps:
    """For each output of a transposed convolution, the pixel that each tap carries to it."""
    tables = []
    for axis, size in enumerate(image):
        reach = (kernel[axis] - 1) * dilations[axis]
        uncropped = (size - 1) * strides[axis] + reach + 1 + output_padding[axis]
        outputs = range(pads[axis], uncropped - pads[axis + 2])
        read, remainder = np.divmod(
            _by_output_and_tap(outputs, kernel[axis], -dilations[axis]), strides[axis]
        )
        tables.append(np.where((remainder == 0) & (read >= 0) & (read < size), read, PADDING))
    return tables


def _by_output_and_tap(starts: range, taps: int, step: int) -> Array:
    outputs = (starts.stop - starts.start + starts.step - 1) // starts.step
    check_elements("the windows along one axis", max(outputs, 1) * taps)
    return np.add.outer(np.arange(starts.start, starts.stop, starts.step), np.arange(taps) * step)


def elements_of(taps: Taps, images: Sequence[int]) -> int:
    """How many the windows have, for images of this shape. An empty batch still needs its tables."""
    return max(math.prod(images[:2]), 1) * taps[0].size * taps[1].size


def in_pieces(table: Array, axis: int, elements: int) -> list[Array]:
    """A table that reads so many elements, split into parts that each read few enough to hold."""
    count = min(math.ceil(elements / PIECE_ELEMENTS), table.shape[axis])
    return np.array_split(table, count, axis) if count > 1 else [table]


def paired(rows: Array, columns: Array) -> tuple[Array, Array]:
    """Two tables, broadcast over output row, output column, row tap and column tap."""
    check_elements("the windows", rows.size * columns.size)
    return rows[:, None, :, None], columns[None, :, None, :]


def on_padding(taps: Taps) -> Array:
    rows, columns = paired(*taps)
    return np.asarray((rows == PADDING) | (columns == PADDING))


def gather(images: Array, taps: Taps) -> Array:
    """The windows, by batch, channel and the four axes of `paired`. Padding reads as zero."""
    check_elements("the windows", elements_of(taps, images.shape))
    batch, channels, height, width = images.shape
    bordered = np.zeros((batch, channels, height + 1, width + 1), images.dtype)
    bordered[:, :, :height, :width] = images
    return bordered.reshape(batch, channels, (height + 1) * (width + 1)).take(_places(taps, height, width), 2)


def scatter_add(windows: Array, taps: Taps, image: HeightWidth) -> Array:
    """The transpose of `gather`, in float64."""
    (batch, channels), (height, width) = windows.shape[:2], image
    area = (height + 1) * (width + 1)
    places = np.add.outer(np.arange(batch * channels) * area, _places(taps, height, width))
    totals = np.bincount(places.ravel(), windows.ravel(), batch * channels * area).astype(np.float64)
    return totals.reshape(batch, channels, height + 1, width + 1)[:, :, :height, :width]


def _places(taps: Taps, height: int, width: int) -> Array:
    """Flat indices into an image with one more row and column, which stand for the padding."""
    rows, columns = paired(*taps)
    return np.asarray(rows % (height + 1) * (width + 1) + columns % (width + 1))
