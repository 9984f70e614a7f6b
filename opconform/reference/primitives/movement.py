"""Ops that change a tensor's shape or the order of its elements."""

import math
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from opconform.reference.limits import check_elements
from opconform.reference.registry import primitive
from opconform.reference.structure import moved, rearranged
from opconform.reference.value import SPECIAL, Mode, Value, constant
from opconform.spec.dtypes import Array, Shape


@primitive
def reshape(mode: Mode, x: Value, shape: Shape) -> Value:
    return rearranged(lambda array: array.reshape(shape), x)


@primitive
def permute_dims(mode: Mode, x: Value, axes: tuple[int, ...]) -> Value:
    return rearranged(lambda array: array.transpose(axes), x)


@primitive
def broadcast_to(mode: Mode, x: Value, shape: Shape) -> Value:
    return moved(lambda array: np.broadcast_to(array, shape), x)


@primitive
def raster(mode: Mode, x: Value, shape: Shape, regions: tuple[dict[str, Any], ...]) -> Value:
    def copy_regions(array: Array) -> Array:
        source, result = array.ravel(), np.zeros(math.prod(shape), array.dtype)
        for region in regions:
            check_elements("a region", math.prod(size or 1 for size in region["size"]))
            steps = np.indices(region["size"]).reshape(3, -1)
            read = region["src_offset"] + np.dot(region["src_strides"], steps)
            result[region["dst_offset"] + np.dot(region["dst_strides"], steps)] = source[read]
        return result.reshape(shape)

    return moved(copy_regions, x)


@primitive
def concat(mode: Mode, xs: tuple[Value, ...], axis: int) -> Value:
    return moved(lambda *arrays: np.concatenate(arrays, axis), *xs)


@primitive
def split(mode: Mode, x: Value, sizes: tuple[int, ...], axis: int) -> tuple[Value, ...]:
    ranges = [np.arange(end - size, end) for size, end in zip(sizes, accumulate(sizes), strict=True)]
    return tuple(moved(partial(np.take, indices=indices, axis=axis), x) for indices in ranges)


@primitive
def flip(mode: Mode, x: Value, axis: tuple[int, ...]) -> Value:
    return moved(lambda array: np.flip(array, axis), x)


@primitive
def roll(mode: Mode, x: Value, shift: tuple[int, ...], axis: tuple[int, ...]) -> Value:
    return moved(lambda array: np.roll(array, shift, axis), x)


@primitive
def tile(mode: Mode, x: Value, repetitions: tuple[int, ...]) -> Value:
    return moved(lambda array: np.tile(array, repetitions), x)


@primitive
def repeat(mode: Mode, x: Value, repeats: tuple[int, ...], axis: int | None = None) -> Value:
    return moved(lambda array: np.repeat(array, np.array(repeats, np.int64), axis), x)


@primitive
def pad(_: Mode, x: Value, pads: tuple[int, ...], mode: Any, constant_value: float) -> Value:
    widths = list(zip(pads[: len(x.shape)], pads[len(x.shape) :], strict=True))
    if not widths:
        return x
    kept = tuple(
        slice(max(-before, 0), size + min(after, 0))
        for size, (before, after) in zip(x.shape, widths, strict=True)
    )
    # Source 0 is the constant, which is what np.pad fills with.
    sources = np.pad(np.arange(1, x.data.size + 1).reshape(x.shape)[kept], np.maximum(widths, 0), mode)
    return moved(lambda fill, array: np.append(fill, array)[sources], constant(constant_value, x.dtype), x)


@primitive
def strided_slice(
    mode: Mode, x: Value, starts: tuple[int, ...], ends: tuple[int, ...], steps: tuple[int, ...]
) -> Value:
    return moved(lambda array: array[tuple(map(slice, starts, ends, steps))], x)


def _triangle(keep: Callable[[Array, int], Array], x: Value, k: int) -> Value:
    kept = moved(lambda array: keep(array, k), x)
    # A kernel that multiplies by a mask leaks NaN into the zeros, and is wrong on special values only.
    flags = None if x.flags is None else np.asarray(keep(x.flags, k) | (x.flags & SPECIAL))
    return Value(x.dtype, kept.data, kept.low, kept.high, flags)


@primitive
def tril(mode: Mode, x: Value, k: int) -> Value:
    return _triangle(np.tril, x, k)


@primitive
def triu(mode: Mode, x: Value, k: int) -> Value:
    return _triangle(np.triu, x, k)
