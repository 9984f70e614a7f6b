"""How far rounding can move a floating sum, whatever the order of its terms."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from opconform.reference.bounds import LARGEST, epsilon, keeping_signs, settled, underflow
from opconform.reference.disturbing import disturbed_sum
from opconform.reference.precision import accumulated_in, computed_in
from opconform.reference.value import (
    EXTREME_STEP,
    UNJUDGED,
    Flags,
    Mode,
    Value,
    add_flag,
    greatest,
    replaced,
)
from opconform.spec.dtypes import FLOAT_FORMATS, Array

# Up to this many terms the likely error is close to the worst, and only the worst is used.
SHORT_SUM = 32
# Below this, the reference's own sum of squares has lost terms to underflow.
LEAST_SQUARES = 1e-290
# A sum of terms of one sign is at least this share of the sum of their sizes, after the reference's rounding.
SAME_SIGNS = 1 - 1e-9


class Terms(NamedTuple):
    """What is known of the terms of each sum. Only a long sum asks for the last two."""

    # How many are not zero.
    nonzero: Array
    # The sum of their magnitudes.
    total: Array
    # Whether they are whole numbers that a kernel must add as they are.
    whole: bool
    squares: Callable[[], Array]
    # Whether they were drawn independently with mean zero.
    cancel: Callable[[], bool]


def floating_sum(
    mode: Mode, dtype: str, data: Array, low: Array, high: Array, terms: Terms, flags: Flags
) -> Value:
    """The result of a sum whose exact results span `low` to `high`."""
    if not data.size:
        return Value(dtype, data, flags=flags)
    if mode.noise:
        return disturbed_sum(mode, Value(dtype, data), terms.nonzero, terms.squares, (high - low) / 2)
    held, count, total = accumulated_in(mode, dtype), terms.nonzero, terms.total
    if terms.whole:
        # Whole numbers add exactly, in any order, while the accumulator can hold every partial sum.
        count = np.where(total <= 1 / FLOAT_FORMATS[held].roundoff, 0.0, count)
    rounding = replaced((count + 1.0) * total, count == 0.0, 0.0)
    reach, largest = total + rounding * (epsilon(held) / 2), FLOAT_FORMATS[held].largest
    if not greatest(reach) <= largest:
        flags = add_flag(flags, UNJUDGED | EXTREME_STEP, np.asarray(~(reach <= largest)))
    if greatest(count) > SHORT_SUM and (not mode.approximate or terms.cancel()):
        rounding = np.fmin(rounding, _likely_error(count, total, terms.squares(), low, high))
    rounding = rounding * (epsilon(held) / 2)
    exact, flushed = (low, high), count * underflow(mode, held)
    low, high, tiny = low - rounding, high + rounding, flushed
    stored = computed_in(mode, dtype)
    if held != (rounded_to := mode.rounded_to or stored):
        size = np.fmin(np.maximum(np.abs(low), np.abs(high)), LARGEST)
        is_rounded = count > 0.0
        if terms.whole:
            is_rounded = is_rounded | (size > 1 / FLOAT_FORMATS[rounded_to].roundoff)
        rounding = size * epsilon(rounded_to) * is_rounded
        low, high, tiny = low - rounding, high + rounding, tiny + underflow(mode, stored) * is_rounded
    wider = low - tiny, high + tiny
    ends = keeping_signs(low, high, *wider)
    if ends[0] is not wider[0] or ends[1] is not wider[1]:
        # With terms of both signs, flushing some of them can change the sign of the sum.
        mixed = np.maximum(np.abs(exact[0]), np.abs(exact[1])) < total * SAME_SIGNS
        ends = keeping_signs(
            np.where(mixed, low - flushed, low), np.where(mixed, high + flushed, high), *wider
        )
    return settled(dtype, data, *ends, flags)


def _likely_error(count: Array, total: Array, squares: Array, low: Array, high: Array) -> Array:
    """In unit roundoffs, where the rounding errors are unrelated and so mostly cancel.

    Each addition errs in proportion to its partial sum, and those stay near the line from zero to the result.
    """
    result = np.maximum(np.abs(low), np.abs(high))
    scatter = np.sqrt(np.maximum(squares, total / count * total))
    likely = 4 * np.sqrt(count + 1.0) * (result + 2 * scatter)
    return np.where((count > SHORT_SUM) & (squares >= LEAST_SQUARES), likely, np.inf)
