"""How well each backend does, and on how much."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from opconform.results.causes import causes_by_severity
from opconform.results.model import Cell, Counts, Remark, Results
from opconform.results.severity import Severity
from opconform.results.verdicts import FAILURES, GOOD, NOT_JUDGED, Verdict, total

JUDGED = (*GOOD, *FAILURES)


@dataclass(frozen=True)
class Score:
    backend: str
    # As `scored_counts` gives them.
    counts: Counts
    # The ops with a judged case, those of them with no failure, and all that it is measured against.
    ops_judged: int
    ops_clean: int
    ops: int
    # Findings.
    new: int
    known: int
    causes: Counter[Severity]

    @property
    def judged(self) -> int:
        return total(self.counts, JUDGED)

    @property
    def pass_rate(self) -> float | None:
        """The share of judged cases that are right. Show `coverage` beside it."""
        return total(self.counts, GOOD) / self.judged if self.judged else None

    @property
    def coverage(self) -> float | None:
        """The share of all cases that were judged: neither unsupported nor skipped."""
        cases = self.judged + total(self.counts, NOT_JUDGED)
        return self.judged / cases if cases else None


def scores(results: Results, checks: Iterable[str] | None = None) -> list[Score]:
    """One for each backend, over these checks or all.

    A library is measured against every op of the run. A user's own backend, against what it offers.
    """
    wanted = None if checks is None else set(checks)
    cells = [cell for cell in results.cells if wanted is None or cell.check in wanted]
    findings = [finding for finding in results.findings if wanted is None or finding.check in wanted]

    def score(name: str) -> Score:
        own, found = (
            [cell for cell in cells if cell.backend == name],
            [f for f in findings if f.backend == name],
        )
        ops = {cell.op for cell in cells}
        if name in results.offered:
            own = [cell for cell in own if cell.routes]
            ops = {cell.op for cell in own}
        counted = [(cell.op, scored_counts(cell)) for cell in own]
        judged, failing = (
            len({op for op, counts in counted if total(counts, some)}) for some in (JUDGED, FAILURES)
        )
        known = sum(finding.known for finding in found)
        counts, causes = summed(counts for _, counts in counted), causes_by_severity(found)
        return Score(name, counts, judged, judged - failing, len(ops), len(found) - known, known, causes)

    return [score(backend.name) for backend in results.backends]


def scored_counts(cell: Cell) -> Counts:
    """A trial that was skipped for a known crash counts as one. An intended failure does not count."""
    counts = Counter(cell.counts)
    for each in cell.remarked:
        counts[each.verdict] -= each.number
        counts[Verdict.CRASH] += each.number * (each.remark == Remark.KNOWN_CRASH)
    return dict(+counts)


def summed(parts: Iterable[Counts]) -> Counts:
    counts: Counter[Verdict] = Counter()
    for part in parts:
        counts.update(part)
    return dict(counts)


def percent(share: float | None) -> str:
    """Never rounded up to 100%, nor down to 0%."""
    if share is None:
        return "-"
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"
