"""The state of one attempt at a case, and the functions that `draw` can call."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from numpy.random import Generator

from opconform.cases.chooser import Chooser
from opconform.cases.values import OFFSETS, Filler

DrawFunction = TypeVar("DrawFunction", bound=Callable[..., Any])

DRAWINGS: dict[str, Callable[..., Any]] = {}
# The same functions, as they are without steering.
USUAL: dict[str, Callable[..., Any]] = {}


class Draw:
    __slots__ = ("dtype", "enter", "filler", "pick", "plain", "random", "steering", "tensors_drawn", "values")

    def __init__(self, chooser: Chooser, rng: Generator, values: str, dtype: str, plain: bool) -> None:
        self.enter, self.pick, self.random = chooser.enter, chooser.pick, chooser.random
        self.filler = Filler(rng, chooser.pick(OFFSETS))
        # The case's class of values, and the dtype of the input being drawn.
        self.values = values
        self.dtype = dtype
        # Small tensors with no empty or size-1 dim and no rank 0: the ground for an invalid case.
        self.plain = plain
        self.tensors_drawn = 0
        # It is called in place of each drawing function, with that function first. See `series`.
        self.steering: Callable[..., Any] | None = None

    def call(self, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if name not in DRAWINGS:
            raise TypeError("arithmetic on tensors belongs in 'define' and 'gradient'")
        return DRAWINGS[name](self, *args, **keywords)


def steerable(function: DrawFunction) -> DrawFunction:
    @wraps(function)
    def steered(draw: Draw, *args: Any, **keywords: Any) -> Any:
        if draw.steering is None:
            return function(draw, *args, **keywords)
        return draw.steering(function, draw, *args, **keywords)

    USUAL[function.__name__] = function
    return cast(DrawFunction, steered)


def drawing(function: DrawFunction) -> DrawFunction:
    if function.__name__ in DRAWINGS:
        raise ValueError(f"two drawing functions are named {function.__name__}")
    DRAWINGS[function.__name__] = steered = steerable(function)
    return steered
