"""Findings grouped by root cause. One wrong line that shows in twenty ops is one cause."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from opconform.results.model import Finding
from opconform.results.ranking import ranked
from opconform.results.severity import SEVERITIES, Severity


@dataclass(frozen=True)
class RootCause:
    name: str
    # The first shows it best.
    findings: list[Finding]

    @property
    def lead(self) -> Finding:
        return self.findings[0]

    @property
    def severity(self) -> Severity:
        """That of its worst finding."""
        return min((finding.severity for finding in self.findings), key=SEVERITIES.index)

    @property
    def known(self) -> bool:
        return all(finding.known for finding in self.findings)

    @property
    def ops(self) -> list[str]:
        return sorted({finding.op for finding in self.findings})


def root_causes(findings: Iterable[Finding]) -> list[RootCause]:
    """New before known, then by severity."""
    by_name = defaultdict(list)
    for finding in ranked(findings):
        by_name[finding.backend, finding.cause or finding.id].append(finding)
    return [RootCause(name, alike) for (_, name), alike in by_name.items()]


def causes_by_severity(findings: Iterable[Finding]) -> Counter[Severity]:
    return Counter(cause.severity for cause in root_causes(findings))
