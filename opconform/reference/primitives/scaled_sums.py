"""Sums of squares and of exponentials, which a kernel must scale so that they do not overflow."""

import numpy as np

from opconform.reference.bounds import (
    APPROXIMATE_RELATIVE,
    Accuracy,
    epsilon,
    extremes,
    monotonic,
    wide_epsilon,
)
from opconform.reference.precision import accumulated_in
from opconform.reference.primitives.arithmetic import abs_
from opconform.reference.registry import primitive
from opconform.reference.structure import gathered_flags
from opconform.reference.summation import Terms, floating_sum
from opconform.reference.value import Mode, Value

# As m * sqrt(1 + (n / m)²): a quotient, a square, a sum, a root and a product, the first three damped.
SCALED_ROOT = Accuracy(3)


@primitive
def hypot(mode: Mode, a: Value, b: Value) -> Value:
    return monotonic(mode, np.hypot, SCALED_ROOT, abs_(mode, a), abs_(mode, b))


@primitive
def cumulative_logsumexp(mode: Mode, x: Value, axis: int) -> Value:
    """A kernel may keep the running logarithm, and round it at each element as a sum rounds its total."""
    data, low, high = extremes(lambda array: np.logaddexp.accumulate(array, axis), x)
    is_finite = np.isfinite(data)
    count = np.cumsum(np.ones(x.shape), axis)
    # Those of exp and log, where a term that matters is within ln(count) of the largest.
    error = (8 + 7 * np.log(count)) * epsilon(accumulated_in(mode, x.dtype))
    if mode.approximate:
        error += APPROXIMATE_RELATIVE * wide_epsilon(x.dtype)
    total = np.where(is_finite, np.abs(data) + 2, 0.0)
    terms = Terms(count * is_finite, total, False, lambda: np.square(total) / count, lambda: False)
    flags = gathered_flags(lambda present: np.cumsum(present, axis), x)
    return floating_sum(mode, x.dtype, data, low - error, high + error, terms, flags)
