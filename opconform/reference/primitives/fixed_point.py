"""Scales held as a 31-bit fraction and a power of two, as kernels without floating point hold them."""

import numpy as np

from opconform.reference.bounds import integer_step
from opconform.reference.registry import primitive
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.spec.dtypes import INTEGER_RANGES, Array

FRACTION_BITS = 31


def _shifted_right(x: Array, bits: Array | int) -> Array:
    """To the nearest, with a half upward."""
    return np.asarray((x + (np.int64(1) << bits >> 1)) >> bits)


@primitive
def fixed_point_multiply(mode: Mode, x: Value, multiplier: Value, shift: Value) -> Value:
    rounding = mode.conventions["fixed_point_rounding"]

    def scaled(x: Array, multiplier: Array, shift: Array) -> Array:
        product, shift = x.astype(np.int64) * multiplier.astype(np.int64), shift.astype(np.int64)
        if rounding == "once":
            return _shifted_right(product, FRACTION_BITS - shift).astype(np.int32)
        high, right = _shifted_right(product, FRACTION_BITS - np.maximum(shift, 0)), np.maximum(-shift, 0)
        if rounding == "twice_upward":
            return _shifted_right(high, right).astype(np.int32)
        return (np.sign(high) * _shifted_right(np.abs(high), right)).astype(np.int32)

    first, last = INTEGER_RANGES["int32"]
    raised = x.data.astype(np.int64) << np.maximum(shift.data, 0)
    return integer_step(scaled, x, multiplier, shift).with_flag(UNJUDGED, (raised < first) | (raised > last))


@primitive
def quantize_multiplier(mode: Mode, scale: Value) -> tuple[Value, Value]:
    fraction, exponent = np.frexp(scale.data)
    rounded = np.floor(np.ldexp(fraction, FRACTION_BITS) + 0.5)
    carries = rounded == 2**FRACTION_BITS
    multiplier, shift = (
        Value("int32", np.asarray(each).astype(np.int32), flags=scale.flags).with_flag(
            UNJUDGED, scale.low != scale.high
        )
        for each in (np.where(carries, rounded / 2, rounded), exponent + carries)
    )
    return multiplier, shift
