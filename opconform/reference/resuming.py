"""Scans that resume at each step from the state that a kernel says it reached.

An interval that is carried through a recurrence grows by the sum of a row of |weights| at each step, so with
real weights it soon says nothing. But a kernel that returns its states can be judged one step at a time: each
must follow from the one that it returned before. That holds for any weights and any length.

It takes two evaluations. In the first, scans number the elements of their states, and the numbers go
wherever those elements are copied. The outputs then tell which elements the kernel has shown. In the second,
scans carry those on in place of their own intervals.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from opconform.spec.dtypes import Array


@dataclass
class ScanStates:
    """The states of all the scans in one evaluation."""

    # By an element's number, what the kernel returned for it, or NaN.
    shown: Array | None = None
    count: int = 0
    # Whether an interval has grown so much that a second evaluation would be sharper.
    has_grown: bool = False

    def numbers(self, size: int) -> Array:
        """For so many more elements. They start at 1, since 0 marks an element that is no state."""
        self.count += size
        return np.arange(self.count - size + 1, self.count + 1)

    def shown_by(self, numbers: Sequence[Array | None], answer: Sequence[Array]) -> Array:
        """`shown`, for the second evaluation. `numbers` has those of each output of the first."""
        shown = np.full(self.count + 1, np.nan)
        for at, got in zip(numbers, answer, strict=True):
            if at is not None:
                shown[at] = got
        return shown
