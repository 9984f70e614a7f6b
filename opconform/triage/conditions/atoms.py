"""The simple statements that conditions are made of, and the cases of which each is true."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

import numpy as np

from opconform.spec.contents import SUMMARIES
from opconform.spec.dtypes import (
    ALL_DTYPES,
    BITS,
    FLOAT_FORMATS,
    HALF_FLOATS,
    UNSIGNED,
    Array,
)
from opconform.triage.conditions.edges import Edge
from opconform.triage.conditions.features import Feature, dtype_feature

COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
# Round numbers, and the last whole numbers that float32, int32 and float64 hold.
_SIZES = sorted(
    {float(f"{digit}e{power}") for digit in (1, 2, 5) for power in range(-1, 3)}
    | {float(f"1e{power}") for power in (*range(-8, 11), *range(-38, 39, 4), -300, -100, 100, 300)}
    | {80.0, 700.0, 2.0**24, 2.0**31, 2.0**53}
)
ROUND_NUMBERS = (*(-size for size in reversed(_SIZES)), 0.0, *_SIZES)
DTYPE_GROUPS = (
    HALF_FLOATS,
    ("float32", "float64"),
    UNSIGNED,
    ("int64", "uint64"),
    ("int32", "int64", "uint32", "uint64"),
    ("int8", "int16", "uint8", "uint16"),
    tuple(dtype for dtype in FLOAT_FORMATS if BITS[dtype] == 8),
    ("int4", "uint4"),
)
MOST_THRESHOLDS = 40
_READS_VALUES = re.compile(rf"\b(?:{'|'.join(SUMMARIES)})\(")


@dataclass(frozen=True)
class Atom:
    source: str
    oddness: float
    # For a threshold: what it shares with the same comparison at other numbers.
    family: str = ""
    # It grows with the cases that a threshold admits.
    reach: float = 0
    # Whether the true boundary may well lie beyond the failures seen.
    blurred: bool = False
    # The feature that it compares, if that is a magnitude; and whether experiments found its number.
    magnitude: str = ""
    searched: bool = False

    @property
    def of_values(self) -> bool:
        return _READS_VALUES.search(self.source) is not None

    @property
    def is_sign(self) -> bool:
        return self.reach == 0


def atoms_of(
    features: Sequence[Feature], measured: Array, edges: Sequence[Edge] = ()
) -> tuple[list[Atom], Array]:
    """The atoms that tell some of these cases from others, and a row of truth values for each."""
    atoms, rows, columns = [], [], dict(zip(features, measured.T, strict=True))
    for feature, column in columns.items():
        own = [edge for edge in edges if edge.feature == feature.source]
        found = chain(_KINDS[feature.kind](feature, column), _searched(feature, own, columns))
        for atom, truth in found:
            if 0 < np.count_nonzero(truth) < truth.size:
                atoms.append(atom)
                rows.append(truth)
    return atoms, np.array(rows, bool).reshape(len(rows), len(measured))


def _truths(feature: Feature, column: Array) -> Iterator[tuple[Atom, Array]]:
    yield Atom(feature.source, feature.oddness), column == 1
    yield Atom(_negated(feature.source), feature.oddness + 0.5), column == 0


def _negated(source: str) -> str:
    if source.startswith("some("):
        return f"not {source}"
    for sign, opposite in ((" != ", " == "), (" == ", " != "), (" < ", " >= "), (" in ", " not in ")):
        if sign in source and " for " not in source.rpartition(sign)[0]:
            return opposite.join(source.rsplit(sign, 1))
    return f"not {source}"


def _choices(feature: Feature, column: Array) -> Iterator[tuple[Atom, Array]]:
    def among(choices: Sequence[str]) -> Array:
        return np.isin(column, [feature.choices.index(choice) for choice in choices])

    if feature.choices == ALL_DTYPES and feature.source.startswith("dtype("):
        floating = feature.source.replace("dtype", "is_floating", 1)
        yield from _truths(Feature(floating, "truth", -0.6), among(list(FLOAT_FORMATS)))
        for group in DTYPE_GROUPS:
            yield from _truths(Feature(f"{feature.source} in {list(group)}", "truth", 1), among(group))
    for choice in feature.choices:
        yield from _truths(Feature(f"{feature.source} == {choice!r}", "truth"), among([choice]))


def _counts(feature: Feature, column: Array) -> Iterator[tuple[Atom, Array]]:
    seen = [int(number) for number in np.unique(column[np.isfinite(column)])]
    if len(seen) > MOST_THRESHOLDS:
        nearest = sorted(seen, key=abs)[:MOST_THRESHOLDS]
        # Bisection leaves a pass and a failure side by side.
        edges = {number + 1 for number in seen} & {*seen}
        seen = sorted({*nearest, *edges, *(2**power + step for power in range(5, 21) for step in (0, 1))})
    source, oddness = feature.source, feature.oddness
    for number in seen:
        # A sign says more than any other threshold.
        sign = 0.0 if number == 0 else 1.0
        yield Atom(f"{source} >= {number}", oddness + sign, f"{source} >", -number), column >= number
        # Faults lie beyond a size far more often than short of it.
        yield (
            Atom(f"{source} < {number}", oddness + sign + 4 * (number > 2), f"{source} <", number, True),
            column < number,
        )
        if abs(number) <= 64:
            yield Atom(f"{source} == {number}", oddness + (0.5 if abs(number) < 2 else 3)), column == number
        if abs(number) <= 2:
            yield Atom(f"{source} != {number}", oddness + 5), (column != number) & ~np.isnan(column)


def _magnitudes(feature: Feature, column: Array) -> Iterator[tuple[Atom, Array]]:
    source = feature.source
    for number in ROUND_NUMBERS:
        for sign in COMPARISONS if number == 0 else ((">", "<") if number > 0 else ("<", ">")):
            yield _threshold(feature, sign, number), COMPARISONS[sign](column, number)
    for sign, truth in (("==", column == 0), ("!=", (column != 0) & ~np.isnan(column))):
        yield Atom(f"{source} {sign} 0", feature.oddness + 2), truth


@lru_cache(maxsize=1 << 15)
def _threshold(feature: Feature, sign: str, number: float) -> Atom:
    source = feature.source
    inward = number != 0 and (sign[0] == "<") == (number > 0) and abs(number) > 1
    oddness = feature.oddness + (number != 0) + 6 * inward
    reach = number if sign[0] == "<" else -number
    return Atom(f"{source} {sign} {_text(number)}", oddness, f"{source} {sign[0]}", reach, True, source)


def _text(number: float) -> str:
    """A large power of two is written in full, and any other number has few digits."""
    short = f"{number:g}"
    return short if float(short) == number else str(int(number))


def _searched(
    feature: Feature, edges: Sequence[Edge], columns: Mapping[Feature, Array]
) -> Iterator[tuple[Atom, Array]]:
    """An atom for each edge. Edges that differ by dtype, as those of overflow do, make one more together."""
    widest = defaultdict[str, dict[str, tuple[float, float]]](dict)
    for edge in edges:
        atom = replace(_threshold(feature, edge.sign, edge.number), searched=True)
        yield atom, COMPARISONS[edge.sign](columns[feature], edge.number)
        by_dtype, entry = widest[edge.sign[0]], (atom.reach, edge.number)
        by_dtype[edge.dtype] = max(entry, by_dtype.get(edge.dtype, entry))
    for side, by_dtype in widest.items():
        (_, rest), chooser = max(by_dtype.values()), dtype_feature(list(columns))
        apart = {dtype: n for dtype, (_, n) in sorted(by_dtype.items()) if not 0.5 < n / rest < 2}
        if chooser and apart:
            sign = max(edge.sign for edge in edges if edge.sign[0] == side)
            choices = "".join(
                f"{_text(n)} if {chooser.source} == {dtype!r} else " for dtype, n in apart.items()
            )
            numbers = np.array([apart.get(dtype, rest) for dtype in ALL_DTYPES])[columns[chooser].astype(int)]
            source = f"{feature.source} {sign} ({choices}{_text(rest)})"
            atom = replace(_threshold(feature, sign, rest), source=source, searched=True)
            yield replace(atom, oddness=atom.oddness + 1), COMPARISONS[sign](columns[feature], numbers)


_KINDS = {"truth": _truths, "choice": _choices, "count": _counts, "magnitude": _magnitudes}
