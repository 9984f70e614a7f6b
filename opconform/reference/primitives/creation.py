"""Ops that make a tensor from a few numbers, or from the type of another."""

import numpy as np

from opconform.reference.bounds import epsilon, settled, underflow, wide_epsilon
from opconform.reference.precision import computed_in
from opconform.reference.registry import primitive
from opconform.reference.structure import depending_on
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import NUMPY_DTYPES


@primitive
def shape_of(mode: Mode, x: Value, start: int = 0, end: int | None = None) -> Value:
    return Value("int64", np.array(x.shape[start:end], np.int64))


@primitive
def eye(mode: Mode, x: Value, k: int) -> Value:
    rows, columns = np.indices(x.shape, sparse=True)
    return Value(x.dtype, (columns - rows == k).astype(x.data.dtype))


@primitive
def arange(mode: Mode, start: Value, stop: Value, step: Value) -> Value:
    first, stride = start.data.item(), step.data.item()
    counts = np.arange(max(-int((first - stop.data.item()) // stride), 0), dtype=np.int64)
    if not start.floating:
        # A product may wrap, and the sum then wraps back, since it lies between the ends.
        numbers = (first + counts * stride).astype(NUMPY_DTYPES[start.dtype])
        return depending_on(Value(start.dtype, numbers), start, stop, step)
    data, travelled = first + counts * stride, np.abs(counts * stride)
    held = computed_in(mode, start.dtype)
    error = (epsilon(held) * (travelled + np.abs(data)) + underflow(mode, held)) * (counts > 0)
    if mode.approximate:
        error = error + counts * wide_epsilon(start.dtype) * (abs(first) + travelled)
    low, high = start.low + counts * step.low - error, start.high + counts * step.high + error
    return depending_on(settled(start.dtype, data, low, high, None), start, stop, step)
