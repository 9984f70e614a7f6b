"""The stretch of a trial that is the library's."""

from typing import Self

from opconform.cases.case import Case
from opconform.checks import Trial
from opconform.workers.child.float_environment import FloatEnvironment
from opconform.workers.child.gpu import GpuUse, stop_if_cuda_is_broken
from opconform.workers.journal import Journal


class InKernel:
    """A `Guard`. It is a class, since a generator would cost as much as a small kernel does."""

    def __init__(self, journal: Journal, floats: FloatEnvironment, gpu: GpuUse) -> None:
        self._journal, self._floats, self._gpu = journal, floats, gpu
        self.trial, self.elements, self.ordinary = Trial(Case("", ()), "", ""), 0, False

    def __call__(self, part: str) -> Self:
        self._journal.enter_kernel(self.trial, part, self.elements, self.ordinary)
        return self

    def __enter__(self) -> None:
        self._floats.__enter__()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._floats.__exit__()
        if self._gpu.suspected:
            stop_if_cuda_is_broken()
        # A kernel that exits the process is still the one at work when it ends.
        if kind is None or issubclass(kind, Exception):
            self._journal.leave_kernel()
