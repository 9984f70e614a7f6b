"""What changed from one run to another."""

from dataclasses import dataclass, field

from opconform.results.model import Counts, Finding, Results


@dataclass(frozen=True)
class CellChange:
    # As the new run calls it, if it has it.
    backend: str
    op: str
    check: str
    # Those that changed. Empty for the whole cell.
    routes: list[str]
    dtypes: list[str]
    # The counts of those routes and dtypes.
    old: Counts
    new: Counts
    # Such as "judged 200 cases, now none: the library has no such kernel".
    text: str


@dataclass(frozen=True)
class Comparison:
    """Each list of findings is ranked. Ids are unique only within one run."""

    old: Results
    new: Results
    # For each backend that both runs have, by its name in the new run, its name in the old one.
    backends: dict[str, str]
    # Findings of the new run: those whose cause the old run lacks, and those whose cause it has.
    appeared: list[Finding] = field(default_factory=list)
    remaining: list[Finding] = field(default_factory=list)
    # Findings of the old run that the new one lacks: it judged such cases, or it did not.
    fixed: list[Finding] = field(default_factory=list)
    not_rerun: list[Finding] = field(default_factory=list)
    # Rare findings that only one run drew, of the same build with other cases. Neither new nor fixed.
    chance_in_new: list[Finding] = field(default_factory=list)
    chance_in_old: list[Finding] = field(default_factory=list)
    # Of the cases that both runs drew, those whose verdict got worse.
    cases_regressed: list[CellChange] = field(default_factory=list)
    accuracy_dropped: list[CellChange] = field(default_factory=list)
    accuracy_gained: list[CellChange] = field(default_factory=list)
    coverage_lost: list[CellChange] = field(default_factory=list)
    coverage_gained: list[CellChange] = field(default_factory=list)
    # What a reader needs to know to weigh the changes, such as that the seeds differ.
    notes: list[str] = field(default_factory=list)

    @property
    def regressed(self) -> bool:
        return bool(self.appeared or self.cases_regressed or self.accuracy_dropped or self.coverage_lost)
