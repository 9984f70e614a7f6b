"""The contents of `sweep.json`."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from opconform.results.model import BackendData, Counts, Processor
from opconform.results.verdicts import FAILURES, GOOD, Verdict, total

SWEEP_FORMAT = 1

# With "nan", "inf" and "-inf" as text.
Number = float | str


class Measure(StrEnum):
    # In units in the last place of the true result, where neither it nor the input is subnormal or zero.
    ULP = "ulp"
    # The same, among the values that do not fail.
    GOOD = "ulp_good"
    # The same, where one of them is subnormal or zero. A kernel may flush those.
    SUBNORMAL = "ulp_subnormal"
    # As a multiple of what the bound allows. The second is among the values that are beyond the first.
    STRICT = "strict"
    APPROXIMATE = "approximate"


@dataclass(frozen=True)
class Worst:
    size: Number
    input: Number
    got: Number
    expected: Number
    # The name of a case file that was seen to give this answer, if there is one.
    case: str = ""


@dataclass(frozen=True)
class InputRange:
    """It holds `size` inputs. `count` of them have the verdict, both ends among them."""

    verdict: Verdict
    low: Number
    high: Number
    # The ends as bit patterns, in hexadecimal, which tells NaNs apart.
    bits: list[str]
    size: int
    count: int
    # Set where the verdict is that of whole calls, and not of each value: what happened to the first.
    message: str = ""
    known: bool = False
    reason: str = ""
    # The name of a case file that was seen to fail in this way, if there is one.
    case: str = ""


@dataclass(frozen=True)
class RouteSweep:
    backend: str
    # Routes of one backend that agree in all the rest share an entry. The cases are for the first.
    routes: list[str]
    # The variants that fit best, among the conventions that the routes do not declare and that matter.
    conventions: dict[str, str]
    counts: Counts
    # By measure.
    worst: dict[str, Worst]
    # Those that failed or were not judged.
    ranges: list[InputRange]
    # For each of the plot's bins, the worst error in ULP. None where there is none to measure.
    errors: list[Number | None]
    # The bins that a failing range reaches into.
    failing_bins: list[int]


@dataclass(frozen=True)
class Bins:
    """Stretches of finite inputs, in ascending order. Each list has an entry for each."""

    low: list[float] = field(default_factory=list)
    high: list[float] = field(default_factory=list)
    # The widest that each bound gets, in ULP, on a sample of the bin.
    strict: list[float | None] = field(default_factory=list)
    approximate: list[float | None] = field(default_factory=list)


@dataclass(frozen=True)
class Sweep:
    opconform: str
    op: str
    dtype: str
    attrs: dict[str, Any]
    low: Number
    high: Number
    # How many inputs there are. Unless the sweep is incomplete, each route's counts add up to it.
    size: int
    # The most values in one kernel call.
    length: int
    command: str
    cpu: Processor
    seconds: float
    backends: list[BackendData]
    # Backends that were not swept, with the reason.
    unavailable: dict[str, str]
    routes: list[RouteSweep]
    bins: Bins
    # The text of each case file, by name.
    cases: dict[str, str]
    notes: list[str]
    # Faults of opconform, an adapter or a spec; never of a library.
    errors: list[str]
    # Why the sweep ended before its work did, if it did.
    incomplete: str = ""

    @property
    def judged(self) -> int:
        return sum(total(route.counts, (*GOOD, *FAILURES)) for route in self.routes)

    def failing(self, known: bool) -> list[InputRange]:
        ranges = (each for route in self.routes for each in route.ranges)
        return [each for each in ranges if each.verdict in FAILURES and each.known == known]

    def to_json(self) -> str:
        return json.dumps({"format": SWEEP_FORMAT, **asdict(self)}, allow_nan=False) + "\n"


def case_name(label: str, text: str) -> str:
    """It ends in a hash of the text, so two cases never share a name."""
    digest = hashlib.sha256(text.encode("utf-8", "backslashreplace")).hexdigest()[:8]
    return f"{re.sub('[^A-Za-z0-9_-]', '_', label)[-100:]}-{digest}.yaml"
