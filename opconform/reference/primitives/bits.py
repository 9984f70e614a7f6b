"""Ops on the bits of a number: complements, shifts, the sign bit, and reading them as another dtype."""

import numpy as np

from opconform.reference.bounds import exactly
from opconform.reference.primitives.arithmetic import abs_
from opconform.reference.primitives.representation import bitwise
from opconform.reference.registry import elementwise, primitive
from opconform.reference.value import UNJUDGED, Mode, Value, from_array, merged_flags
from opconform.spec.dtypes import NUMPY_DTYPES


@elementwise
@primitive
def bitwise_not(mode: Mode, x: Value) -> Value:
    return exactly(np.invert, x)


@elementwise
@primitive
def bitwise_left_shift(mode: Mode, a: Value, b: Value) -> Value:
    return bitwise(np.left_shift, a, b)


@elementwise
@primitive
def bitwise_right_shift(mode: Mode, a: Value, b: Value) -> Value:
    return bitwise(np.right_shift, a, b)


@elementwise
@primitive
def copysign(mode: Mode, a: Value, b: Value) -> Value:
    y = exactly(np.copysign, abs_(mode, a), b)
    # A NaN that a step makes may have either sign.
    return y if mode.outermost else y.with_flag(UNJUDGED, np.isnan(b.data))


@elementwise
@primitive
def bitcast(mode: Mode, x: Value, dtype: str) -> Value:
    y = from_array(x.data.astype(NUMPY_DTYPES[x.dtype]).view(NUMPY_DTYPES[dtype]))
    # The reference does not keep the payload of a NaN, and an inexact step leaves the last bits open.
    is_open = np.isnan(x.data) if mode.outermost else np.isnan(x.data) | (x.low != x.high)
    return Value(dtype, y.data, y.low, y.high, merged_flags((x, y))).with_flag(UNJUDGED, np.asarray(is_open))
