"""The stretch of a trial that is the library's."""

from typing import Self

from opconform.cases.case import Case
from opconform.runner.float_environment import FloatEnvironment
from opconform.runner.messages import Trial
from opconform.runner.scratch import Scratch


class InKernel:
    """A `Guard`. It is a class, since a generator would cost as much as a small kernel does."""

    def __init__(self, scratch: Scratch, floats: FloatEnvironment) -> None:
        self._scratch, self._floats = scratch, floats
        self.trial, self.elements = Trial(Case("", ()), "", ""), 0

    def __call__(self, part: str) -> Self:
        self._scratch.enter_kernel(self.trial, part, self.elements)
        return self

    def __enter__(self) -> None:
        self._floats.__enter__()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._floats.__exit__()
        # A kernel that exits the process is still the one at work when it ends.
        if kind is None or issubclass(kind, Exception):
            self._scratch.leave_kernel()
