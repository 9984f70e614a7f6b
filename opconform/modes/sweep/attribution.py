"""Which known fault, if any, a failing value belongs to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from opconform.known import FaultRule, Matcher
from opconform.modes.sweep.number_line import spread
from opconform.modes.sweep.selection import Selection
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import Array, TensorType
from opconform.spec.library import SpecLibrary

# A condition takes far longer than a kernel, so it is asked about this many of a call's failing values.
SAMPLES = 8
MOST_HALVINGS = 256


@dataclass(frozen=True)
class Attribution:
    library: SpecLibrary
    selection: Selection
    rules: Sequence[FaultRule]

    def applying(self, route: str) -> tuple[bool, ...]:
        """Routes that agree in this share their attributions."""
        return tuple(not rule.routes or route in rule.routes for rule in self.rules)

    def of_span(self, route: str, verdict: Verdict, part: str, span: range) -> list[tuple[int | None, range]]:
        """For the failure of whole calls: the span in order, cut where the rule changes."""
        groups = sorted(
            (int(group[0]), int(group[-1]) + 1, rule)
            for call in self.selection.calls(span)
            for rule, group in self.of_values(route, verdict, np.arange(call.start, call.stop), call, part)
        )
        runs = [list(run) for _, run in groupby(groups, key=lambda group: group[2])]
        return [(run[0][2], range(run[0][0], run[-1][1])) for run in runs]

    def of_values(
        self, route: str, verdict: Verdict, failing: Array, call: range, part: str | None = None
    ) -> Iterator[tuple[int | None, Array]]:
        """The positions in groups, each with its rule. Each value must meet the condition on its own."""
        spec, length = self.library[self.selection.op], self.selection.padded_size(len(call))
        part = next(iter(spec.outputs)) if part is None else part
        if not any(
            r.lists(verdict, part) and applies
            for r, applies in zip(self.rules, self.applying(route), strict=True)
        ):
            yield None, failing
            return

        like = self.selection.case(self.library, self.selection.line.values_at(failing[:1].tolist()))
        outputs = tuple(TensorType(y.dtype, (length,)) for y in like.outputs)

        def rule_for(position: int) -> int | None:
            """As if a call of the real length held nothing else."""
            values = np.broadcast_to(self.selection.line.values_at([position]), length)
            case = replace(like, inputs=(values,), outputs=outputs)
            return Matcher(spec, "forward", case).explaining(self.rules, route, verdict, part)

        def sampled(group: Array) -> set[int | None]:
            return set(map(rule_for, group[spread(range(group.size), SAMPLES)].tolist()))

        waiting = [(failing, sampled(failing))]
        # Halving finds the edge of a condition exactly. A condition with no end of edges is given up on.
        halvings = MOST_HALVINGS
        while waiting:
            group, rules = waiting.pop()
            if len(rules) > 1 and (halvings := halvings - 1) >= 0:
                waiting += [(half, sampled(half)) for half in np.array_split(group, 2)]
            else:
                yield None if None in rules else min(rule or 0 for rule in rules), group
