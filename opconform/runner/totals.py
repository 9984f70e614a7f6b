"""The cells and known faults of any number of rounds, added up in a fixed amount of memory."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from opconform.checks import Record
from opconform.known import FaultRule
from opconform.results.classes import count_classes
from opconform.results.model import Cell, Place
from opconform.runner.calls import CallLog
from opconform.runner.rounds import Round
from opconform.runner.tally import Fault, Tally, add_counts, count_gradient


class Totals:
    def __init__(self, rules: Sequence[FaultRule]) -> None:
        self.tally = Tally()
        # Those that were run.
        self.places: set[Place] = set()
        self.known: dict[FaultRule, Fault] = {}
        # So that a rule's own case is run once, and not in every round.
        self.own_cases: dict[FaultRule, Record | None] = {}
        self.errors: dict[Place, list[str]] = {}
        self.notes: set[str] = set()
        self.calls = CallLog()
        self._rules = dict.fromkeys(rules)
        self._partly_shown: set[FaultRule] = set()

    def add(self, round_: Round, only: Collection[Place] | None = None) -> None:
        """Its tally is closed. With `only`, no other place's trials are counted."""
        round_.own_cases = {
            rule: record for rule, record in round_.own_cases.items() if rule not in self.own_cases
        }
        self.own_cases |= {rule: record for rule, record in round_.own_cases.items() if rule in self._rules}
        counted = {rule for rule in self._rules if only is None or rule.place in only}
        for fault in round_.known_faults(counted):
            if self.known.setdefault(fault.rule, fault) is not fault:
                self.known[fault.rule].sighting.join(fault.sighting)
        self._partly_shown |= round_.partly_shown
        self.places |= round_.places
        self.notes |= round_.notes
        self.calls.join(round_.calls)
        for place, errors in round_.errors.items():
            self.errors.setdefault(place, []).extend(errors)
        for cell in round_.tally.cells:
            if only is None or cell.place in only:
                self._add_cell(cell)
        for (place, seed), trials in round_.tally.trials.items():
            if only is not None and place not in only:
                continue
            # Only now, since triage may have changed the round's verdicts.
            for tally in (round_.tally, self.tally):
                count_classes(tally.cell(place), trials)
            if seed == round_.plan.request.seed:
                self.tally.trials[place, seed].update(trials)
                self.tally.cell(place).trials = self.tally.trials[place, seed].packed()

    def absent(self, due: Iterable[FaultRule]) -> list[FaultRule]:
        """Of the rules that had the chance to show, those that did not. An error takes that chance away."""
        shown = self.known.keys() | self._partly_shown
        return [rule for rule in due if rule not in shown and rule.place not in self.errors]

    def _add_cell(self, cell: Cell) -> None:
        whole = self.tally.cell(cell.place)
        add_counts(whole, cell)
        for route, by_dtype in cell.gradients.items():
            for dtype, supplies in by_dtype.items():
                for name, supply in supplies.items():
                    count_gradient(whole, route, dtype, name, supply)
        whole.reasons = dict(Counter(whole.reasons) + Counter(cell.reasons))
        for route, variants in cell.conventions.items():
            whole.conventions[route] = variants | whole.conventions.get(route, {})
