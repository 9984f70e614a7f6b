"""Comparisons, logic and selection. A boolean whose `low` and `high` differ may go either way."""

from collections.abc import Callable
from functools import partial

import numpy as np

from opconform.reference.bounds import exactly, hull
from opconform.reference.registry import elementwise, primitive
from opconform.reference.structure import moved
from opconform.reference.value import UNJUDGED, Mode, Value, merged_flags
from opconform.spec.dtypes import Array


def _tested(mode: Mode, result: Value, a: Value, b: Value) -> Value:
    # A piecewise gradient has no piece for NaN.
    if mode.gradient and result.flags is not None and a.floating:
        return result.with_flag(UNJUDGED, np.isnan(a.data) | np.isnan(b.data))
    return result


def _ordered(mode: Mode, compare: Callable[..., Array], a: Value, b: Value) -> Value:
    return _tested(mode, exactly(compare, a, b, dtype="bool"), a, b)


@elementwise
@primitive
def less(mode: Mode, a: Value, b: Value) -> Value:
    return _ordered(mode, np.less, a, b)


@elementwise
@primitive
def less_equal(mode: Mode, a: Value, b: Value) -> Value:
    return _ordered(mode, np.less_equal, a, b)


@elementwise
@primitive
def greater(mode: Mode, a: Value, b: Value) -> Value:
    return _ordered(mode, np.greater, a, b)


@elementwise
@primitive
def greater_equal(mode: Mode, a: Value, b: Value) -> Value:
    return _ordered(mode, np.greater_equal, a, b)


@elementwise
@primitive
def equal(mode: Mode, a: Value, b: Value) -> Value:
    certainly = possibly = None
    if not (a.exact and b.exact):
        certainly, possibly = (a.low == b.high) & (a.high == b.low), (a.low <= b.high) & (b.low <= a.high)
    return _tested(mode, Value("bool", a.data == b.data, certainly, possibly, merged_flags((a, b))), a, b)


@elementwise
@primitive
def not_equal(mode: Mode, a: Value, b: Value) -> Value:
    return logical_not(mode, equal(mode, a, b))


@elementwise
@primitive
def logical_not(mode: Mode, x: Value) -> Value:
    return exactly(np.logical_not, x)


@elementwise
@primitive
def logical_and(mode: Mode, a: Value, b: Value) -> Value:
    return exactly(np.logical_and, a, b)


@elementwise
@primitive
def logical_or(mode: Mode, a: Value, b: Value) -> Value:
    return exactly(np.logical_or, a, b)


@elementwise
@primitive
def logical_xor(mode: Mode, a: Value, b: Value) -> Value:
    return exactly(np.logical_xor, a, b)


@elementwise
@primitive
def where(mode: Mode, condition: Value, a: Value, b: Value) -> Value:
    def choose(mask: Array) -> Value:
        return moved(partial(np.where, mask), a, b)

    chosen = choose(condition.data)
    if not condition.exact and np.count_nonzero(condition.low != condition.high):
        chosen = hull(chosen.data, choose(condition.low), choose(condition.high))
    if condition.flags is None:
        return chosen
    return Value(a.dtype, chosen.data, chosen.low, chosen.high, merged_flags((condition, chosen)))
