"""Which known fault, if any, a failing value belongs to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from opconform.known.rule import Coverage, Rule
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import Array
from opconform.spec.library import Library
from opconform.sweep.number_line import spread
from opconform.sweep.selection import Selection

# A condition takes far longer than a kernel, so it is asked about this many of a call's failing values.
SAMPLES = 8
MOST_HALVINGS = 256


@dataclass(frozen=True)
class Attribution:
    library: Library
    selection: Selection
    rules: Sequence[Rule]

    def applying(self, route: str) -> tuple[bool, ...]:
        """Routes that agree in this share their attributions."""
        return tuple(not rule.routes or route in rule.routes for rule in self.rules)

    def of_call(self, route: str, verdict: Verdict, part: str, positions: Sequence[int]) -> int | None:
        """The rule for a short call that holds only these values."""
        values = np.resize(self.selection.line.values_at(positions), self.selection.short_length)
        case = self.selection.case(self.library, values)
        return Coverage(self.library[case.op], "forward", case).explaining(self.rules, route, verdict, part)

    def of_values(self, route: str, verdict: Verdict, failing: Array) -> Iterator[tuple[int | None, Array]]:
        """The positions in groups, each with its rule. Each value must meet the condition on its own."""
        (part,) = self.library[self.selection.op].outputs
        if not any(
            r.lists(verdict, part) and applies
            for r, applies in zip(self.rules, self.applying(route), strict=True)
        ):
            yield None, failing
            return

        def sampled(group: Array) -> set[int | None]:
            chosen = group[spread(range(group.size), SAMPLES)].tolist()
            return {self.of_call(route, verdict, part, [position]) for position in chosen}

        waiting = [(failing, sampled(failing))]
        # Halving finds the edge of a condition exactly. A condition with no end of edges is given up on.
        halvings = MOST_HALVINGS
        while waiting:
            group, rules = waiting.pop()
            if len(rules) > 1 and (halvings := halvings - 1) >= 0:
                waiting += [(half, sampled(half)) for half in np.array_split(group, 2)]
            else:
                yield None if None in rules else min(rule or 0 for rule in rules), group
