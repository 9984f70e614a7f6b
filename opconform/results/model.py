"""The contents of `results.json`."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from opconform.results.verdicts import FAILURES, GOOD, Verdict, total

RESULTS_FORMAT = 1

Counts = dict[Verdict, int]


@dataclass(frozen=True)
class TensorData:
    name: str
    dtype: str | None
    shape: list[int] | None
    # In row-major order, with "nan", "inf" and "-inf" as text. None for a type without contents.
    values: list[Any] | None = None


@dataclass(frozen=True)
class CaseData:
    inputs: list[TensorData]
    attrs: dict[str, Any]
    dy: list[TensorData]
    omitted: list[str]
    # The rule that invalid input breaks.
    breaks: str | None


@dataclass(frozen=True)
class BackendData:
    name: str
    version: str
    details: dict[str, str]


@dataclass
class Cell:
    backend: str
    op: str
    check: str
    counts: Counts = field(default_factory=dict)
    # The same counts by route, then by dtype.
    routes: dict[str, dict[str, Counts]] = field(default_factory=dict)
    # Why cases were unsupported or skipped.
    reasons: dict[str, int] = field(default_factory=dict)
    # By route, the variants that fit best among the conventions that it does not declare.
    conventions: dict[str, dict[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    backend: str
    op: str
    check: str
    route: str
    verdict: Verdict
    # What went wrong: an output, a gradient, a rule that was not enforced, or a step of a decomposition.
    part: str
    message: str
    count: int
    dtypes: list[str]
    case: CaseData
    got: list[TensorData]
    expected: list[TensorData]
    unstable: bool = False
    known: bool = False


@dataclass(frozen=True)
class Results:
    opconform: str
    seed: int
    cases: int
    machine: str
    seconds: float
    backends: list[BackendData]
    # Backends that could not start, with the reason.
    unavailable: dict[str, str]
    cells: list[Cell]
    findings: list[Finding]
    # Faults of opconform, an adapter or a spec; never of a library.
    errors: list[str]

    def counts(self, backend: str | None = None, check: str | None = None) -> Counts:
        counts: Counter[Verdict] = Counter()
        for cell in self.cells:
            if backend in (None, cell.backend) and check in (None, cell.check):
                counts.update(cell.counts)
        return dict(counts)

    @property
    def judged(self) -> int:
        return total(self.counts(), (*GOOD, *FAILURES))

    def to_json(self) -> str:
        return json.dumps({"format": RESULTS_FORMAT, **asdict(self)}, allow_nan=False) + "\n"
