"""Work other than trials, which a worker does with its backend's kernels."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from opconform.checks import Kernels

Result = TypeVar("Result")


class Task(ABC, Generic[Result]):
    """It and its result are pickled. The time limit is for each kernel call, and for the work between two."""

    op: str
    # Of the tensors that it hands to the library. A large number gets it more time and memory.
    elements: int = 0

    @abstractmethod
    def do(self, kernels: Kernels) -> Result:
        """Called in the worker."""


class Done(NamedTuple):
    result: Any
