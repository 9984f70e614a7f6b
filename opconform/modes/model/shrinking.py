"""A failing piece made as small as it can be: first its nodes, and then its sizes."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

import numpy as np
import onnx

from opconform.modes.model.pieces import Piece
from opconform.spec.dtypes import Array

Item = TypeVar("Item")
SMALL_SIZES = (1, 2, 4, 8, 16, 64)
# A dim of this size is not worth a search.
TINY = 4
# A constant of int64 that is no longer than this may be a shape.
MOST_RANK = 8
# A dim has too many positions to leave out each in turn, so it is cut into no more runs than this.
MOST_RUNS = 8


def fewest(
    steps: Sequence[Item], fails: Callable[[Sequence[Item]], bool], most_runs: float = math.inf
) -> list[Item]:
    """The earliest group that fails, of which no step can be left out. All of `steps` together fail.

    Ever shorter runs of steps are left out, until the group has more than `most_runs` of them.
    """
    end = bisect_left(range(len(steps) - 1), True, key=lambda last: fails(steps[: last + 1])) + 1
    start = bisect_left(range(1, end), True, key=lambda first: not fails(steps[first:end]))
    # Bisection takes a longer run to fail too, which a cut through a fused group can make untrue.
    kept = list(steps[start:end] if fails(steps[start:end]) else steps)
    run = max(len(kept) // 2, 1)
    while 1 < len(kept) <= most_runs * run:
        before = len(kept)
        for last in range(len(kept), 0, -run):
            rest = [*kept[: max(last - run, 0)], *kept[last:]]
            if rest and fails(rest):
                kept = rest
        if run == 1 and len(kept) == before:
            break
        run = max(run // 2, 1)
    return kept


def smallest_sizes(piece: Piece, fails: Callable[[Piece], bool]) -> Piece:
    """Dims of one size are cut down together, since they mostly have to agree."""
    in_attributes = {
        number
        for step in piece.steps
        for attribute in step.proto.attribute
        if attribute.name in ("kernel_shape", "hidden_size", "N", "K")
        for number in np.ravel(onnx.helper.get_attribute_value(attribute)).tolist()
    }
    sizes = {size for x in (*piece.feeds.values(), *piece.constants.values()) for size in x.shape}
    for size in sorted(sizes - in_attributes, reverse=True):
        piece = _smallest_dims(piece, size, fails)
    return piece


def _smallest_dims(piece: Piece, size: int, fails: Callable[[Piece], bool]) -> Piece:
    """Round sizes come first, since they are few and mostly do.

    The search after them finds a threshold between two of them, and values that lie further along the dim.
    """
    smallest = piece

    @cache
    def fails_with(positions: tuple[int, ...]) -> bool:
        nonlocal smallest
        if len(positions) == size:
            return True
        if failing := fails(smaller := _resized(piece, size, positions)):
            smallest = smaller
        return failing

    length = next((n for n in SMALL_SIZES if n < size and fails_with(tuple(range(n)))), size)
    if length > TINY:
        fewest(range(length), lambda positions: fails_with(tuple(positions)), MOST_RUNS)
    return smallest


def _resized(piece: Piece, size: int, positions: Sequence[int]) -> Piece:
    """With only these positions of each dim of that size."""
    small = len(positions)

    def cut(x: Array) -> Array:
        for axis, length in enumerate(x.shape):
            if length == size:
                x = np.take(x, positions, axis)
        return x

    def cut_constant(x: Array) -> Array:
        is_shape = x.dtype == np.int64 and x.ndim == 1 and x.size <= MOST_RANK
        return np.where(x == size, small, x) if is_shape else cut(x)

    def cut_feed(x: Array) -> Array:
        may_index = x.dtype in (np.int32, np.int64) and x.size and small <= x.max() < size
        x = cut(x)
        if not may_index:
            return x
        # An index follows its position if that is kept, and else takes any.
        return np.where(np.isin(x, positions), np.searchsorted(positions, x), x % small).astype(x.dtype)

    feeds = {name: cut_feed(x) for name, x in piece.feeds.items()}
    return replace(
        piece, feeds=feeds, constants={name: cut_constant(x) for name, x in piece.constants.items()}
    )
