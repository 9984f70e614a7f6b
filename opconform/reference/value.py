"""A reference result: the exact value, and the interval in which a correct kernel lands."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from opconform.reference.noise import Noise
from opconform.reference.resuming import ScanStates
from opconform.reference.samples import Sample
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, Array, dtype_name
from opconform.spec.tensor import Tensor

# Facts about an element, which pass to every element computed from it.
NAN_INPUT = np.uint8(1)
INFINITE_INPUT = np.uint8(2)
EXTREME_STEP = np.uint8(4)
UNJUDGED = np.uint8(8)
# The interval spans several right answers, so its width is no sign of an unstable formula.
KINK = np.uint8(16)
# An infinity that the formula itself holds, as a mask does. It is no sign of special data.
INFINITE_LITERAL = np.uint8(32)
# A float that was converted from an integer, so that rounding it again is a requantisation.
DEQUANTISED = np.uint8(64)
# In a stack of cases, an element whose interval may be another in its own case.
UNSTACKABLE = np.uint8(128)
SPECIAL = NAN_INPUT | INFINITE_INPUT | EXTREME_STEP
ALL_FLAGS = (NAN_INPUT, INFINITE_INPUT, EXTREME_STEP, UNJUDGED, KINK, INFINITE_LITERAL, DEQUANTISED)

Flags = Array | None


class Value(Tensor):
    """Floats are held as float64, and other dtypes as themselves. The three arrays have one shape."""

    __slots__ = ("factors", "flags", "high", "low", "numbers_in_scan", "sample")

    def __init__(self, dtype: str, data: Any, low: Any = None, high: Any = None, flags: Flags = None) -> None:
        self.dtype = dtype
        self.data = np.asarray(data)
        self.shape = self.data.shape
        self.low: Array = self.data if low is None else np.asarray(low)
        self.high: Array = self.data if high is None else np.asarray(high)
        self.flags = (
            flags if flags is None or flags.shape == self.shape else np.broadcast_to(flags, self.shape)
        )
        # For a product: what was multiplied, and whether each was divided by instead.
        self.factors: tuple[tuple[Array, bool], ...] = ()
        # The drawn input whose elements these are, if no sum over them meets one twice.
        self.sample: Sample | None = None
        # For each element that is a copy of a scan's state, its number there, and else 0. See `resuming`.
        self.numbers_in_scan: Array | None = None

    @property
    def exact(self) -> bool:
        return self.low is self.high

    @property
    def floating(self) -> bool:
        return self.dtype in FLOAT_FORMATS

    @property
    def magnitude(self) -> Array:
        """The largest absolute value in the interval."""
        return np.abs(self.data) if self.low is self.high else np.maximum(np.abs(self.low), np.abs(self.high))

    def flagged(self, flags: np.uint8) -> Array:
        return np.zeros(self.shape, bool) if self.flags is None else (self.flags & flags) != 0

    def has_flag(self, flags: np.uint8) -> bool:
        """Whether any element has one of these."""
        return self.flags is not None and bool(np.count_nonzero(self.flags & flags))

    def sampled_as(self, source: "Value") -> "Value":
        """For a new Value that only rearranges `source`."""
        self.sample = source.sample
        return self

    def with_flag(self, flag: np.uint8, where: Array) -> "Value":
        flags = add_flag(self.flags, flag, where)
        if flags is self.flags and not self.factors:
            return self
        return Value(self.dtype, self.data, self.low, self.high, flags)


class Mode(NamedTuple):
    """How a formula is being evaluated."""

    # The variant of every convention in play.
    conventions: dict[str, str]
    approximate: bool = False
    gradient: bool = False
    # Whether the primitive is the op under test, and so must work on its inputs as they are.
    outermost: bool = False
    # One of ACCUMULATORS.
    accumulator: str = "float32"
    # Whether the generator drew the inputs, so that their elements are independent.
    drawn: bool = False
    # Whether arithmetic that is exact on its data adds no error, as in a formula that rounds.
    exact_steps: bool = False
    # Whether a sum is that of a mean, which a kernel may keep as a running mean.
    averaging: bool = False
    # Whether the steps of a formula were run one by one, so that each was stored in its dtype.
    by_steps: bool = False
    # Whether the tensors hold several cases, end to end.
    stacked: bool = False
    # A narrower dtype whose precision the steps may have, though not its range. See `accumulated`.
    rounded_to: str | None = None
    # Collects the kinds of floating sum that are met: "sum" and "dot".
    sums_met: set[str] | None = None
    # Collects the states of scans, and has those that a kernel has shown.
    scan_states: ScanStates | None = None
    # With this, each step gives one disturbed number for each element, and no interval.
    noise: Noise | None = None


def least(array: Array) -> float:
    """As `array.min()`, NaN included, which takes several times as long on a small array."""
    return array.item(array.argmin()) if array.ndim else float(array)


def greatest(array: Array) -> float:
    return array.item(array.argmax()) if array.ndim else float(array)


def replaced(array: Array, where: Array, number: float) -> Array:
    """Mostly there is nothing to replace, and counting is much cheaper than `np.where`."""
    return np.where(where, number, array) if np.count_nonzero(where) else array


def add_flag(flags: Flags, flag: np.uint8, where: Array) -> Flags:
    if not np.count_nonzero(where):
        return flags
    added = np.asarray(where * flag)
    return added if flags is None else np.asarray(flags | added)


def merged_flags(operands: Iterable[Value]) -> Flags:
    """For an elementwise step."""
    merged = None
    for operand in operands:
        if operand.flags is not None:
            merged = operand.flags if merged is None else np.asarray(merged | operand.flags)
    return merged


def from_array(array: Array) -> Value:
    dtype = dtype_name(array)
    if dtype not in FLOAT_FORMATS:
        return Value(dtype, array)
    data = array.astype(np.float64)
    if data.size == 0:
        return Value(dtype, data)
    size, flags = np.abs(data), None
    if not greatest(size) < np.inf:
        flags = add_flag(add_flag(None, NAN_INPUT, np.isnan(data)), INFINITE_INPUT, np.isinf(data))
    smallest = FLOAT_FORMATS[dtype].flushed_below
    if not least(size) >= smallest and np.count_nonzero(subnormal := (size < smallest) & (size > 0.0)):
        del size
        low, high = (
            np.where(subnormal & (data > 0.0), 0.0, data),
            np.where(subnormal & (data < 0.0), -0.0, data),
        )
        return Value(dtype, data, low, high, flags)
    return Value(dtype, data, flags=flags)


def constant(number: "float | Value", dtype: str) -> Value:
    """A literal or attribute, which a kernel may hold rounded to the dtype. A Value passes through."""
    if isinstance(number, Value):
        return number
    if isinstance(number, tuple):
        raise TypeError("expected a tensor, not a list: constant(...) makes a tensor of a list")
    if not isinstance(number, int | float):
        raise TypeError(f"expected a tensor or a number, not {number!r}")
    return _constant(number, number == 0 and math.copysign(1, number) < 0, dtype)


@lru_cache(maxsize=1024, typed=True)
def _constant(number: float, negative_zero: bool, dtype: str) -> Value:
    """`negative_zero` only keeps the two zeros apart in the cache."""
    if dtype not in FLOAT_FORMATS:
        low, high = INTEGER_RANGES.get(dtype, (0, 1))
        if not (low <= number <= high and number == int(number)):
            raise TypeError(f"{number} is not a value of {dtype}")
        return Value(dtype, np.array(number, NUMPY_DTYPES[dtype]))
    data = np.array(number, np.float64)
    if not math.isfinite(number):
        return Value(
            dtype, data, flags=np.array(EXTREME_STEP if math.isnan(number) else INFINITE_LITERAL, np.uint8)
        )
    rounded = float(data.astype(NUMPY_DTYPES[dtype]))
    if rounded == number:
        return Value(dtype, data)
    if math.isinf(rounded):
        return Value(dtype, data, min(number, rounded), max(number, rounded), np.array(EXTREME_STEP))
    # On both sides, since a kernel may round it to a wider dtype instead.
    error = abs(rounded - number)
    return Value(dtype, data, number - error, number + error)
