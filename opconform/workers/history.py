"""The trials that a worker has run, job by job. Triage looks there for a case that damaged it."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from opconform.checks import Trial

History = Sequence[Iterable[Trial]]


class JobTrials(list[Trial]):
    """They are thousands, and seldom read, so they stay packed in any process that they are sent to."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Packed, (pickle.dumps(list(self)),)


class _Packed:
    def __init__(self, data: bytes) -> None:
        self._data = data

    def __iter__(self) -> Iterator[Trial]:
        return iter(pickle.loads(self._data))
