"""The order in which results and reports list things."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from opconform.results.checks import CHECK_TRAITS, CHECKS
from opconform.results.model import AbsentFault, Cell, Finding, Loss
from opconform.results.severity import SEVERITIES
from opconform.results.verdicts import FAILURES

Placed = TypeVar("Placed", Cell, Finding, AbsentFault, Loss)


def by_place(entries: Iterable[Placed], backends: Sequence[str]) -> list[Placed]:
    """As `results.json` has them: by backend, op and check. Those of one place keep their order."""
    names, checks = ({name: n for n, name in enumerate(each)} for each in (backends, CHECKS))
    return sorted(entries, key=lambda e: (names.get(e.backend, -1), e.op, checks.get(e.check, -1)))


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """New before known, then by severity. Among equals, backends take turns and the commonest come first."""

    def tier(finding: Finding) -> tuple[bool, int, bool, int]:
        # A decomposition mostly repeats the finding of one of its steps.
        repeats = CHECK_TRAITS[finding.check].by_steps
        return finding.known, SEVERITIES.index(finding.severity), repeats, FAILURES.index(finding.verdict)

    turns: Counter[object] = Counter()

    def turn(finding: Finding) -> int:
        turns[tier(finding), finding.backend] += 1
        return turns[tier(finding), finding.backend]

    # Ordinary users meet a forward fault in float32 sooner than any other.
    likeliest = sorted(findings, key=lambda f: ("float32" not in f.dtypes, f.check != "forward", -f.count))
    return sorted(likeliest, key=lambda finding: (tier(finding), turn(finding)))
