"""Work other than trials, which a worker does with its backend's kernels."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from opconform.backends.protocol import Route

if TYPE_CHECKING:
    from opconform.runner.kernels import Kernels

Result = TypeVar("Result")


class Errand(ABC, Generic[Result]):
    """It and its result are pickled. The time limit is for each kernel call, and for the work between two."""

    op: str

    @abstractmethod
    def do(self, kernels: "Kernels", routes: Sequence[Route]) -> Result:
        """Called in the worker, with the routes of `op`."""


class Done(NamedTuple):
    result: Any
