"""How wrong an answer is, as one number that a bug keeps from case to case."""

import math

import numpy as np

from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name

# That of a number with the wrong sign. NaN in place of a number counts as much.
LARGEST = 2.0
SMALLEST = 1e-300


def error_size(got: Array, expected: Array) -> float:
    """Relative to numbers above 1 and absolute below, so that neither tiny nor huge inputs blow it up.

    It is rounded up to 1, 2 or 5 times a power of ten.
    """
    limits = FLOAT_FORMATS.get(dtype_name(got))
    got, expected = (np.asarray(each, np.float64) for each in (got, expected))
    if limits:
        # A slight error at the edge of the range overflows, and is slight all the same.
        got = np.clip(got, -limits.largest, limits.largest)
    scale = np.maximum(np.maximum(np.abs(got), np.abs(expected)), 1)
    size = max(float(np.abs(got / scale - expected / scale).max()), SMALLEST)
    if not size < LARGEST:
        return LARGEST
    power = math.floor(math.log10(size))
    return next(step for digit in (1, 2, 5, 10) if size <= (step := float(f"{digit}e{power}")))
