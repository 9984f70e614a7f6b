"""Intervals for functions that are NaN outside a domain."""

from collections.abc import Callable

import numpy as np

from opconform.reference.bounds import Accuracy, monotonic
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.spec.dtypes import Array


def monotonic_within(
    mode: Mode, function: Callable[..., Array], accuracy: Accuracy, x: Value, low: float, high: float = np.inf
) -> Value:
    """A monotonic function on `low` to `high`. An operand partly outside may give a number or NaN."""
    y = monotonic(mode, function, accuracy, x)
    if x.exact:
        return y
    partly_outside = ((x.low < low) & (x.high >= low)) | ((x.high > high) & (x.low <= high))
    return y.with_flag(UNJUDGED, partly_outside)
