"""A fuzzing run's new faults. Each is drafted as a rule, so that meeting it again only adds to a count."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from opconform.cases.case_text import comment_lines
from opconform.cases.generator import CaseId
from opconform.known.rule import Rule
from opconform.results.model import Finding
from opconform.runner.accepting import draft, is_established
from opconform.runner.batches import Batches
from opconform.runner.findings import Fault
from opconform.runner.inquiry import Inquiry
from opconform.runner.messages import Record, shown_check
from opconform.runner.presenting import Presentation
from opconform.runner.provenance import command_for
from opconform.runner.request import Request
from opconform.runner.session import Session
from opconform.runner.study import Study
from opconform.runner.tally import Place, Sighting

# Each revision keeps its evidence, so a cell whose failures fit no condition must be left at some point.
MOST_REVISIONS = 50


@dataclass
class _Notes:
    """On one study, as of its last revision."""

    size: tuple[int, ...] = ()
    revisions: int = 0
    most_faults: int = 0
    faults: list[Fault] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    drafts: list[Rule] = field(default_factory=list)
    witnesses: dict[Rule, Record | None] = field(default_factory=dict)
    # The failures that its drafts have explained, those of earlier revisions included.
    repeats: dict[Rule, Sighting] = field(default_factory=dict)


@dataclass(frozen=True)
class News:
    changed: bool
    # Where there is a new fault, and where failures keep escaping the drafts.
    fruitful: set[Place]
    hopeless: set[Place]


class Finds:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._inquiry = Inquiry(session)
        self._notes = defaultdict[Study, _Notes](_Notes)

    @property
    def drafts(self) -> list[Rule]:
        return [rule for notes in self._notes.values() for rule in notes.drafts]

    @property
    def witnesses(self) -> dict[Rule, Record | None]:
        return {rule: record for notes in self._notes.values() for rule, record in notes.witnesses.items()}

    @property
    def findings(self) -> list[Finding]:
        return [finding for notes in self._notes.values() for finding in notes.findings]

    def count_repeats(self, batches: Batches) -> None:
        for notes in self._notes.values():
            for rule in notes.drafts:
                if rule in batches.witnesses:
                    notes.witnesses[rule] = batches.witnesses[rule]
                sighting = batches.tally.known.pop(rule, None)
                if sighting and notes.repeats.setdefault(rule, sighting) is not sighting:
                    notes.repeats[rule].join(sighting)

    def study(self, batches: Batches, places: Collection[Place]) -> News:
        """Finds the causes of the failures that no rule explained. `places` are those that are fuzzed."""
        inquiry, changed, fruitful, hopeless = self._inquiry, False, set(), set()
        if any(evidence.failures for evidence in batches.tally.evidence.values()):
            inquiry.find_causes(batches.tally)
            inquiry.forget_acquitted()
            for study in inquiry.studies:
                notes, book = self._notes[study], study.book
                if notes.size != (size := (len(book.failures), len(book.damaging), len(book.seen.rows))):
                    notes.size, changed = size, True
                    self._redraft(notes, book.faults(), places)
                    fruitful |= {study.place} if len(notes.faults) > notes.most_faults else set()
                    hopeless |= {study.place} if notes.revisions >= MOST_REVISIONS else set()
                    notes.most_faults = max(notes.most_faults, len(notes.faults))
        return News(changed, inquiry.where_seen(fruitful), inquiry.where_seen(hopeless))

    def confirm(self) -> None:
        self._inquiry.confirm(
            [(fault, study) for study, notes in self._notes.items() for fault in notes.faults]
        )

    def faults(self) -> list[Fault]:
        """With their repeats counted in, which are then forgotten. It needs no worker."""
        for study, notes in self._notes.items():
            rules = [draft(self._session, fault) for fault in notes.faults]
            while notes.repeats and rules:
                _, sighting = notes.repeats.popitem()
                notes.faults[study.book.explaining(rules, sighting.smallest) or 0].sighting.join(sighting)
        return [fault for notes in self._notes.values() for fault in notes.faults]

    def _redraft(self, notes: _Notes, faults: list[Fault], places: Collection[Place]) -> None:
        notes.revisions += 1
        notes.faults = faults
        presentation = Presentation(self._session, faults, places)
        notes.findings = with_origins(presentation, presentation.findings)
        notes.drafts = [draft(self._session, fault) for fault in faults if is_established(fault)]
        # Only a rule that holds cases back needs its own case run.
        notes.witnesses = {rule: None for rule in notes.drafts if not rule.deadly}


def with_origins(presentation: Presentation, findings: Sequence[Finding]) -> list[Finding]:
    """Each new finding with the seed that met it, and with a run of that seed named in its case file."""
    session, noted = presentation.session, []
    for fault, finding in zip(presentation.faults, findings, strict=True):
        which = fault.sighting.smallest.source.case
        if isinstance(which, CaseId) and not fault.known:
            request = replace(
                session.request,
                backends=[session.started[finding.backend].info.identity.source],
                ops=[which.op],
                checks=[shown_check(which.check)],
                seed=which.seed,
                cases=max(Request.cases, which.index + 1),
            )
            origin = comment_lines(f"Also found by: {command_for(request)}")
            finding = replace(finding, seed=which.seed, case_file="\n".join([*origin, finding.case_file]))
        noted.append(finding)
    return noted
