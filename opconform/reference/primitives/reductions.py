"""Reductions over a list of axes, and running totals along one."""

from functools import partial

import numpy as np

from opconform.reference.registry import primitive
from opconform.reference.structure import ArrayFunction, selected, summed
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Array


def reducing(combine: np.ufunc, axes: tuple[int, ...], keepdims: bool) -> ArrayFunction:
    return partial(combine.reduce, axis=axes, keepdims=keepdims)


def scanning(combine: np.ufunc, axis: int, exclusive: bool, reverse: bool) -> ArrayFunction:
    def scan(array: Array) -> Array:
        lanes = array.swapaxes(axis, 0)[:: -1 if reverse else 1]
        if exclusive:
            lanes = np.concatenate([np.full_like(lanes[:1], combine.identity), lanes[:-1]])
        return combine.accumulate(lanes)[:: -1 if reverse else 1].swapaxes(axis, 0)

    return scan


def _extreme(pick: np.ufunc, x: Value, axes: tuple[int, ...], keepdims: bool) -> Value:
    return selected(reducing(pick, axes, keepdims), reducing(np.add, axes, keepdims), x)


@primitive
def reduce_sum(mode: Mode, x: Value, axes: tuple[int, ...], keepdims: bool) -> Value:
    return summed(mode, reducing(np.add, axes, keepdims), x)


@primitive
def reduce_max(mode: Mode, x: Value, axes: tuple[int, ...], keepdims: bool) -> Value:
    return _extreme(np.maximum, x, axes, keepdims)


@primitive
def reduce_min(mode: Mode, x: Value, axes: tuple[int, ...], keepdims: bool) -> Value:
    return _extreme(np.minimum, x, axes, keepdims)


@primitive
def reduce_all(mode: Mode, x: Value, axes: tuple[int, ...], keepdims: bool) -> Value:
    return _extreme(np.logical_and, x, axes, keepdims)


@primitive
def reduce_any(mode: Mode, x: Value, axes: tuple[int, ...], keepdims: bool) -> Value:
    return _extreme(np.logical_or, x, axes, keepdims)


@primitive
def cumulative_sum(mode: Mode, x: Value, axis: int, exclusive: bool, reverse: bool) -> Value:
    return summed(mode, scanning(np.add, axis, exclusive, reverse), x)
