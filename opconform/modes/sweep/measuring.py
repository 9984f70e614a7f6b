"""How far answers are from the reference: in units in the last place, and as a share of the bound."""

import math
from typing import Any

import numpy as np

from opconform.judge.elements import Misses
from opconform.modes.sweep.tally import Peak
from opconform.reference.value import Value, greatest, least
from opconform.results.sweep import Measure
from opconform.spec.dtypes import FLOAT_FORMATS, Array

_EXPONENT_BITS = 0x7FF << 52


def last_places(truth: Array, dtype: str) -> Array:
    """The spacing of the dtype's values around each."""
    limits = FLOAT_FORMATS[dtype]
    powers = (truth.view(np.int64) & _EXPONENT_BITS).view(np.float64)
    return np.maximum(powers, limits.smallest_normal) * (2 * limits.roundoff)


class Yardstick:
    """The part of measuring that every answer to one piece shares.

    Only a judged element whose true result the dtype can hold is measured. A mask is None where it takes all.
    """

    def __init__(self, value: Value, judged: Array, start: int, subnormal_inputs: bool) -> None:
        self._value, self._start, self._limits = value, start, FLOAT_FORMATS[value.dtype]
        size, tiny = np.abs(value.data), self._limits.smallest_normal
        low, high = least(size), greatest(size)
        self._measured: Array | None = None
        self._classes: dict[str, Array | None]
        if high <= self._limits.largest and judged.all() and (subnormal_inputs or not low < tiny <= high):
            self._classes = {Measure.SUBNORMAL if subnormal_inputs or high < tiny else Measure.ULP: None}
        else:
            self._measured = judged & (size <= self._limits.largest)
            small = (size < tiny) | subnormal_inputs
            masks = {Measure.ULP: self._measured & ~small, Measure.SUBNORMAL: self._measured & small}
            self._classes = {name: mask for name, mask in masks.items() if mask.any()}
        if self._classes:
            ends = last_places(np.array([low, high]), value.dtype)
            # Neighbouring inputs nearly always have results in one binade.
            same = self._measured is None and ends[0] == ends[1]
            self._unit: Any = ends[0] if same else last_places(value.data, value.dtype)
            self._rooms = self._rooms_of(value)

    def peaks(self, got: Array, missed: Misses | None, loose: Value | None) -> dict[str, Peak]:
        """`loose` is the reference at the approximate level, which is at hand if something was missed."""
        if not self._classes:
            return {}
        errors = got.astype(np.float64)
        errors -= self._value.data
        ulps = np.abs(errors)
        ulps /= self._unit
        wrong = missed.ordinary | missed.special if missed else None
        found = {name: self._peak(ulps, mask, got, wrong) for name, mask in self._classes.items()}
        if Measure.ULP in found:
            found[Measure.GOOD] = found[Measure.ULP]
            if wrong is not None and wrong.any():
                found[Measure.GOOD] = self._peak(ulps, _both(self._classes[Measure.ULP], ~wrong), got, wrong)
        if missed or not self._value.exact:
            found[Measure.STRICT] = self._peak(_shares(errors, *self._rooms), self._measured, got, wrong)
            if missed and loose is not None:
                shares, among = _shares(errors, *self._rooms_of(loose)), _both(self._measured, missed.strict)
                found[Measure.APPROXIMATE] = self._peak(shares, among, got, wrong)
        return {str(name): peak for name, peak in found.items() if peak}

    def _rooms_of(self, value: Value) -> tuple[Array, Array]:
        """From the true result down and up to the ends of the interval."""
        below, above = value.data - value.low, value.high - value.data
        if Measure.SUBNORMAL not in self._classes:
            return below, above
        # The interval of a result that underflows stops at zero, but the judge lets an answer cross it.
        tiny = self._limits.smallest_normal
        return np.maximum(below, tiny), np.maximum(above, tiny)

    def _peak(self, sizes: Array, mask: Array | None, got: Array, wrong: Array | None) -> Peak | None:
        if mask is not None:
            sizes = np.where(mask, sizes, -1.0)
        if not math.isfinite(sizes[place := int(sizes.argmax())]):
            # An infinite answer is no error where a bound allows the overflow.
            unbounded = -1.0 if wrong is None else np.where(wrong, np.inf, -1.0)
            sizes = np.where(np.isfinite(sizes), sizes, unbounded)
            place = int(sizes.argmax())
        if sizes[place] < 0:
            return None
        size, truth = abs(float(sizes[place])), float(self._value.data[place])
        return Peak(size, self._start + place, float(got[place]), truth)


def _shares(errors: Array, below: Array, above: Array) -> Array:
    """Of the two quotients, the one for the side that the error is on is positive."""
    down = errors / below
    return np.fmax(errors / above, np.negative(down, out=down), out=down)


def _both(mask: Array | None, other: Array) -> Array:
    return other if mask is None else mask & other
