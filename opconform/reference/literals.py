"""Tensors that a formula writes out: `arange` and `constant`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.reference.limits import MAX_COMPUTED_ELEMENTS, check_elements
from opconform.reference.registry import helper
from opconform.reference.value import EXTREME_STEP, INFINITE_LITERAL, Value, add_flag
from opconform.spec.dtypes import ALL_DTYPES, FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, Array
from opconform.spec.errors import suggestion
from opconform.spec.linking import BUILT_IN_ARANGE


class Literal(Value):
    """A constant tensor with no dtype of its own. Like a number, it takes that of the tensor beside it."""

    __slots__ = ("numbers",)

    def __init__(self, numbers: Array, working: str) -> None:
        if not _holds(working, numbers):
            working = "int64" if _holds("int64", numbers) else "float64"
        alone = typed(numbers, working)
        super().__init__(working, alone.data, alone.low, alone.high, alone.flags)
        self.numbers = numbers


def _holds(dtype: str, numbers: Array) -> bool:
    if dtype in FLOAT_FORMATS:
        return True
    low, high = INTEGER_RANGES.get(dtype, (0, 1))
    return bool(np.all((numbers >= low) & (numbers <= high) & (numbers % 1 == 0)))


def typed(numbers: Array, dtype: str) -> Value:
    """A kernel may hold each number rounded to the dtype, or to a wider one."""
    if dtype not in ALL_DTYPES:
        raise TypeError(f"unknown dtype {dtype!r}{suggestion(str(dtype), ALL_DTYPES)}")
    if not _holds(dtype, numbers):
        raise TypeError(f"the constant has numbers that are not values of {dtype}")
    if dtype not in FLOAT_FORMATS:
        return Value(dtype, numbers.astype(NUMPY_DTYPES[dtype]))
    data = numbers.astype(np.float64)
    rounded = data.astype(NUMPY_DTYPES[dtype]).astype(np.float64)
    overflows = np.isinf(rounded) & np.isfinite(data)
    flags = add_flag(
        add_flag(None, INFINITE_LITERAL, np.isinf(data)), EXTREME_STEP, np.isnan(data) | overflows
    )
    if np.array_equal(rounded, data, equal_nan=True):
        return Value(dtype, data, flags=flags)
    error = np.where(np.isfinite(rounded), np.abs(rounded - data), 0.0)
    return Value(dtype, data, np.minimum(data - error, rounded), np.maximum(data + error, rounded), flags)


@helper
def arange(
    working: str, start: int, stop: int | None = None, step: int = 1, dtype: str | None = None
) -> Value:
    """The whole numbers of `range`, as a vector."""
    steps = range(start) if stop is None else range(start, stop, step)
    check_elements("arange()", len(steps), MAX_COMPUTED_ELEMENTS)
    numbers = np.arange(steps.start, steps.stop, steps.step, dtype=np.int64)
    return Literal(numbers, working) if dtype is None else typed(numbers, dtype)


@helper
def constant(working: str, values: Any, dtype: str | None = None) -> Value:
    """A number, or lists of numbers at any depth, as a tensor."""
    try:
        numbers = np.array(values)
    except ValueError:
        raise TypeError("constant() needs lists of equal length at each depth") from None
    if numbers.dtype.kind not in "biuf":
        raise TypeError("constant() takes only numbers, of at most 64 bits")
    return Literal(numbers, working) if dtype is None else typed(numbers, dtype)


# Unlike other helpers they get the formula's working dtype first, and a backend need not run them.
LITERALS: dict[str, Callable[..., Value]] = {BUILT_IN_ARANGE: arange, "constant": constant}
