"""How bad a known fault is: the size of its errors, and the share of the cases that it covers which fail.

`accept` measures both. A run that finds either far exceeded has met another bug under the same rule.
The series of classes is in no group, and counts towards neither the share nor the typical error. It would
outweigh all other cases, and a rule may have been measured without it.
"""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import median_high

from opconform.judge.outcome import Outcome
from opconform.known.rule import ERROR_MARGIN, ErrorSize, FaultRule
from opconform.results.verdicts import GOOD

# A share may grow by this factor in its odds, since runs mix the walk, random cases and dtypes differently.
ODDS_MARGIN = 4
# Half of a fault's errors lie above its typical one. More than this share far above it is a change.
LARGE_ERRORS = 0.75
# How unlikely a count must be, beyond those margins.
LUCK = 1e-4
# A group of trials that is smaller says little about its own share.
LEAST_GROUP = 20


@dataclass
class Extent:
    """What became of the judged trials that one rule covers."""

    # By route, and by a group of cases that are drawn alike.
    covered: Counter[tuple[str, object]] = field(default_factory=Counter)
    failed: Counter[tuple[str, object]] = field(default_factory=Counter)
    # By route and size.
    errors: Counter[tuple[str, float]] = field(default_factory=Counter)
    # These three take in the trials that are in no group.
    tried: int = 0
    passed: int = 0
    worst: float = 0

    def add(self, position: int, outcome: Outcome, route: str, group: object | None) -> None:
        """`position` is the rule's among those that the outcome was matched with."""
        explained = [error for rule, error in outcome.explained if rule == position]
        if not (explained or position in outcome.covered):
            return
        error = max(explained, default=0)
        self.tried += 1
        self.passed += outcome.verdict in GOOD
        self.worst = max(self.worst, error)
        if group is not None:
            self.covered[route, group] += 1
            self.failed[route, group] += bool(explained)
            if error:
                self.errors[route, error] += 1

    def join(self, other: "Extent") -> None:
        self.covered.update(other.covered)
        self.failed.update(other.failed)
        self.errors.update(other.errors)
        self.tried += other.tried
        self.passed += other.passed
        self.worst = max(self.worst, other.worst)

    def recorded_in(self, rule: FaultRule, own_error: float = 0) -> FaultRule:
        """With the worst figures of any route and group, so that no mix of them reads as a change."""
        routes = dict.fromkeys(route for route, _ in self.covered)
        counts = [self._counts(route) for route in routes]
        counts += [(self.failed[key], count) for key, count in self.covered.items() if count >= LEAST_GROUP]
        # One failure more than was seen, since a rare one may not have been.
        share = max(((failed + 1) / (covered + 1) for failed, covered in counts), default=None)
        errors = [sizes for route in routes if (sizes := self._errors(route))]
        error = None
        if self.worst:
            typical = max(map(median_high, errors), default=self.worst)
            error = ErrorSize(typical, max(own_error, self.worst))
        return replace(rule, share=share and float(f"{share:.2g}"), error=error)

    def excess(self, rule: FaultRule) -> str:
        """In what way these trials are far worse than the rule records, if they are."""
        for route in dict.fromkeys(route for route, _ in self.covered):
            failed, covered = self._counts(route)
            if rule.share is not None:
                odds = ODDS_MARGIN * rule.share
                if _is_above(failed, covered, odds / (odds + 1 - rule.share)):
                    return (
                        f"{failed:,} of its {covered:,} cases fail, and it records a share of {rule.share:g}"
                    )
            if rule.error:
                sizes = self._errors(route)
                large = sum(size > ERROR_MARGIN * rule.error.typical for size in sizes)
                if _is_above(large, len(sizes), LARGE_ERRORS):
                    return f"the typical error is {median_high(sizes):g}, not {rule.error.typical:g}"
        return ""

    def _counts(self, route: str) -> tuple[int, int]:
        keys = [key for key in self.covered if key[0] == route]
        return sum(self.failed[key] for key in keys), sum(self.covered[key] for key in keys)

    def _errors(self, route: str) -> list[float]:
        return sorted(size for name, size in self.errors.elements() if name == route)


def _is_above(count: int, out_of: int, share: float) -> bool:
    """Whether a count is more than luck explains, by a likelihood-ratio test."""
    if count <= share * out_of:
        return False
    sides = ((count, share), (out_of - count, 1 - share))
    return sum(n * math.log(n / (out_of * p)) for n, p in sides if n) > -math.log(LUCK)
