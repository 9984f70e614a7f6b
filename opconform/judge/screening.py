"""The part of judging that is done for all the cases of a stack at once.

Nearly every answer passes. A screen says so with one comparison, and leaves all other answers to the judge.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from opconform.cases.case import Case
from opconform.judge.elements import admitted, doubtful, outside
from opconform.judge.expectation import NOT_ORDINARY, ReferenceValues
from opconform.reference.value import UNSTACKABLE, Value
from opconform.spec.dtypes import NUMPY_DTYPES, Array, Shape


class _Result(NamedTuple):
    """One result of a stack."""

    dtype: np.dtype[Any]
    # The reference, rounded to the dtype. It is what a correctly rounded kernel returns.
    rounded: bytes
    # For each case, whether that passes.
    rounded_passes: list[bool]
    # With ends that need no further look.
    expected: Value


class Screen:
    """Its lists have an item for each case. Case i has the elements from `ends[i]` up to `ends[i + 1]`."""

    @np.errstate(all="ignore")
    def __init__(self, stack: Case, expected: ReferenceValues, ends: list[int]) -> None:
        self._ends, self._cuts = ends, np.array(ends)
        due = [y for y in expected if y is not None]
        flagged = [y for y in due if y.flags is not None]
        sizes = np.diff(self._cuts)
        stackable = self._none_in([y.flagged(UNSTACKABLE) for y in flagged])
        unusual = [*(~np.isfinite(x) for x in stack.arrays), *(y.flagged(NOT_ORDINARY) for y in flagged)]
        has_judged = ~self._none_in([~doubtful(y) for y in due]) | (sizes == 0)
        self.stackable: list[bool] = stackable.tolist()
        self.ordinary: list[bool] = (self._none_in(unusual) & (sizes > 0)).tolist()
        self._may_pass: list[bool] = (stackable & has_judged & bool(due)).tolist()
        self._results = [None if y is None else self._result(y) for y in expected]

    def passes(self, position: int, shape: Shape, answer: Sequence[Any]) -> bool:
        """True only if the judge would pass this answer to the case at this position."""
        if not self._may_pass[position] or len(answer) != len(self._results):
            return False
        start, stop = self._ends[position], self._ends[position + 1]
        for got, result in zip(answer, self._results):  # noqa: B905
            if result is None:
                continue
            dtype, rounded, rounded_passes, y = result
            if type(got) is not np.ndarray or got.shape != shape or got.dtype != dtype:
                return False
            if rounded_passes[position] and rounded.startswith(got.tobytes(), start * dtype.itemsize):
                continue
            part = Value(y.dtype, y.data[start:stop], y.low[start:stop], y.high[start:stop])
            if np.count_nonzero(outside(got.ravel(), part, is_admitted=True)):
                return False
        return True

    def _result(self, y: Value) -> _Result:
        rounded = y.data.astype(NUMPY_DTYPES[y.dtype])
        expected = Value(y.dtype, y.data, *admitted(y))
        passes = self._none_in([outside(rounded, expected, is_admitted=True)])
        return _Result(rounded.dtype, rounded.tobytes(), passes.tolist(), expected)

    def _none_in(self, masks: Sequence[Array]) -> Array:
        """For each case, whether none of its elements is in any of the masks."""
        clear = np.ones(len(self._ends) - 1, bool)
        for mask in masks:
            before = np.searchsorted(np.flatnonzero(mask), self._cuts)
            clear &= before[:-1] == before[1:]
        return clear
