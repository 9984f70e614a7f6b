"""Choices for one case: systematic during the walk, random after it."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

Option = TypeVar("Option")

# The first cases of an op. Their shapes, attributes and value classes are the same for every seed.
WALK = 160
DEFAULT_CASES = 200


class NoSuchChoiceError(Exception):
    """What was drawn so far leaves nothing to choose from, so the case is drawn again."""


@lru_cache(maxsize=1 << 14)
def _order(point: str, options: int, lap: int) -> tuple[int, ...]:
    return tuple(random.Random(f"{point} {lap}").sample(range(options), options))


class Chooser:
    """Each choice point goes through all its options before it repeats one, in an order of its own."""

    def __init__(self, key: str, position: int | None) -> None:
        self.random = random.Random(key)
        self._position = position
        self._entry = ""
        self._choices = 0

    def enter(self, entry: str) -> None:
        self._entry, self._choices = entry, 0

    def pick(self, options: Sequence[Option]) -> Option:
        if not options:
            raise NoSuchChoiceError
        if self._position is None or len(options) > WALK:
            return self.random.choice(options)
        self._choices += 1
        lap, step = divmod(self._position, len(options))
        return options[_order(f"{self._entry} {self._choices}", len(options), lap)[step]]
