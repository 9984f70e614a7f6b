"""Work that a supervisor does in the parent or in a deputy alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from opconform.known import FaultRule
from opconform.plan import Plan
from opconform.workers import Supervisor

Result = TypeVar("Result")


class Assignment(ABC, Generic[Result]):
    """It and its result may be pickled, so only what it returns is sure to reach its sender."""

    @property
    def rules(self) -> Sequence[FaultRule]:
        """Those that are to keep their identity on the way there and back, as those of the plan's book do."""
        return ()

    @abstractmethod
    def do(self, plan: Plan, supervisor: Supervisor, overdue: Callable[[], bool]) -> Result:
        """`overdue` is the session's."""
