"""The order in which results and reports list things."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from opconform.results.checks import CHECK_TRAITS, CHECKS
from opconform.results.model import AbsentFault, Cell, Finding, Loss
from opconform.results.verdicts import FAILURES, Verdict

Placed = TypeVar("Placed", Cell, Finding, AbsentFault, Loss)


def by_place(entries: Iterable[Placed], backends: Sequence[str]) -> list[Placed]:
    """As `results.json` has them: by backend, op and check. Those of one place keep their order."""
    names, checks = ({name: n for n, name in enumerate(each)} for each in (backends, CHECKS))
    return sorted(entries, key=lambda e: (names.get(e.backend, -1), e.op, checks.get(e.check, -1)))


def severity(finding: Finding) -> int:
    """0 is the worst. Trouble with empty tensors ranks lower, and whatever invalid input does lower still."""
    if CHECK_TRAITS[finding.check].of_invalid_input or finding.verdict == Verdict.ACCEPTED:
        return 4 if finding.verdict == Verdict.ACCEPTED else 3
    if finding.verdict == Verdict.SPECIAL:
        return 2
    empty = any(0 in (tensor.shape or ()) for tensor in (*finding.case.inputs, *finding.expected))
    return int(empty or finding.verdict == Verdict.REJECTED)


SEVERITIES = (
    "wrong or crashing on ordinary input",
    "valid input refused, or empty tensors mishandled",
    "NaN, infinity or overflow mishandled",
    "crashing on invalid input",
    "invalid input not refused",
)


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """New before known, then by severity. Among equals, backends take turns and the commonest come first."""

    def tier(finding: Finding) -> tuple[bool, int, bool, int]:
        # A decomposition mostly repeats the finding of one of its steps.
        repeats = CHECK_TRAITS[finding.check].by_steps
        return finding.known, severity(finding), repeats, FAILURES.index(finding.verdict)

    turns: Counter[object] = Counter()

    def turn(finding: Finding) -> int:
        turns[tier(finding), finding.backend] += 1
        return turns[tier(finding), finding.backend]

    # Ordinary users meet a forward fault in float32 sooner than any other.
    likeliest = sorted(findings, key=lambda f: ("float32" not in f.dtypes, f.check != "forward", -f.count))
    return sorted(likeliest, key=lambda finding: (tier(finding), turn(finding)))
