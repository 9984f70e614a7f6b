"""The circular functions and their inverses."""

from collections.abc import Callable

import numpy as np

from opconform.reference.bounds import TRANSCENDENTAL, extremes, monotonic, straddles, widened
from opconform.reference.domains import monotonic_within
from opconform.reference.registry import elementwise, primitive
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.spec.dtypes import Array


def _wave(mode: Mode, function: Callable[..., Array], slope: Callable[..., Array], x: Value) -> Value:
    data, low, high = extremes(function, x)
    if not x.exact:
        # Within half a period the slope changes sign at most once, at a peak or a trough.
        wide, first, last = x.high - x.low >= np.pi, slope(x.low), slope(x.high)
        low = np.where(wide | ((first < 0) & (last > 0)), -1.0, low)
        high = np.where(wide | ((first > 0) & (last < 0)), 1.0, high)
    return widened(mode, x.dtype, data, low, high, x.flags, TRANSCENDENTAL)


@elementwise
@primitive
def sin(mode: Mode, x: Value) -> Value:
    return _wave(mode, np.sin, np.cos, x)


@elementwise
@primitive
def cos(mode: Mode, x: Value) -> Value:
    return _wave(mode, np.cos, lambda angle: -np.sin(angle), x)


@elementwise
@primitive
def tan(mode: Mode, x: Value) -> Value:
    y = monotonic(mode, np.tan, TRANSCENDENTAL, x)
    if x.exact:
        return y
    return y.with_flag(UNJUDGED, (x.high - x.low >= np.pi) | (np.cos(x.low) * np.cos(x.high) < 0))


@elementwise
@primitive
def asin(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, np.arcsin, TRANSCENDENTAL, x, -1, 1)


@elementwise
@primitive
def acos(mode: Mode, x: Value) -> Value:
    return monotonic_within(mode, np.arccos, TRANSCENDENTAL, x, -1, 1)


@elementwise
@primitive
def atan(mode: Mode, x: Value) -> Value:
    return monotonic(mode, np.arctan, TRANSCENDENTAL, x)


@elementwise
@primitive
def atan2(mode: Mode, a: Value, b: Value) -> Value:
    # The angle jumps across the negative axis and at the origin. Elsewhere, a box's extremes are corners.
    jumps = (straddles(a, 0) & (b.low <= 0)) | ((a.data == 0) & straddles(b, 0))
    return monotonic(mode, np.arctan2, TRANSCENDENTAL, a, b).with_flag(UNJUDGED, jumps)
