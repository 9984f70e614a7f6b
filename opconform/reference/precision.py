"""The precision that a route works in, which its declared accumulator may lower."""

import numpy as np

from opconform.reference.value import UNJUDGED, Mode, Value, add_flag
from opconform.spec.dtypes import FLOAT_FORMATS, HALF_FLOATS, NUMPY_DTYPES

# TF32 keeps 10 bits of float32's fraction, and hardware may cut off the rest instead of rounding.
TF32_ERROR = 2.0**-10
# Hardware that does round, as for cuBLAS, may turn a larger float32 into infinity.
TF32_LARGEST = (2 - TF32_ERROR) * 2.0**127


def _coarser(first: str, second: str) -> str:
    return max(first, second, key=lambda dtype: FLOAT_FORMATS[dtype].roundoff)


def computed_in(mode: Mode, dtype: str) -> str:
    """The narrowest dtype to which a route may round the steps of an op on this dtype."""
    return _coarser(dtype, mode.accumulator) if mode.accumulator in HALF_FLOATS else dtype


def accumulated_in(mode: Mode, dtype: str) -> str:
    """The narrowest dtype in which it may hold a running sum."""
    if mode.accumulator in ("float32", "tf32"):
        return "float64" if dtype == "float64" else "float32"
    return computed_in(mode, dtype)


def held_like_a_sum(mode: Mode, dtype: str) -> str:
    """`accumulated_in` for other steps. It notes a sum, so that the judge tries a narrow accumulator."""
    if mode.sums_met is not None:
        mode.sums_met.add("sum")
    return accumulated_in(mode, dtype)


def as_stored(mode: Mode, x: Value) -> Value:
    """An input, which a route that computes in a narrower dtype may first convert to it."""
    if not x.floating or (held := computed_in(mode, x.dtype)) == x.dtype:
        return x
    limits, size = FLOAT_FORMATS[held], np.abs(x.data)
    kept = (x.data.astype(NUMPY_DTYPES[held]).astype(np.float64) == x.data) | ~np.isfinite(size)
    error = np.where(size < limits.smallest_normal, size, np.where(kept, 0.0, 2 * limits.roundoff * size))
    flags = add_flag(x.flags, UNJUDGED, np.asarray(~kept & (size > limits.largest)))
    return _within(x, error, flags)


def as_factor(mode: Mode, x: Value) -> Value:
    """An operand of a dot product, which a route that declares TF32 may first cut to that."""
    if mode.accumulator != "tf32" or x.dtype != "float32":
        return x
    size = x.magnitude
    kept = (x.low == x.high) & (np.frexp(size)[0] * 2 / TF32_ERROR % 1 == 0)
    kept |= ~np.isfinite(size)
    flags = add_flag(x.flags, UNJUDGED, np.asarray(~kept & (size > TF32_LARGEST)))
    return _within(x, np.where(kept, 0.0, TF32_ERROR * size), flags)


def _within(x: Value, error: np.ndarray, flags: np.ndarray | None) -> Value:
    if not np.count_nonzero(error):
        return x
    return Value(x.dtype, x.data, x.low - error, x.high + error, flags).sampled_as(x)
