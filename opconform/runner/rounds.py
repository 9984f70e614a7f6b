"""One pass over some batches."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from threading import Lock

from opconform.cases.case import case_dtype
from opconform.cases.generator import CaseId
from opconform.checks import Record, Trial
from opconform.judge.outcome import Outcome
from opconform.known import Extent, FaultRule
from opconform.plan import Plan
from opconform.results.checks import FUSED
from opconform.results.model import ANY_OP, Cell, Place
from opconform.results.verdicts import CrashSkip
from opconform.runner.calls import CallLog
from opconform.runner.tally import Failure, Fault, Sighting, Tally, count, remark_on
from opconform.workers import History

# A new failure holds on to its worker's history, so a long run keeps only the first few of each place.
HISTORIES_KEPT = 16


def _scope(place: Place) -> Place:
    """A rule for graphs holds under every op."""
    return place._replace(op=ANY_OP) if place.check == FUSED else place


@dataclass
class Harvest:
    """What some records of one place come to. A round adds these up."""

    place: Place
    # Those that the records were matched with.
    rules: Sequence[FaultRule]
    # How many more workers' histories its new failures may hold on to.
    histories_left: int = HISTORIES_KEPT
    histories_kept: int = 0
    is_empty: bool = True
    tally: Tally = field(default_factory=Tally)
    calls: CallLog = field(default_factory=CallLog)
    # These are as in `Round`.
    partly_shown: set[FaultRule] = field(default_factory=set)
    held_back: dict[FaultRule, list[Record]] = field(default_factory=dict)
    extents: dict[FaultRule, Extent] = field(default_factory=dict)

    def add(self, plan: Plan, records: Sequence[Record], history: History = ()) -> None:
        self.is_empty = False
        if plan.calls:
            self.calls.add(plan, self.place, records)
        if self.histories_kept >= self.histories_left:
            history = ()
        elif history:
            outcomes = (outcome for record in records for outcome in record.outcomes.values())
            self.histories_kept += any(outcome.is_new_failure for outcome in outcomes)
        for record in records:
            for outcome in record.outcomes.values():
                for position, _ in outcome.explained:
                    self.partly_shown.add(self.rules[position])
            self.tally.add(self.place.backend, record, _dtype_of(plan, record.trial), self.rules, history)


class Round:
    """The records of some batches, and what they say of each rule. Several supervisors add to it at once."""

    def __init__(self, plan: Plan, drafts: Sequence[FaultRule] = ()) -> None:
        """`drafts` are rules for new faults. They explain their failures here as known ones do."""
        self.plan = plan
        self.tally = Tally()
        # Those that have had a record or a batch.
        self.places: set[Place] = set()
        # Faults of ours, by where they happened.
        self.errors: defaultdict[Place, list[str]] = defaultdict(list)
        self.notes: set[str] = set()
        # What each rule's own case gave, if it failed.
        self.own_cases: dict[FaultRule, Record | None] = {}
        # The rules that explained some part of an answer, even if its failure is counted under another.
        self.partly_shown: set[FaultRule] = set()
        # By crash rule: the records of the cases that were skipped for it.
        self.held_back: defaultdict[FaultRule, list[Record]] = defaultdict(list)
        self.extents: defaultdict[FaultRule, Extent] = defaultdict(Extent)
        self.calls = CallLog()
        self._lock = Lock()
        self._rules = defaultdict[Place, list[FaultRule]](list)
        for rule in (*plan.book.rules, *drafts):
            self._rules[_scope(rule.place)].append(rule)
        self._histories = Counter[Place]()

    def rules_for(self, place: Place) -> list[FaultRule]:
        """Its own and those of its steps, as far as they hold."""
        rules = (rule for each in (place, *self.plan.steps_of(place)) for rule in self._rules[_scope(each)])
        return [rule for rule in rules if rule not in self.plan.book.revoked]

    def note_own_case(self, rule: FaultRule, record: Record | None) -> bool:
        """Whether it is the first for the rule. Batches that run at once may each have tried the case."""
        with self._lock:
            is_first = rule not in self.own_cases
            self.own_cases.setdefault(rule, record)
        return is_first

    def new_harvest(self, place: Place) -> Harvest:
        return Harvest(place, self.rules_for(place), HISTORIES_KEPT - self._histories[place])

    def add(self, place: Place, records: Sequence[Record], rules: Sequence[FaultRule]) -> None:
        """`rules` are those that the records were matched with."""
        harvest = Harvest(place, rules)
        harvest.add(self.plan, records)
        self.join(harvest)

    def join(self, harvest: Harvest) -> None:
        if harvest.is_empty:
            return
        with self._lock:
            self.places.add(harvest.place)
            self.tally.join(harvest.tally)
            self.calls.join(harvest.calls)
            self.partly_shown |= harvest.partly_shown
            self._histories[harvest.place] += harvest.histories_kept
            for rule, held in harvest.held_back.items():
                self.held_back[rule] += held
            for rule, extent in harvest.extents.items():
                self.extents[rule].join(extent)

    def known_faults(self, rules: Collection[FaultRule]) -> list[Fault]:
        """Those of these rules that showed. Call it once, after the tally is closed."""
        faults = []
        for rule, record in (dict.fromkeys(self.tally.known) | self.own_cases).items():
            if rule not in rules:
                continue
            sighting, variants = self.tally.known.get(rule), self.tally.evidence[rule.place].variants
            outcome = record and record.outcome(variants.get(record.trial.route))
            holds = rule not in self.plan.book.revoked
            if (
                record
                and outcome
                and holds
                and rule.lists(outcome.verdict, outcome.part, outcome.error, outcome.beyond_narrow)
            ):
                trial = record.trial
                shown = Failure(trial, outcome, trial, _dtype_of(self.plan, trial), record.elements)
                sighting = sighting or self._seen_only_by(rule, shown)
                sighting.step_of |= {held.trial.case.op for held in self.held_back[rule] if held.step}
                sighting.anchors |= {held.trial.case.op for held in self.held_back[rule] if rule.pattern}
            elif sighting:
                shown = sighting.smallest
            else:
                continue
            sighting.dtypes |= {_dtype_of(self.plan, held.trial) for held in self.held_back[rule]}
            faults.append(Fault(rule, sighting, shown, variants.get(shown.trial.route), known=True))
        return faults

    def _seen_only_by(self, rule: FaultRule, shown: Failure) -> Sighting:
        """The rule's own case then counts in its cell, so that no finding stands beside a clean one."""
        sighting = Sighting(shown)
        sighting.add(shown)
        if rule.place in self.places:
            cell = self.tally.cell(rule.place)
            self._count(cell, shown.trial, shown.outcome, rule, 1)
            # It stands in for one of the cases that were held back, so that the cell's total stays.
            own = (each for each in self.held_back[rule] if not each.step and each.trial.case.op == rule.op)
            if held := next(own, None):
                self._count(cell, held.trial, held.outcome(None), rule, -1)
                cell.reasons = dict(Counter(cell.reasons) - Counter([CrashSkip.KNOWN.value]))
        return sighting

    def _count(self, cell: Cell, trial: Trial, outcome: Outcome, rule: FaultRule, number: int) -> None:
        remark = remark_on(outcome.verdict, rule)
        count(
            cell, trial.route, _dtype_of(self.plan, trial), outcome.verdict, number, outcome.ordinary, remark
        )


def _dtype_of(plan: Plan, trial: Trial) -> str:
    which = trial.case
    return which.dtype if isinstance(which, CaseId) else case_dtype(plan.library[which.op], which)
