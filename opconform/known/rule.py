"""A known fault, and the failures that it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from opconform.cases.case import Case
from opconform.cases.names import condition_on, names_of
from opconform.results.verdicts import DEATHS, Verdict
from opconform.spec.condition import ALWAYS
from opconform.spec.errors import Location
from opconform.spec.model import Spec

KNOWN_FORMAT = 1
# For a rule that is in no file yet.
NOWHERE = Location(Path(), 0)


@dataclass(frozen=True, eq=False)
class Rule:
    """Where a tuple is empty, anything goes."""

    backend: str
    op: str
    check: str
    verdicts: tuple[Verdict, ...]
    reason: str = ""
    when: str = ALWAYS
    versions: tuple[str, ...] = ()
    isa: tuple[str, ...] = ()
    # The first is the one that `case` fails on.
    routes: tuple[str, ...] = ()
    # The outputs or gradients that come out wrong.
    parts: tuple[str, ...] = ()
    # In the invalid check: the spec's rule that goes unenforced.
    breaks: str = ""
    unstable: bool = False
    link: str = ""
    case: Case | None = None
    where: Location = NOWHERE

    @property
    def place(self) -> tuple[str, str, str]:
        return self.backend, self.op, self.check

    @cached_property
    def deadly(self) -> bool:
        """Whether the cases that it covers must be kept away from a worker."""
        return any(verdict in DEATHS for verdict in self.verdicts)

    @property
    def damaging(self) -> bool:
        """Whether the cases that it covers are run, and may write where they should not."""
        return not self.deadly and not {Verdict.CORRUPTED, Verdict.ACCEPTED}.isdisjoint(self.verdicts)

    def lists(self, verdict: Verdict, part: str) -> bool:
        # A crash or a refusal is about no part, and in the invalid check the part is the broken rule.
        named = not (self.parts and part) or self.check == "invalid" or part_name(part) in self.parts
        return named and verdict in self.verdicts


def part_name(label: str) -> str:
    """The items of a variadic output count as one part."""
    return label.partition("[")[0]


class Coverage:
    """Which rules cover one case. Each condition is evaluated at most once, however many routes ask."""

    def __init__(self, spec: Spec, check: str, case: Case) -> None:
        self._spec, self._check, self._case = spec, check, case
        self._names: dict[str, Any] = {}
        self._met: dict[str, bool] = {}

    def covers(self, rule: Rule, route: str) -> bool:
        if (rule.op, rule.check) != (self._case.op, self._check) or (
            rule.routes and route not in rule.routes
        ):
            return False
        if rule.breaks and rule.breaks != self._case.broken:
            return False
        if rule.when not in self._met:
            self._names = self._names or names_of(self._spec, self._case)
            self._met[rule.when] = condition_on(self._spec, rule.check, rule.when, rule.where).holds(
                self._names
            )
        return self._met[rule.when]

    def deadly(self, rules: Sequence[Rule], route: str) -> int | None:
        """The position of the first rule by which the case could kill a worker."""
        return next((i for i, rule in enumerate(rules) if rule.deadly and self.covers(rule, route)), None)

    def explaining(self, rules: Sequence[Rule], route: str, verdict: Verdict, part: str) -> int | None:
        """The position of the rule for this failure. Of several, the one with fewest verdicts."""
        found = (i for i, rule in enumerate(rules) if rule.lists(verdict, part) and self.covers(rule, route))
        return min(found, key=lambda position: len(rules[position].verdicts), default=None)
