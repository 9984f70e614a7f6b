"""What one route did on some values, in a size that does not grow with them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import Array

# Of each kind. Past this, the ones that are closest together are joined.
MOST_STRETCHES = 8


@dataclass(frozen=True)
class Peak:
    size: float
    position: int
    got: float
    expected: float


@dataclass(frozen=True)
class Stretch:
    """`count` of the positions from `first` to `last` have the verdict, and both ends do."""

    first: int
    last: int
    count: int
    verdict: Verdict
    # As `NumberLine.side`, which keeps NaNs apart from numbers.
    side: int
    # The place among the backend's rules of the known fault that covers it.
    rule: int | None = None
    # Set where the verdict is that of whole calls, and not of each value: what happened to the first.
    message: str = ""


@dataclass(frozen=True)
class ValueTally:
    counts: dict[Verdict, int] = field(default_factory=dict)
    # By the name of the measure.
    peaks: dict[str, Peak] = field(default_factory=dict)
    stretches: list[Stretch] = field(default_factory=list)
    # By the plot's bin, the worst error in ULP.
    curve: dict[int, float] = field(default_factory=dict)


def merged(tallies: Sequence[ValueTally]) -> ValueTally:
    counts, peaks, curve = Counter[Verdict](), defaultdict(list), dict[int, float]()
    kinds = defaultdict(list)
    for tally in tallies:
        counts.update(tally.counts)
        for measure, peak in tally.peaks.items():
            peaks[measure].append(peak)
        for stretch in tally.stretches:
            kinds[stretch.verdict, stretch.side, stretch.rule, bool(stretch.message)].append(stretch)
        for place, error in tally.curve.items():
            curve[place] = max(error, curve.get(place, 0.0))
    return ValueTally(
        dict(sorted(counts.items())),
        {
            name: max(each, key=lambda peak: (peak.size, -peak.position))
            for name, each in sorted(peaks.items())
        },
        sorted((joined for kind in kinds.values() for joined in _joined(kind)), key=_order),
        dict(sorted(curve.items())),
    )


def stretches_of(positions: Array, verdict: Verdict, side: int, rule: int | None) -> list[Stretch]:
    """`positions` ascend."""
    unbroken = positions[-1] - positions[0] < positions.size
    groups = [positions] if unbroken else np.split(positions, _widest(np.diff(positions)))
    return [Stretch(int(group[0]), int(group[-1]), group.size, verdict, side, rule) for group in groups]


def _widest(steps: Array) -> list[int]:
    """The items that follow the widest gaps. Of equal gaps the first win, however the work was cut up."""
    gaps = np.flatnonzero(steps > 1)
    return sorted((gaps[np.argsort(-steps[gaps], kind="stable")[: MOST_STRETCHES - 1]] + 1).tolist())


def _joined(alike: Iterable[Stretch]) -> list[Stretch]:
    ordered = sorted(alike, key=_order)
    reach = np.maximum.accumulate([stretch.last for stretch in ordered])
    steps = np.array([stretch.first for stretch in ordered[1:]], np.int64) - reach[:-1]
    return [
        replace(ordered[start], last=int(reach[stop - 1]), count=sum(s.count for s in ordered[start:stop]))
        for start, stop in pairwise([0, *_widest(steps), len(ordered)])
    ]


def _order(stretch: Stretch) -> tuple[int, int]:
    return stretch.first, stretch.last
