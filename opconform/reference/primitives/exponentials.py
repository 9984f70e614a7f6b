"""Exponentials and logarithms."""

import numpy as np

from opconform.reference.bounds import Accuracy, monotonic
from opconform.reference.registry import primitive
from opconform.reference.value import Mode, Value

# Beyond this, exp is zero or infinite in every dtype.
EXP_RANGE = 800


@primitive
def exp(mode: Mode, x: Value) -> Value:
    # Range reduction rounds x times log2(e), an error that grows with x.
    accuracy = Accuracy(3 + 2 * np.fmin(np.abs(x.data), EXP_RANGE), transcendental=True)
    return monotonic(mode, np.exp, accuracy, x)
