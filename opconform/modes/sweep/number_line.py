"""A floating dtype's bit patterns in ascending order. A value's place in that order is its position.

The NaNs with the sign bit come first, then -inf up to -0, then 0 up to inf, and last the other NaNs.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array


@dataclass(frozen=True)
class NumberLine:
    dtype: str

    @cached_property
    def size(self) -> int:
        return 1 << 8 * NUMPY_DTYPES[self.dtype].itemsize

    @cached_property
    def binade(self) -> int:
        """How many values share a sign and an exponent."""
        return round(0.5 / FLOAT_FORMATS[self.dtype].roundoff)

    @cached_property
    def numbers(self) -> range:
        """All but the NaNs."""
        return range(self.binade - 1, self.size - self.binade + 1)

    def values(self, span: range) -> Array:
        """For positions of one sign."""
        first, last = self.bits(span[0]), self.bits(span[-1])
        step = 1 if first <= last else -1
        return np.arange(first, last + step, step, dtype=self._unsigned).view(NUMPY_DTYPES[self.dtype])

    def values_at(self, positions: Iterable[int]) -> Array:
        return np.array([*map(self.bits, positions)], self._unsigned).view(NUMPY_DTYPES[self.dtype])

    def bits(self, position: int) -> int:
        half = self.size // 2
        return position - half if position >= half else self.size - 1 - position

    def position(self, number: float) -> int:
        """Of the nearest value. NaN is the end of the line on the side of its sign."""
        if np.isnan(number):
            return 0 if np.signbit(number) else self.size - 1
        with np.errstate(over="ignore"):
            bits = int(np.array(number).astype(NUMPY_DTYPES[self.dtype]).view(self._unsigned))
        half = self.size // 2
        return bits + half if bits < half else self.size - 1 - bits

    def is_subnormal(self, position: int) -> bool:
        """Zero is counted among them."""
        return abs(position + 0.5 - self.size // 2) < self.binade

    def side(self, position: int) -> int:
        """0 for a number, and its sign for a NaN."""
        return (position >= self.numbers.stop) - (position < self.numbers.start)

    def binades(self, span: range) -> list[range]:
        """An infinity makes one of its own."""
        return cut(span, self.binade, (self.numbers.start, self.numbers.stop))

    @property
    def _unsigned(self) -> str:
        return f"u{NUMPY_DTYPES[self.dtype].itemsize}"


def cut(span: range, every: int, also: Iterable[int] = ()) -> list[range]:
    """At each multiple of `every`, and at the positions in `also`."""
    multiples = range(-(-span.start // every) * every, span.stop, every)
    edges = {span.start, span.stop, *multiples, *(edge for edge in also if edge in span)}
    return [range(*ends) for ends in pairwise(sorted(edges))]


def spread(span: range, count: int) -> list[int]:
    """Up to `count` positions, evenly spaced from the first to the last."""
    return sorted({span[i * (len(span) - 1) // (count - 1)] for i in range(count)})
