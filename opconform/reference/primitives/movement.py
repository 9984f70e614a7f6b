"""Ops that change a tensor's shape or the order of its elements."""

import math
from typing import Any

import numpy as np

from opconform.reference.registry import primitive
from opconform.reference.structure import moved
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Array, Shape


@primitive
def reshape(mode: Mode, x: Value, shape: Shape) -> Value:
    return moved(lambda array: array.reshape(shape), x)


@primitive
def permute_dims(mode: Mode, x: Value, axes: tuple[int, ...]) -> Value:
    return moved(lambda array: array.transpose(axes), x)


@primitive
def broadcast_to(mode: Mode, x: Value, shape: Shape) -> Value:
    return moved(lambda array: np.broadcast_to(array, shape), x)


@primitive
def raster(mode: Mode, x: Value, shape: Shape, regions: tuple[dict[str, Any], ...]) -> Value:
    def copy_regions(array: Array) -> Array:
        source, result = array.ravel(), np.zeros(math.prod(shape), array.dtype)
        for region in regions:
            steps = np.indices(region["size"]).reshape(3, -1)
            read = region["src_offset"] + np.dot(region["src_strides"], steps)
            result[region["dst_offset"] + np.dot(region["dst_strides"], steps)] = source[read]
        return result.reshape(shape)

    return moved(copy_regions, x)
