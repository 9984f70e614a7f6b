"""Ties that only a kernel with flush-to-zero sees.

To it, zero and all subnormal numbers compare as equal. So a step that picks by size may pick any of them, and
then copies the bits unflushed: the maximum of -1e-38 and 0 may be -1e-38.
"""

from collections.abc import Callable

import numpy as np

from opconform.reference.value import Value
from opconform.spec.dtypes import FLOAT_FORMATS, Array


def with_flushed_ties(y: Value, pick: Callable[..., Array], *candidates: Value) -> Value:
    """`pick` gives the greatest, or else the least, of the candidates for each element of `y`."""
    if not y.floating or all(x.exact for x in candidates):
        return y
    tiny = FLOAT_FORMATS[y.dtype].flushed_below
    if not np.count_nonzero(tied := np.abs(y.data) < tiny):
        return y
    small = [np.where(np.abs(x.data) < tiny, x.data, 0.0) for x in candidates]
    if not any(map(np.count_nonzero, small)):
        return y
    one_end, other_end = pick(*small), -pick(*[-each for each in small])
    low = np.where(tied, np.minimum(y.low, np.minimum(one_end, other_end)), y.low)
    high = np.where(tied, np.maximum(y.high, np.maximum(one_end, other_end)), y.high)
    return Value(y.dtype, y.data, low, high, y.flags)
