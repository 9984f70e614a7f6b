"""The ways in which a user's kernel can have its inputs laid out in memory.

A user asks for layouts. Each stands for one or more arrangements, and each arrangement is a route, so that
findings, known faults and case files name it. Where an element lies depends only on the case.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from opconform.spec.dtypes import Array, Shape

ROW_MAJOR = "c"
BROADCAST = "view-broadcast"
LAYOUTS = {
    "c": (ROW_MAJOR,),
    "f": ("f",),
    "view": ("view-sliced", "view-cropped", "view-permuted", BROADCAST, "view-mixed"),
}
# What the gaps hold: 1.5e16 in float32, so that reading one spoils a result.
GAP_BYTE = 0x5A


@dataclass(frozen=True)
class Strided:
    """A tensor within a flat buffer. Its first element is the buffer's."""

    buffer: Array
    shape: Shape
    # In elements.
    strides: tuple[int, ...]

    @property
    def view(self) -> Array:
        steps = [stride * self.buffer.itemsize for stride in self.strides]
        return np.ndarray(self.shape, self.buffer.dtype, self.buffer, 0, steps)


def arrangements(layouts: Iterable[str]) -> list[str]:
    """Row-major first, if it is among them."""
    asked = set(layouts)
    return [each for layout, several in LAYOUTS.items() if layout in asked for each in several]


def route_name(name: str, arrangement: str) -> str:
    return name if arrangement == ROW_MAJOR else f"{name}/{arrangement}"


def row_major_strides(shape: Shape) -> tuple[int, ...]:
    return _strides(shape, range(len(shape)))


def laid_out(array: Array, arrangement: str, position: int, count: int) -> Strided:
    """`array` is at `position` among the `count` tensors of a call."""
    strides = _arranged_strides(array, arrangement, position, count)
    span = 1 + sum((size - 1) * stride for size, stride in zip(array.shape, strides, strict=True))
    # Never shorter than the tensor, so that a kernel which ignores the strides is wrong and does not crash.
    buffer = gaps(max(span, array.size) if array.size else 0, array.dtype)
    strided = Strided(buffer, array.shape, strides)
    strided.view[...] = array
    return strided


def gaps(length: int, dtype: np.dtype[np.generic]) -> Array:
    return np.full(length * dtype.itemsize, 1 if dtype.kind == "b" else GAP_BYTE, np.uint8).view(dtype)


def _arranged_strides(array: Array, arrangement: str, position: int, count: int) -> tuple[int, ...]:
    shape, axes = array.shape, list(range(array.ndim))
    if not array.size:
        return row_major_strides(shape)
    # Gaps differ between inputs, since a kernel may use one's strides for another.
    gap = 1 + position % 3
    match arrangement:
        case "f":
            return _strides(shape, axes[::-1])
        case "view-sliced":
            return _strides(shape, axes, step=2 + position % 2, gap=1)
        case "view-cropped":
            return _strides(shape, axes, gap=gap)
        case "view-permuted":
            # Channels last for an image, and a transpose for a matrix or a batch of them.
            return _strides(shape, [*axes[:1], *axes[2:], 1] if len(axes) > 2 else axes[::-1])
        case "view-broadcast":
            distinct = tuple(1 if _repeats(array, axis) else size for axis, size in enumerate(shape))
            dense = row_major_strides(distinct)
            return tuple(0 if size == 1 else stride for size, stride in zip(distinct, dense, strict=True))
        case "view-mixed" if position or count == 1:
            return _strides(shape, axes[::-1], step=2, gap=gap)
    return row_major_strides(shape)


def _strides(shape: Shape, order: Iterable[int], step: int = 1, gap: int = 0) -> tuple[int, ...]:
    """`order` lists the axes from the outermost in memory. `gap` more elements follow each run."""
    strides, stride = [0] * len(shape), step
    for axis in reversed(list(order)):
        strides[axis] = stride
        stride = stride * max(shape[axis], 1) + gap
    return tuple(strides)


def _repeats(array: Array, axis: int) -> bool:
    """By their bits, to which two NaNs are alike and the two zeros are not."""
    bits = array.view(f"u{array.itemsize}").reshape(math.prod(array.shape[:axis]), array.shape[axis], -1)
    return bool((bits == bits[:, :1]).all())
