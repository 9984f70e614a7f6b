"""One line of a benchmark's table."""

from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.page import table


class Figure(NamedTuple):
    measure: str
    value: str
    target: str = ""
    met: bool = True


def figures_table(figures: Sequence[Figure]) -> str:
    rows = [
        (each.measure, each.value, each.target and f"{each.target}: {'met' if each.met else '**missed**'}")
        for each in figures
    ]
    return table(("Measure", "Figure", "Target"), rows)
