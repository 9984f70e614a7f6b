"""What the parent and a deputy say to each other, after the plan."""

from enum import Enum, auto
from typing import Any, NamedTuple

from opconform.known import FaultRule


class Order(NamedTuple):
    """It is answered by a packed `Answer`, or by None if the work raised."""

    # The assignment, and the rules that are revoked.
    packed: bytes
    # Those of its rules that the book lacks.
    rules: list[FaultRule]


class Answer(NamedTuple):
    result: Any
    # What the work added to the book.
    revoked: set[FaultRule]
    caveats: dict[str, list[str]]


class Notice(Enum):
    OVERDUE = auto()
    # The parent is about to use a worker of its own for this job.
    STOP_WORKER = auto()
