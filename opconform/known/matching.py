"""The one place where a failure is matched to a known fault."""

from collections.abc import Sequence
from typing import Any

from opconform.cases.case import Case
from opconform.cases.names import condition_on, names_of
from opconform.judge.outcome import Outcome
from opconform.known.rule import FaultRule
from opconform.results.verdicts import Verdict
from opconform.spec.model import Spec


class Matcher:
    """It asks rules about one case. Each condition is evaluated at most once, however many routes ask."""

    def __init__(self, spec: Spec, check: str, case: Case) -> None:
        self._spec, self._check, self._case = spec, check, case
        self._names: dict[str, Any] = {}
        self._met: dict[str, bool] = {}

    def covers(self, rule: FaultRule, route: str) -> bool:
        if (rule.op, rule.check) != (self._case.op, self._check):
            return False
        if rule.routes and route not in rule.routes:
            return False
        if rule.breaks and rule.breaks != self._case.broken:
            return False
        if rule.when not in self._met:
            self._names = self._names or names_of(self._spec, self._case)
            condition = condition_on(self._spec, rule.check, rule.when, rule.where)
            self._met[rule.when] = condition.holds(self._names)
        return self._met[rule.when]

    def deadly(self, rules: Sequence[FaultRule], route: str) -> int | None:
        """The position of the first rule by which the case could kill a worker."""
        return next((i for i, rule in enumerate(rules) if rule.deadly and self.covers(rule, route)), None)

    def explaining(
        self,
        rules: Sequence[FaultRule],
        route: str,
        verdict: Verdict,
        part: str,
        error: float = 0,
        beyond_narrow: bool = False,
    ) -> int | None:
        """The position of the rule for this failure. Of several, the one with fewest verdicts."""
        failure = (verdict, part, error, beyond_narrow)
        found = (i for i, rule in enumerate(rules) if rule.lists(*failure) and self.covers(rule, route))
        return min(found, key=lambda position: len(rules[position].verdicts), default=None)

    def with_share(self, rules: Sequence[FaultRule], route: str) -> tuple[int, ...]:
        """The positions of the rules whose share this case counts towards."""
        return tuple(i for i, rule in enumerate(rules) if rule.share is not None and self.covers(rule, route))

    def match(
        self, outcome: Outcome, rules: Sequence[FaultRule], route: str, preferred: int | None = None
    ) -> Outcome:
        """The outcome with its rule, if every wrong part has one. Otherwise, the parts that have none."""

        def rule_for(part: Outcome) -> int | None:
            failure = (route, part.verdict, part.part, part.error, part.beyond_narrow)
            if preferred is not None and self.explaining([rules[preferred]], *failure) is not None:
                return preferred
            return self.explaining(rules, *failure)

        parts = [(each._replace(also=()), rule_for(each)) for each in (outcome, *outcome.also)]
        explained = tuple((rule, part.error) for part, rule in parts if rule is not None)
        if new := [part for part, rule in parts if rule is None]:
            outcome = new[0]._replace(evidence=outcome.evidence, also=tuple(new[1:]), rule=None)
        else:
            outcome = outcome._replace(rule=parts[0][1])
        return outcome._replace(explained=explained, covered=self.with_share(rules, route))
