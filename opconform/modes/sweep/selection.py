"""What is swept, and how it is cut into chunks, kernel calls and pieces."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.given import given_case
from opconform.modes.sweep.number_line import NumberLine, cut
from opconform.spec.dtypes import Array
from opconform.spec.library import SpecLibrary

# Long enough to hide the cost of a call into a JVM.
DEFAULT_LENGTH = 1 << 18
# A multiple of every vector width. A short call is padded to it, so that no value lands in a scalar tail.
LANES = 64
# The reference works on this many values at a time, which keeps its arrays in the cache.
PIECE = 1 << 16
# A chunk is about a second's work, and the unit that is shared out and saved.
CALLS_PER_CHUNK = 128
# In a whole dtype, so that crashes on one sign or size of input do not cost the others their turn.
LEAST_CHUNKS = 4
BINS = 200
# These magnitudes get narrower bins in the plot, since that is where approximations differ most.
EVERYDAY = (2.0**-5, 2.0**7)
EVERYDAY_WEIGHT = 20
MOST_RANK = 4


def in_each_rank(vector: Array) -> Iterator[Array]:
    """A route that takes no vector, such as one that packs channels, gets it with leading dims of 1."""
    return (vector.reshape(*[1] * leading, -1) for leading in range(MOST_RANK))


@dataclass(frozen=True)
class Selection:
    op: str
    dtype: str
    # Those that were given. The others are left to their defaults.
    attrs: Mapping[str, Any]
    span: range
    # The most values in one kernel call.
    length: int = DEFAULT_LENGTH

    @cached_property
    def line(self) -> NumberLine:
        return NumberLine(self.dtype)

    @cached_property
    def chunks(self) -> list[range]:
        return cut(self.span, min(CALLS_PER_CHUNK * self.length, self.line.size // LEAST_CHUNKS))

    def calls(self, span: range) -> list[range]:
        """Each lies in one binade, so the judge sees a value only beside others of its own size."""
        return [call for binade in self.line.binades(span) for call in cut(binade, self.length)]

    def pieces(self, call: range) -> list[range]:
        """Each lies in one bin."""
        return cut(call, PIECE, self.edges[self.bin_of(call[0]) : self.bin_of(call[-1]) + 1])

    @property
    def short_length(self) -> int:
        """That of a small case with the vector body and the tail of a real call."""
        return self.length if self.length <= LANES else LANES + self.length % LANES

    def padded_size(self, size: int) -> int:
        return min(self.length, -(-size // LANES) * LANES)

    def padded(self, values: Array) -> Array:
        size = self.padded_size(values.size)
        return values if values.size >= size else np.append(values, values[-1:].repeat(size - values.size))

    def case(self, library: SpecLibrary, values: Array) -> Case:
        return given_case(library[self.op], [values], self.attrs)

    @cached_property
    def edges(self) -> list[int]:
        """Where each bin of the plot starts, and where the last one stops."""
        ends = [self.line.position(size) for size in (-EVERYDAY[1], -EVERYDAY[0], *EVERYDAY)]
        knots = np.clip([self.span.start, *ends, self.span.stop], self.span.start, self.span.stop)
        weights = np.cumsum([0, *np.diff(knots) * [1, EVERYDAY_WEIGHT, 1, EVERYDAY_WEIGHT, 1]])
        edges = np.interp(np.linspace(0, weights[-1], BINS + 1), weights, knots).round()
        return sorted({self.span.start, self.span.stop, *map(int, edges)})

    def bin_of(self, position: int) -> int:
        return bisect_right(self.edges, position) - 1
