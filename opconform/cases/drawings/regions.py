"""Regions for `raster`."""

import math
from typing import Any

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.shapes import LENGTHS
from opconform.spec.dtypes import Shape
from opconform.spec.tensor import Tensor


@drawing
def any_regions(draw: Draw, x: Tensor, shape: Shape) -> tuple[dict[str, Any], ...]:
    """Strided copies from `x` into separate stretches of an output of this shape."""
    available, room = x.data.size, math.prod(shape)
    count = min(draw.pick((1, 1, 1, 1, 2, 2, 3, 0)) or draw.plain, available, room)
    source = draw.pick(("contiguous", "transposed", "transposed", "gaps", "broadcast", "broadcast"))
    target = draw.pick(("contiguous", "contiguous", "transposed", "gaps"))
    stretch = room // max(count, 1)
    return tuple(_region(draw, available, i * stretch, stretch, source, target) for i in range(count))


def _region(draw: Draw, available: int, start: int, room: int, source: str, target: str) -> dict[str, Any]:
    random = draw.random
    size = [random.randint(1, 4), random.choice((1, 2, 4, 5, 9)), random.choice((1, 2, *LENGTHS))]
    if random.random() < 0.3:
        size[2] = max(room // (size[0] * size[1]), 1)
    while True:
        src_strides, dst_strides = _strides(draw, size, source), _strides(draw, size, target)
        spare_source, spare_target = available - _span(size, src_strides), room - _span(size, dst_strides)
        if spare_source >= 0 and spare_target >= 0:
            break
        axis = random.choice([axis for axis in range(3) if size[axis] > 1])
        size[axis] = size[axis] * 2 // 3
    return {
        "size": tuple(size),
        "src_offset": random.choice((0, spare_source, random.randint(0, spare_source))),
        "src_strides": src_strides,
        "dst_offset": start + random.choice((0, spare_target, random.randint(0, spare_target))),
        "dst_strides": dst_strides,
    }


def _strides(draw: Draw, size: list[int], layout: str) -> tuple[int, ...]:
    order = draw.random.sample(range(3), 3) if layout == "transposed" else [2, 1, 0]
    repeated = draw.random.sample(range(3), draw.random.randint(1, 2)) if layout == "broadcast" else []
    strides, step = [0, 0, 0], draw.random.randint(1, 2) if layout == "gaps" else 1
    for axis in order:
        if axis not in repeated:
            strides[axis] = step
            step = step * size[axis] + (layout == "gaps")
    return tuple(strides)


def _span(size: list[int], strides: tuple[int, ...]) -> int:
    return 1 + sum((count - 1) * stride for count, stride in zip(size, strides, strict=True))
