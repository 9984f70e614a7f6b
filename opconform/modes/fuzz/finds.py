"""A fuzzing run's new faults. Each is drafted as a rule, so that meeting it again only adds to a count."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial

from opconform.cases.generator import CaseId
from opconform.checks import CHECK_BY_NAME, Record
from opconform.known import FaultRule
from opconform.pipeline import Pipeline
from opconform.plan import Request
from opconform.results.model import Place
from opconform.runner import Fault, Round, Sighting
from opconform.triage import AnyInvestigation, draft, is_established

# Each revision keeps its evidence, so a cell whose failures fit no condition must be left at some point.
MOST_REVISIONS = 50
MOST_DOUBLINGS = 8


@dataclass
class _Notes:
    """On one investigation, as of its last conclusion."""

    faults: list[Fault] = field(default_factory=list)
    revisions: int = 0
    most_faults: int = 0
    drafts: list[FaultRule] = field(default_factory=list)
    own_cases: dict[FaultRule, Record | None] = field(default_factory=dict)
    # The failures that its drafts have explained, those of earlier revisions included.
    repeats: dict[FaultRule, Sighting] = field(default_factory=dict)


@dataclass(frozen=True)
class News:
    changed: bool
    # Where there is a new fault, and where failures keep escaping the drafts.
    fruitful: set[Place]
    hopeless: set[Place]


class Finds:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, self._plan = pipeline, pipeline.plan
        self._notes = defaultdict[AnyInvestigation, _Notes](_Notes)

    def begin_round(self) -> Round:
        round_ = self._pipeline.begin_round([rule for notes in self._notes.values() for rule in notes.drafts])
        for notes in self._notes.values():
            round_.own_cases |= notes.own_cases
        return round_

    def count_repeats(self, round_: Round) -> None:
        """Its tally is closed."""
        for notes in self._notes.values():
            for rule in notes.drafts:
                if rule in round_.own_cases:
                    notes.own_cases[rule] = round_.own_cases[rule]
                sighting = round_.tally.known.pop(rule, None)
                if sighting and notes.repeats.setdefault(rule, sighting) is not sighting:
                    notes.repeats[rule].join(sighting)

    def redraft(self) -> News:
        """For each investigation that has come to a new conclusion."""
        triage, changed, fruitful, hopeless = self._pipeline.triage, False, set(), set()
        for investigation in triage.investigations:
            notes, faults = self._notes[investigation], investigation.faults
            if notes.faults is faults:
                continue
            changed, notes.faults = True, faults
            notes.revisions += 1
            drafts = (draft(self._plan, fault) for fault in faults if is_established(fault))
            # Only a rule that holds cases back needs its own case run. A graph is its rule's pattern.
            notes.drafts = [
                rule if rule.deadly or rule.pattern else replace(rule, case=None) for rule in drafts
            ]
            notes.own_cases = {}
            for fault in faults:
                fault.origin = self._origin(fault)
            if len(faults) > notes.most_faults:
                notes.most_faults = len(faults)
                fruitful.add(investigation.place)
            if notes.revisions >= MOST_REVISIONS:
                hopeless.add(investigation.place)
        return News(changed, triage.where_seen(fruitful), triage.where_seen(hopeless))

    def add_repeats_to_faults(self) -> None:
        for investigation, notes in self._notes.items():
            rules = [draft(self._plan, fault) for fault in notes.faults]
            while notes.repeats and rules:
                _, sighting = notes.repeats.popitem()
                notes.faults[investigation.explaining(rules, sighting.smallest) or 0].sighting.join(sighting)

    def _origin(self, fault: Fault) -> Request | None:
        which, check, _ = fault.sighting.smallest.source
        if not isinstance(which, CaseId):
            return None
        # A check may draw fewer cases than it is asked for, and some only when it fuzzes.
        library, least = self._plan.library, max(Request.cases, which.index + 1)
        count = partial(CHECK_BY_NAME[check].count, library, library[which.op], which.dtype)
        cases = next((least << n for n in range(MOST_DOUBLINGS) if count(least << n) > which.index), None)
        if cases is None:
            return None
        return replace(
            self._plan.request,
            backends=[self._plan.backends[fault.rule.backend].identity.source],
            ops=[which.op],
            checks=[check],
            seed=which.seed,
            cases=cases,
        )
