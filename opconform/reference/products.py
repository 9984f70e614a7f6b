"""A kernel may group a product of three or more factors in any way, and some groupings leave the range."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from opconform.reference.bounds import settled, underflow
from opconform.reference.value import UNJUDGED, UNSTACKABLE, Mode, Value, add_flag, greatest, least
from opconform.spec.dtypes import FLOAT_FORMATS, Array


def regrouped(mode: Mode, result: Value, left: Value, right: Value, divided: bool) -> Value:
    """`result` is left times right, or left over right."""
    factors = right.factors or ((right.data, False),)
    if divided:
        factors = tuple([(data, not inverted) for data, inverted in factors])
    factors = (left.factors or ((left.data, False),)) + factors
    if len(factors) > 2 and result.data.size and _may_stray(factors, result.dtype):
        highest: Any = 1.0
        lowest: Any = 1.0
        for data, inverted in factors:
            size = np.abs(1 / data if inverted else data)
            size = np.where((size > 0) & (size < np.inf), size, 1.0)
            highest, lowest = highest * np.maximum(size, 1.0), lowest * np.minimum(size, 1.0)
        limits = FLOAT_FORMATS[result.dtype]
        may_underflow = lowest < limits.smallest_normal
        may_overflow = highest > 1 / limits.smallest_normal
        if np.count_nonzero(may_underflow) or np.count_nonzero(may_overflow):
            # What an underflow loses, the remaining factors scale up.
            lost = np.where(may_underflow & ~may_overflow, underflow(mode, result.dtype) * highest, 0.0)
            always_overflows = (np.abs(result.data) > limits.largest) & ~may_underflow
            flags = add_flag(result.flags, UNJUDGED, may_overflow & ~always_overflows)
            if mode.stacked:
                # An end of -0 becomes +0 below, which it does not in a case where nothing strays.
                for end in (result.low, result.high):
                    flags = add_flag(flags, UNSTACKABLE, (end == 0) & np.signbit(end))
            low = np.where(result.low >= 0, np.maximum(result.low - lost, 0.0), result.low - lost)
            result = settled(result.dtype, result.data, low, result.high + lost, flags)
    result.factors = factors
    return result


def _may_stray(factors: Iterable[tuple[Array, bool]], dtype: str) -> bool:
    """False where the extreme binary exponents show that every partial product of every element is normal."""
    up = down = 0.0
    for data, inverted in factors:
        # The exponent of zero, infinity and NaN is 0.
        exponents = np.frexp(data)[1]
        above, below = max(greatest(exponents), 0), max(1 - least(exponents), 0)
        up, down = (up + below, down + above) if inverted else (up + above, down + below)
    return max(up, down) >= -math.log2(FLOAT_FORMATS[dtype].smallest_normal)
