"""Running a list of batches into a tally, and the cases of the known faults after them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from threading import Lock

from opconform.backends.protocol import UnavailableError
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.traits import Traits, traits
from opconform.causes.rebuilding import case_dtype
from opconform.known.rule import Rule
from opconform.results.model import AbsentFault
from opconform.results.verdicts import FAILURES, Verdict
from opconform.runner.drawing import drawn
from opconform.runner.findings import Fault, absent_fault
from opconform.runner.growth import GROWTH_BYTES
from opconform.runner.lane import History, Lane, LaneError
from opconform.runner.messages import KNOWN_CRASH, Batch, Record, Trial, shown_check
from opconform.runner.starting import Started
from opconform.runner.stops import Stops
from opconform.runner.tally import Failure, Place, Sighting, Tally, count, place_of
from opconform.runner.witnessing import Witnessing
from opconform.spec.library import Library
from opconform.spec.steps import called_in_define

HISTORIES_KEPT = 16


class Batches:
    """Its `run` is called from several lanes at once."""

    def __init__(self, library: Library, started: Mapping[str, Started], rules: Sequence[Rule]) -> None:
        self.library = library
        self.started = started
        self.tally = Tally()
        self.errors: list[str] = []
        # Where they happened.
        self.broken: set[Place] = set()
        self.notes: set[str] = set()
        # What the case of each rule gave, if it failed.
        self.witnesses: dict[Rule, Record | None] = {}
        # Rules that showed in one part of an answer whose failure is counted under another.
        self.glimpsed: set[Rule] = set()
        self._rules = defaultdict(list)
        for rule in rules:
            self._rules[rule.place].append(rule)
        # The ops in whose decompositions a rule held a step back.
        self._held_steps = defaultdict[Rule, set[str]](set)
        self._stood_for: dict[Rule, Trial] = {}
        self._places: set[Place] = set()
        self._histories = Counter[Place]()
        self._lock = Lock()

    def run(self, lane: Lane, name: str, batch: Batch) -> None:
        self._places.add(place := place_of((name, batch)))
        own = self._rules[place]
        steps = called_in_define(self.library[batch.op]) if batch.check == "decomposed" else ()
        rules = [*own, *(rule for step in steps for rule in self._rules[name, step, "forward"])]
        held, met = defaultdict[Rule, list[Record]](list), set(own)

        def take(records: Sequence[Record], history: History) -> None:
            with self._lock:
                history = self._worth_keeping((name, batch.op, batch.check), records, history)
                for record in records:
                    known = [o for o in record.outcomes.values() if o.rule is not None] if rules else []
                    met.update(rules[outcome.rule] for outcome in known if outcome.rule is not None)
                    if known and known[0].verdict == Verdict.SKIPPED and known[0].rule is not None:
                        held[rules[known[0].rule]].append(record)
                    else:
                        self._count(name, record, rules, history)

        try:
            if lane.run_batch(self.started[name].launch, batch, Stops(self._traits_of), take, rules):
                self.notes.add(
                    f"{name} may leak memory: a worker had grown by {GROWTH_BYTES / 2**30:.2g} GiB "
                    f"while it ran {batch.op} {shown_check(batch.check)}, and was replaced."
                )
            # After the batch, because a copy of a worker that has yet to run the op may be of no use.
            witnessing = Witnessing(self.library, lane, self.started[name], rules)
            for rule in (rule for rule in rules if rule in met):
                self._witness(witnessing, rule, held[rule])
        except (LaneError, UnavailableError) as error:
            self.errors.append(f"{name} {batch.op} {batch.check}: {error}")
            self.broken.add(place)

    def _worth_keeping(self, place: Place, records: Sequence[Record], history: History) -> History:
        """A new failure holds on to it, so a long run keeps only the first few of each place."""
        if self._histories[place] >= HISTORIES_KEPT:
            return ()
        outcomes = (outcome for record in records for outcome in record.outcomes.values())
        self._histories[place] += any(each.rule is None and each.verdict in FAILURES for each in outcomes)
        return history

    def known_faults(self) -> list[Fault]:
        """Those that showed. Call it once the tally is closed."""
        faults = []
        for rule, record in (dict.fromkeys(self.tally.known) | self.witnesses).items():
            sighting, variants = (
                self.tally.known.get(rule),
                self.tally.evidence[rule.place].variants,
            )
            outcome = record and record.outcome(variants.get(record.trial.route))
            if record and outcome and rule.case and rule.lists(outcome.verdict, outcome.part):
                shown = Failure(
                    record.trial, outcome, record.trial, self._dtype(record.trial), record.elements
                )
                sighting = self.tally.known[rule] = sighting or self._seen_only_by(rule, shown)
                sighting.step_of |= self._held_steps[rule]
            elif sighting:
                shown = sighting.smallest
            else:
                continue
            faults.append(Fault(rule, sighting, shown, variants.get(shown.trial.route), known=True))
        return faults

    def absent(self, rules: Sequence[Rule]) -> list[AbsentFault]:
        """Those of the rules that did not show, in places that had no error."""
        shown = {fault.rule for fault in self.known_faults()} | self.glimpsed
        return [absent_fault(rule) for rule in rules if rule not in shown and rule.place not in self.broken]

    def _seen_only_by(self, rule: Rule, shown: Failure) -> Sighting:
        """The rule's own case then counts in its cell, so that no finding stands beside a clean one."""
        sighting = Sighting(shown)
        sighting.add(shown)
        if rule.place in self._places:
            cell = self.tally.cell(*rule.place)
            count(cell, shown.trial.route, shown.dtype, shown.outcome.verdict, 1)
            # It stands in for one of the cases that were held back, so that the cell's total stays.
            if held := self._stood_for.get(rule):
                count(cell, held.route, self._dtype(held), Verdict.SKIPPED, -1)
                cell.reasons = dict(Counter(cell.reasons) - Counter([KNOWN_CRASH]))
        return sighting

    def _witness(self, witnessing: Witnessing, rule: Rule, held: Sequence[Record]) -> None:
        if rule not in self.witnesses:
            record = witnessing.own_case(rule)
            with self._lock:
                # A case that now fails in another way is a new failure like any other.
                first = self.witnesses.setdefault(rule, record) is record
                if (
                    first
                    and record
                    and all(
                        outcome.rule is None and outcome.verdict in FAILURES
                        for outcome in record.outcomes.values()
                    )
                ):
                    self._count(rule.backend, record, witnessing.rules)
        witness = self.witnesses[rule]
        shown = witness is not None and witnessing.shows(rule, witness)
        records = held if shown else list(witnessing.held_back(rule, held))
        with self._lock:
            if shown and held and not held[0].step:
                self._stood_for.setdefault(rule, held[0].trial)
            self._held_steps[rule] |= {record.trial.case.op for record in held if record.step}
            for record in records:
                self._count(rule.backend, record, witnessing.rules)

    def _count(self, name: str, record: Record, rules: Sequence[Rule], history: History = ()) -> None:
        self.glimpsed.update(rules[each] for outcome in record.outcomes.values() for each in outcome.beside)
        self.tally.add(name, record, self._dtype(record.trial), rules, history)

    def _dtype(self, trial: Trial) -> str:
        which = trial.case
        return which.dtype if isinstance(which, CaseId) else case_dtype(self.library[which.op], which)

    def _traits_of(self, which: CaseId | Case) -> Traits:
        return traits(self.library[which.op], drawn(self.library, which))
