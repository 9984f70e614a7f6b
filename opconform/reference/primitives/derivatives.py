"""Helpers for writing gradients."""

import math

import numpy as np

from opconform.reference.bounds import hull
from opconform.reference.registry import elementwise, helper
from opconform.reference.structure import summed
from opconform.reference.value import KINK, UNJUDGED, Mode, Value, constant, merged_flags
from opconform.spec.dtypes import Array, Shape
from opconform.spec.functions import broadcasts_to


@helper
def sum_to(mode: Mode, x: Value, shape: Shape) -> Value:
    """Undo a broadcast from `shape`: sum over the added and the stretched axes."""
    if x.shape == shape:
        return x
    if not broadcasts_to(shape, x.shape):
        raise ValueError(f"the shape {list(x.shape)} cannot be summed to {list(shape)}")
    padded = (1,) * (len(x.shape) - len(shape)) + shape
    axes = tuple(axis for axis, size in enumerate(padded) if size != x.shape[axis])
    return summed(mode, lambda array: np.add.reduce(array, axes).reshape(shape), x)


@elementwise
@helper
def between(mode: Mode, first: Value | float, second: Value | float) -> Value:
    """Anything from one value to the other, as for a gradient at a kink."""
    tensors = [end for end in (first, second) if isinstance(end, Value)]
    if not tensors:
        raise TypeError("between() needs a tensor for at least one end")
    a, b = constant(first, tensors[0].dtype), constant(second, tensors[0].dtype)
    return hull(a.data / 2 + b.data / 2, a, b).with_flag(KINK, np.asarray(a.data != b.data))


@elementwise
@helper
def undefined_where(mode: Mode, condition: Value, x: Value) -> Value:
    """`x`, with no right answer where the condition may hold."""
    return Value(x.dtype, x.data, x.low, x.high, merged_flags((condition, x))).with_flag(
        UNJUDGED, condition.high
    )


@helper
def positions(mode: Mode, x: Value) -> Value:
    """The numbers from 1 in the shape of `x`. Moving them shows where each element goes; 0 is none."""
    return Value("int64", np.arange(1, x.data.size + 1, dtype=np.int64).reshape(x.shape))


@helper
def accumulate(mode: Mode, x: Value, at: Value, shape: Shape) -> Value:
    """Add each element of `x` into a tensor of zeros, at its one of the `positions`."""
    places = np.broadcast_to(at.data, x.shape).ravel()

    def add_up(array: Array) -> Array:
        totals = np.zeros(math.prod(shape) + 1, array.dtype)
        np.add.at(totals, places, array.ravel())
        return totals[1:].reshape(shape)

    return summed(mode, add_up, x)
