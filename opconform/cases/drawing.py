"""The state of one attempt at a case, and the functions that `draw` can call."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from opconform.cases.chooser import Chooser
from opconform.cases.values import Filler

Function = TypeVar("Function", bound=Callable[..., Any])
Option = TypeVar("Option")

DRAWINGS: dict[str, Callable[..., Any]] = {}


@dataclass
class Draw:
    chooser: Chooser
    filler: Filler
    # The case's class of values, and the dtype of the input being drawn.
    values: str
    dtype: str
    # Small tensors with no empty or size-1 dim and no rank 0: the ground for an invalid case.
    plain: bool = False
    tensors_drawn: int = 0

    def pick(self, options: Sequence[Option]) -> Option:
        """A choice that the walk covers in full. Use `random` for the detail within a class."""
        return self.chooser.pick(options)

    @property
    def random(self) -> Random:
        return self.chooser.random


def drawing(function: Function) -> Function:
    DRAWINGS[function.__name__] = function
    return function
