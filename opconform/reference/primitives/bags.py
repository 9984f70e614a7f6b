"""Bags, which are runs of consecutive rows: their ids, their maxima, and who gets a maximum's gradient."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter

import numpy as np

from opconform.reference.primitives.extremes import winners_share
from opconform.reference.registry import helper
from opconform.reference.structure import moved, selected
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Array


@helper
def bag_ids(mode: Mode, counts: tuple[int, ...]) -> Value:
    """For each row, the number of its bag."""
    return Value("int64", np.arange(len(counts), dtype=np.int64).repeat(counts))


def _by_bag(combine: np.ufunc, bags: Array, count: int) -> Callable[[Array], Array]:
    filled, starts = np.unique(bags, return_index=True)

    def reduce(rows: Array) -> Array:
        result = np.zeros((count, *rows.shape[1:]), rows.dtype)
        result[filled] = combine.reduceat(rows, starts)
        return result

    return reduce


@helper
def bag_max(mode: Mode, rows: Value, bags: Value, count: int) -> Value:
    """An empty bag gives zeros."""
    return selected(_by_bag(np.maximum, bags.data, count), _by_bag(np.add, bags.data, count), rows)


@helper
def bag_winners(mode: Mode, wins: Value, like: Value, bags: Value, variant: str) -> Value:
    """`winners_share` among the rows of each bag."""
    _, starts, counts = np.unique(bags.data, return_index=True, return_counts=True)
    parts = (
        moved(itemgetter(slice(start, start + n)), wins) for start, n in zip(starts, counts, strict=True)
    )
    shares = list(map(partial(winners_share, mode, like=like, axes=(0,), variant=variant), parts))
    return moved(lambda *arrays: np.concatenate(arrays), *shares) if shares else like
