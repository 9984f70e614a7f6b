"""Thresholds that were found by experiment, where the drawn cases leave a gap."""

import math
from collections.abc import Iterator
from decimal import ROUND_DOWN, ROUND_UP, Context
from typing import NamedTuple

MOST_DIGITS = 3
# Where the boundary differs from case to case, the next failure may lie further out. One near 88 seldom moves
# by half, and one near 1e19 by orders of magnitude, so the margin is a small power of the number.
MARGIN_POWER = 0.15
LEAST_MARGIN, MOST_MARGIN = 2, 100


class Edge(NamedTuple):
    """In one dtype, a feature's failures lie on one side of this number."""

    feature: str
    dtype: str
    # ">", ">=", "<" or "<=".
    sign: str
    number: float


def threshold_between(passing: float, failing: float) -> tuple[str, float]:
    """A comparison with a short number that is true of `failing`. Both have one sign, and lie close."""
    sign, (low, high) = ">" if failing > passing else "<", sorted((passing, failing))
    for number in _short_numbers(failing, passing):
        if low <= number <= high:
            return sign if number == passing else f"{sign}=", number
    return sign, _rounded(passing, MOST_DIGITS, towards=passing + (passing - failing))


def threshold_beyond(passing: float, failing: float) -> tuple[str, float]:
    """The same with a wide margin."""
    margin = min(max(math.exp(MARGIN_POWER * abs(math.log(abs(passing)))), LEAST_MARGIN), MOST_MARGIN)
    far = passing * margin if abs(passing) > abs(failing) else passing / margin
    return ">" if failing > passing else "<", _rounded(far, 1, towards=far + (far - passing))


def _short_numbers(failing: float, passing: float) -> Iterator[float]:
    yield from (_rounded(failing, digits, passing) for digits in range(1, MOST_DIGITS + 1))
    if 1 < abs(failing) < 2**64:
        yield math.copysign(2 ** round(math.log2(abs(failing))), failing)


def _rounded(number: float, digits: int, towards: float) -> float:
    rounding = ROUND_UP if (towards > number) == (number > 0) else ROUND_DOWN
    return float(Context(digits, rounding).create_decimal(repr(number)))
