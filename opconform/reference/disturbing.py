"""The size of each kind of step's rounding, in a run that has `Mode.noise`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.reference.precision import TF32_ERROR, accumulated_in, computed_in
from opconform.reference.value import DEQUANTISED, Mode, Value
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array

# In roundoffs of a typical result: the noise of a sum of 16,384 products, as `disturbed_sum` has it.
FLOAT_SUM_ERROR = 64


def is_disturbed(mode: Mode) -> bool:
    """Asked by an inexact step. The clean run need not work out the size of its rounding."""
    assert mode.noise
    mode.noise.met = True
    return mode.noise.rng is not None


def disturbed_step(mode: Mode, y: Value, relative: Any, absolute: float, only_rounds: bool) -> Value:
    """An elementwise step, whose bound is `relative` times its size and `absolute`.

    A bound allows for a whole unit in the last place where rounding takes half, so the noise is half of it.
    A step that does more than round has a method, such as a polynomial or a reciprocal, which may be biased.
    A 16-bit one has its method in float32, so only the rounding of its result is of any size.
    """
    assert mode.noise
    if not is_disturbed(mode):
        return y
    # A result that needs no rounding gets none, so that masks and counts stay whole.
    held = NUMPY_DTYPES["float32" if y.dtype == "float64" else computed_in(mode, y.dtype)]
    nearest = y.data.astype(held)
    size = (np.abs(y.data) * relative + absolute) * (nearest != y.data) / 2
    if not only_rounds and held.itemsize > 2:
        data = mode.noise.approximated(y.data, size)
    elif y.dtype == "float64" or mode.rounded_to:
        # `nearest` is not what a kernel would get here, so the rounding can only be drawn.
        data = mode.noise.disturbed(y.data, size)
    else:
        data = mode.noise.rounded(y.data, nearest, size)
    return Value(y.dtype, data, flags=y.flags)


def disturbed_sum(
    mode: Mode,
    y: Value,
    count: Any,
    squares: Callable[[], Array],
    extra: Any = 0.0,
    of_products: bool = False,
) -> Value:
    """A sum of `count` terms. Each addition errs with its partial sum, and the errors mostly cancel."""
    assert mode.noise
    if not is_disturbed(mode):
        return y
    held, stored = (FLOAT_FORMATS[each(mode, y.dtype)].roundoff for each in (accumulated_in, computed_in))
    result, scatter = np.abs(y.data), np.sqrt(squares())
    size = held * np.sqrt(count) * (result + scatter) / 4 + stored * result + extra
    if mode.approximate:
        # Where the terms are all alike, so are the errors, and they add up. This is 1 if the terms are equal.
        likeness = np.nan_to_num(np.square(result / scatter) / count)
        size += held * count * result * np.square(likeness) / 4
    if of_products:
        # Each product is rounded too, and before that its factors, if the route computes in less.
        size += scatter * (TF32_ERROR if mode.accumulator == "tf32" else max(held, _narrowed(mode, y.dtype)))
    is_whole = (y.data == np.floor(y.data)) & (result <= 1 / max(held, stored)) & (result > 0)
    return Value(y.dtype, mode.noise.disturbed(y.data, size * ~is_whole), flags=y.flags)


def disturbed_total(mode: Mode, y: Value) -> Value:
    """An int32 made a float at the approximate level. A kernel may have summed its products in floats."""
    assert mode.noise
    if not (is_disturbed(mode) and y.data.size):
        return y
    size = FLOAT_SUM_ERROR * FLOAT_FORMATS["float32"].roundoff * np.sqrt(np.mean(np.square(y.data)))
    return Value(y.dtype, mode.noise.disturbed(y.data, size), flags=y.flags)


def _narrowed(mode: Mode, dtype: str) -> float:
    held = computed_in(mode, dtype)
    return 0.0 if held == dtype else FLOAT_FORMATS[held].roundoff


def collapsed(mode: Mode, result: Any) -> Any:
    """A step's result with no interval left: any step that has no rule of its own lands somewhere in it."""
    assert mode.noise
    if isinstance(result, tuple):
        return tuple(collapsed(mode, each) for each in result)
    if not isinstance(result, Value):
        return result
    data = result.data
    if not result.exact and is_disturbed(mode):
        if result.floating:
            data = mode.noise.disturbed(data, np.maximum(result.high - data, data - result.low) / 2)
        else:
            data = np.where(mode.noise.sides(data.shape) > 0, result.high, result.low)
    return Value(result.dtype, data, flags=dequantised(result))


def dequantised(*operands: Value) -> Array | None:
    """The one flag that a noisy run keeps, since it tells a requantisation from a quantisation."""
    found = any(x.flags is not None and x.flags.size and x.flags.flat[0] & DEQUANTISED for x in operands)
    return np.array(DEQUANTISED) if found else None
