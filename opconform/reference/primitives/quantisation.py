"""Between real numbers and the integer levels that stand for them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from opconform.reference.bounds import epsilon, extremes, in_float64, settled
from opconform.reference.precision import computed_in
from opconform.reference.primitives.arithmetic import add, divide, multiply
from opconform.reference.primitives.representation import cast
from opconform.reference.primitives.steps import round_half_away, rounded_twice
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import moved
from opconform.reference.value import DEQUANTISED, KINK, UNJUDGED, Mode, Value, merged_flags
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, Array, Shape

TIE_RULES: dict[str, Callable[[Array], Array]] = {
    "half_even": np.rint,
    "half_away": round_half_away,
    "half_up": np.ceil,
}


def spread(parameter: Array, shape: Shape, axis: int, block_size: int) -> Array:
    """A scale or a zero point of a tensor, an axis or blocks, as an array that broadcasts to `shape`."""
    if parameter.size == 1:
        return parameter.reshape(())
    if block_size:
        return parameter.take(np.arange(shape[axis]) // block_size, axis)
    return parameter.reshape(parameter.size, *(1,) * (len(shape) - 1 - axis % len(shape)))


@helper
def per_element(mode: Mode, parameter: Value, shape: Shape, axis: int, block_size: int = 0) -> Value:
    """The formulas' name for `spread`."""
    return moved(partial(spread, shape=shape, axis=axis, block_size=block_size), parameter)


@helper
def straight_through(mode: Mode, dy: Value) -> Value:
    """A gradient that ignores a rounding on purpose, and so is not the slope of the op."""
    return dy.with_flag(KINK, np.asarray(True))


@primitive
def quantize_linear(
    mode: Mode,
    x: Value,
    y_scale: Value,
    y_zero_point: Value,
    axis: int = 0,
    block_size: int = 0,
    saturate: bool = True,
) -> Value:
    # A noisy run needs the interval too, to know which levels are close calls.
    mode = mode._replace(exact_steps=True, noise=None)
    scale, zero = (per_element(mode, each, x.shape, axis, block_size) for each in (y_scale, y_zero_point))
    steps = divide(mode, x, scale)
    y = cast(mode, steps, zero.dtype, saturate) if zero.floating else _levels(mode, steps, zero)
    return y.with_flag(UNJUDGED, ~(scale.low > 0) | np.isinf(scale.high))


def _levels(mode: Mode, steps: Value, zero: Value) -> Value:
    first, last = INTEGER_RANGES[zero.dtype]
    data, low, high = (
        np.clip(np.nan_to_num(each), first, last).astype(NUMPY_DTYPES[zero.dtype])
        for each in _rounded(mode, steps, in_float64(zero))
    )
    y = Value(zero.dtype, data, low, high, merged_flags((steps, zero)))
    return y.with_flag(UNJUDGED, np.isnan(steps.data))


def _rounded(mode: Mode, steps: Value, zero: Value) -> tuple[Array, Array, Array]:
    """The nearest level before saturation, and the least and the greatest that a kernel may give."""
    # A kernel may add the zero point before it rounds, in float32 or better.
    wide = "float64" if steps.dtype == "float64" else "float32"
    shifted = add(mode, *(Value(wide, each.data, each.low, each.high) for each in (steps, zero)))
    data = np.rint(steps.data) + zero.data
    low, high = np.ceil(shifted.low - 0.5), np.floor(shifted.high + 0.5)
    requantised = steps.flagged(DEQUANTISED)
    if np.count_nonzero(requantised):
        low, high = rounded_twice(shifted, Value(wide, data, low, high), requantised)
    ties = (steps.low == steps.high) & (np.abs(steps.data) % 1 == 0.5)
    # The reference is computed again for each variant of a convention that it reads, so most cases read none.
    if not np.count_nonzero(ties):
        return data, low, high
    tie, tie_low, tie_high = _at_ties(mode, steps.data, zero, requantised)
    return np.where(ties, tie, data), np.where(ties, tie_low, low), np.where(ties, tie_high, high)


def _at_ties(mode: Mode, steps: Array, zero: Value, requantised: Array) -> tuple[Array, Array, Array]:
    rounding = mode.conventions["rounding"]
    rule = TIE_RULES[rounding]
    after, before = extremes(lambda z: rule(steps) + z, zero), extremes(lambda z: rule(steps + z), zero)
    data, low, high = before if mode.conventions["zero_point_added"] == "before_rounding" else after
    # The paths of one requantising kernel may differ in where they add the zero point.
    low = np.where(requantised, np.minimum(after[1], before[1]), low)
    high = np.where(requantised, np.maximum(after[2], before[2]), high)
    if rounding == "half_away":
        # In fixed point the first rounding takes a half upward. With a scale from 0.5 up, it is the only one.
        high = np.where(requantised, np.ceil(steps) + zero.high, high)
    return data, low, high


@primitive
def dequantize_linear(
    mode: Mode, x: Value, x_scale: Value, x_zero_point: Value, axis: int = 0, block_size: int = 0
) -> Value:
    scale, zero = (per_element(mode, each, x.shape, axis, block_size) for each in (x_scale, x_zero_point))
    held, level, zero = computed_in(mode, scale.dtype), in_float64(x), in_float64(zero)
    steps, low, high = extremes(np.subtract, level, zero)
    # A kernel may convert the difference to the dtype, which rounds a long one.
    error = epsilon(held) * np.abs(steps) * (np.abs(steps) > 1 / FLOAT_FORMATS[held].roundoff)
    y = multiply(mode, Value(scale.dtype, steps, low - error, high + error, merged_flags((x, zero))), scale)
    if not mode.approximate:
        return y
    # Some kernels scale the level and the zero point apart, and then subtract.
    error = epsilon(held) * (level.magnitude + zero.magnitude) * scale.magnitude
    error = np.where((y.low == y.high) | ~np.isfinite(error), 0.0, error)
    y = settled(y.dtype, y.data, y.low - error, y.high + error, y.flags)
    return y.with_flag(DEQUANTISED, np.asarray(True))
