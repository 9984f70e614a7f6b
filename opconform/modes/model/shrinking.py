"""A failing piece made as small as it can be: first its nodes, and then its sizes."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
import onnx

from opconform.modes.model.pieces import Piece
from opconform.spec.dtypes import Array

Item = TypeVar("Item")
SMALL_SIZES = (1, 2, 4, 8, 16, 64)
# A constant of int64 that is no longer than this may be a shape.
MOST_RANK = 8


def fewest(steps: Sequence[Item], fails: Callable[[Sequence[Item]], bool]) -> list[Item]:
    """The earliest group that fails, of which no step can be left out. All of `steps` together fail."""
    end = bisect_left(range(len(steps) - 1), True, key=lambda last: fails(steps[: last + 1])) + 1
    start = bisect_left(range(1, end), True, key=lambda first: not fails(steps[first:end]))
    # Bisection takes a longer run to fail too, which a cut through a fused group can make untrue.
    kept = list(steps[start:end] if fails(steps[start:end]) else steps)
    run = max(len(kept) // 2, 1)
    while len(kept) > 1:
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
        smaller = (_resized(piece, size, small) for small in SMALL_SIZES if small < size)
        piece = next(filter(fails, smaller), piece)
    return piece


def _resized(piece: Piece, size: int, small: int) -> Piece:
    def cut(x: Array) -> Array:
        return np.array(x[tuple(slice(small if each == size else None) for each in x.shape)])

    def cut_constant(x: Array) -> Array:
        is_shape = x.dtype == np.int64 and x.ndim == 1 and x.size <= MOST_RANK
        return np.where(x == size, small, x) if is_shape else cut(x)

    def cut_feed(x: Array) -> Array:
        may_index = x.dtype in (np.int32, np.int64) and x.size and small <= x.max() < size
        return np.asarray(cut(x) % small) if may_index else cut(x)

    feeds = {name: cut_feed(x) for name, x in piece.feeds.items()}
    return replace(
        piece, feeds=feeds, constants={name: cut_constant(x) for name, x in piece.constants.items()}
    )
