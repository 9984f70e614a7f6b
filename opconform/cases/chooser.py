"""Choices for one case: systematic during the walk, random after it."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

Choice = TypeVar("Choice")

# The first cases of an op. Their shapes, attributes and value classes are the same for every seed.
WALK = 160
DEFAULT_CASES = 200


class NoSuchChoiceError(Exception):
    """What was drawn so far leaves nothing to choose from, so the case is drawn again."""


@lru_cache(maxsize=4096)
def _walk(entry: str, choice: int, options: int) -> bytes:
    """The option taken at each position of the walk."""
    laps = (random.Random(f"{entry} {choice} {lap}") for lap in range(-(-WALK // options)))
    return b"".join(bytes(lap.sample(range(options), options)) for lap in laps)


def walked(options: Sequence[Choice], position: int, entry: str) -> Choice:
    """What the walk takes at this position, for an entry's first choice."""
    return options[_walk(entry, 1, len(options))[position]]


class Chooser:
    """Each choice point goes through all its options before it repeats one, in an order of its own."""

    __slots__ = ("_choices", "_entry", "_position", "random")

    def __init__(self, key: str, position: int | None) -> None:
        self.random = random.Random(key)
        self._position = position
        self._entry = ""
        self._choices = 0

    def enter(self, entry: str) -> None:
        self._entry, self._choices = entry, 0

    def pick(self, options: Sequence[Choice]) -> Choice:
        """A choice that the walk covers in full. Use `random` for the detail within a class."""
        count = len(options)
        if not count:
            raise NoSuchChoiceError
        if self._position is None or count > WALK:
            return self.random.choice(options)
        self._choices += 1
        return options[_walk(self._entry, self._choices, count)[self._position]]
