"""Choices for one case: systematic during the walk, random after it."""

import random
from collections.abc import MutableSequence, Sequence
from functools import lru_cache
from hashlib import sha512
from typing import Any, TypeVar

Option = TypeVar("Option")

# The first cases of an op. Their shapes, attributes and value classes are the same for every seed.
WALK = 160
DEFAULT_CASES = 200
# Beyond this many, `random.sample` may change its method.
FEW_OPTIONS = 21


class NoSuchChoiceError(Exception):
    """What was drawn so far leaves nothing to choose from, so the case is drawn again."""


@lru_cache(maxsize=4096)
def _walk(entry: str, choice: int, options: int) -> bytes:
    """The option taken at each position of the walk."""
    laps = (Chance(f"{entry} {choice} {lap}") for lap in range(-(-WALK // options)))
    return b"".join(bytes(lap.distinct(range(options), options)) for lap in laps)


def walked(options: Sequence[Option], position: int, entry: str) -> Option:
    """What the walk takes at this position, for an entry's first choice."""
    return options[_walk(entry, 1, len(options))[position]]


class Chance(random.Random):
    """Gives what `random.Random` gives for the same key, with fewer calls for each number."""

    def __init__(self, key: str) -> None:
        text = key.encode()
        super(random.Random, self).seed(int.from_bytes(text + sha512(text).digest()))

    def below(self, count: int) -> int:
        if count < 1:
            raise ValueError("there is nothing to choose from")
        bits = count.bit_length()
        while (number := self.getrandbits(bits)) >= count:
            pass
        return number

    def randint(self, a: int, b: int) -> int:
        return a + self.below(b - a + 1)

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self.below(last + 1)
            x[last], x[other] = x[other], x[last]

    def among(self, options: Sequence[Option], count: int) -> list[Option]:
        """As `choice`, so many times."""
        return [options[self.below(len(options))] for _ in range(count)]

    def distinct(self, options: Sequence[Option], count: int) -> list[Option]:
        """As `sample`."""
        if not 0 <= count <= len(options) <= FEW_OPTIONS:
            return self.sample(options, count)
        pool, chosen = list(options), []
        for _ in range(count):
            place = self.below(len(pool))
            chosen.append(pool[place])
            pool[place] = pool[-1]
            pool.pop()
        return chosen


class Chooser:
    """Each choice point goes through all its options before it repeats one, in an order of its own."""

    __slots__ = ("_choices", "_entry", "_position", "random")

    def __init__(self, key: str, position: int | None) -> None:
        self.random = Chance(key)
        self._position = position
        self._entry = ""
        self._choices = 0

    def enter(self, entry: str) -> None:
        self._entry, self._choices = entry, 0

    def pick(self, options: Sequence[Option]) -> Option:
        """A choice that the walk covers in full. Use `random` for the detail within a class."""
        count = len(options)
        if not count:
            raise NoSuchChoiceError
        if self._position is None or count > WALK:
            return options[self.random.below(count)]
        self._choices += 1
        return options[_walk(self._entry, self._choices, count)[self._position]]
