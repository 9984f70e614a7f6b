"""The cells and known faults of many rounds, added up in a fixed amount of memory."""

from collections import Counter
from collections.abc import Iterable, Sequence

from opconform.known.rule import Rule
from opconform.results.model import AbsentFault, Cell
from opconform.runner.batches import Batches
from opconform.runner.findings import Fault, absent_fault
from opconform.runner.messages import Record
from opconform.runner.tally import Place, Tally, count


class Totals:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.tally = Tally()
        self.known: dict[Rule, Fault] = {}
        # So that a rule's own case is run once, and not in every round.
        self.witnesses: dict[Rule, Record | None] = {}
        self.broken: set[Place] = set()
        self._rules = dict.fromkeys(rules)
        self._glimpsed: set[Rule] = set()

    @property
    def places(self) -> set[Place]:
        return {(cell.backend, cell.op, cell.check) for cell in self.tally.cells}

    def add(self, batches: Batches) -> None:
        """Its tally is closed. Rules other than the known ones are passed over."""
        fresh = {
            rule: record
            for rule, record in batches.witnesses.items()
            if rule in self._rules and rule not in self.witnesses
        }
        self.witnesses |= fresh
        batches.witnesses = fresh
        for fault in batches.known_faults():
            if fault.rule in self._rules and self.known.setdefault(fault.rule, fault) is not fault:
                self.known[fault.rule].sighting.join(fault.sighting)
        self._glimpsed |= batches.glimpsed & self._rules.keys()
        self.broken |= batches.broken
        self._add_cells(batches.tally.cells)

    def absent(self) -> list[AbsentFault]:
        """Only rules whose own case was run, without an error. Random cases may miss a fault by chance."""
        places, shown = self.places - self.broken, self.known.keys() | self._glimpsed
        tried = (rule for rule in self._rules if rule.case and rule.place in places)
        return [absent_fault(rule) for rule in tried if rule not in shown]

    def _add_cells(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            whole = self.tally.cell(cell.backend, cell.op, cell.check)
            for route, by_dtype in cell.routes.items():
                for dtype, counts in by_dtype.items():
                    for verdict, number in counts.items():
                        count(whole, route, dtype, verdict, number)
            whole.reasons = dict(Counter(whole.reasons) + Counter(cell.reasons))
            for route, variants in cell.conventions.items():
                whole.conventions[route] = variants | whole.conventions.get(route, {})
