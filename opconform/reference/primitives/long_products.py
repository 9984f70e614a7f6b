"""Products of many elements, with a bound that holds for any order of multiplication."""

import math

import numpy as np

from opconform.reference.bounds import epsilon, settled, underflow
from opconform.reference.primitives.reductions import reducing, scanning
from opconform.reference.registry import primitive
from opconform.reference.structure import ArrayFunction, gathered_flags
from opconform.reference.value import EXTREME_STEP, UNJUDGED, Mode, Value, add_flag
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, SIGNED, Array


@primitive
def reduce_prod(mode: Mode, x: Value, axes: tuple[int, ...], keepdims: bool) -> Value:
    return multiplied(mode, reducing(np.multiply, axes, keepdims), reducing(np.add, axes, keepdims), x)


@primitive
def cumulative_prod(mode: Mode, x: Value, axis: int, exclusive: bool, reverse: bool) -> Value:
    multiply, add_up = (scanning(combine, axis, exclusive, reverse) for combine in (np.multiply, np.add))
    return multiplied(mode, multiply, add_up, x)


def multiplied(mode: Mode, multiply: ArrayFunction, add_up: ArrayFunction, x: Value) -> Value:
    """`add_up` sums the same elements that `multiply` multiplies."""
    if not x.floating:
        return _integer_product(multiply, add_up, x)
    limits, data = FLOAT_FORMATS[x.dtype], np.asarray(multiply(x.data))
    roundings = np.maximum(add_up(np.ones(x.shape)) - 1, 0)
    drift = np.exp(np.where(roundings > 0, roundings + 1, 0) * math.log1p(epsilon(x.dtype) / 2))

    # The partial products that stray furthest: of all the factors above 1, and of all those below.
    sizes = np.where((x.magnitude > 0) & (x.magnitude < np.inf), x.magnitude, 1.0)
    greatest, least = multiply(np.maximum(sizes, 1.0)) * drift, multiply(np.minimum(sizes, 1.0)) / drift
    may_overflow = (greatest > limits.largest) & (roundings > 0)
    may_underflow = (least < limits.smallest_normal) & (roundings > 0)
    # What an underflow loses, the remaining factors scale up.
    lost = np.where(may_underflow & ~may_overflow, underflow(mode, x.dtype) * greatest, 0.0)

    nearest = np.abs(data) if x.exact else multiply(_least_sizes(x))
    furthest = np.abs(data) if x.exact else multiply(x.magnitude)
    outer, inner = furthest * drift + lost, np.maximum(nearest / drift - lost, 0.0)
    if not x.exact:
        either_sign = np.where(np.signbit(x.data), x.high > 0, x.low < 0)
        inner = np.where(add_up(either_sign.astype(np.float64)) > 0, -outer, inner)
    negative = np.signbit(data)

    # Infinity on the way decides the result, unless it can meet a zero or be avoided by another order.
    too_large = np.abs(data) > limits.largest
    if np.isinf(data).any():
        # Our own product may have overflowed only on the way. Logarithms tell, but for their rounding.
        too_large &= np.isfinite(data) | (add_up(np.log(x.magnitude)) > math.log(limits.largest) + 1e-9)
    has_nan = add_up(np.isnan(x.data).astype(np.float64)) > 0
    order_matters = np.where(too_large, may_underflow, may_overflow) & ~has_nan
    flags = add_flag(gathered_flags(add_up, x), UNJUDGED | EXTREME_STEP, order_matters)
    low, high = np.where(negative, -outer, inner), np.where(negative, -inner, outer)
    product = settled(x.dtype, data, low, high, flags)
    # A further factor, such as dy, may be multiplied in at any point too.
    product.factors = ((greatest, False), (least, False))
    return product


def _least_sizes(x: Value) -> Array:
    return np.where((x.low < 0) & (x.high > 0), 0.0, np.minimum(np.abs(x.low), np.abs(x.high)))


def _integer_product(multiply: ArrayFunction, add_up: ArrayFunction, x: Value) -> Value:
    flags = gathered_flags(add_up, x)
    if not x.exact:
        flags = add_flag(flags, UNJUDGED, np.asarray(add_up((x.low != x.high).astype(np.float64)) > 0))
    if x.dtype in SIGNED:
        greatest = multiply(np.maximum(np.abs(x.data.astype(np.float64)), 1.0))
        flags = add_flag(flags, UNJUDGED, np.asarray(greatest >= float(INTEGER_RANGES[x.dtype][1] + 1)))
    return Value(x.dtype, np.asarray(multiply(x.data)).astype(NUMPY_DTYPES[x.dtype]), flags=flags)
