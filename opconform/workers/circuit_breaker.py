"""Restarts are slow, so a batch learns which class of cases kills its workers, and gives up on that class."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.traits import Traits
from opconform.checks import Trial
from opconform.results.verdicts import Verdict
from opconform.workers.messages import EVERY_CASE

# How many different cases make a class: more for a route that has yet to survive anything.
CASES_PER_CLASS = 2
CASES_WITHOUT_SURVIVORS = 4
DEATHS_PER_ROUTE = {Verdict.CRASH: 12, Verdict.TIMEOUT: 2}


@dataclass
class _Class:
    # What the cases that crashed have in common.
    traits: Traits
    cases: set[CaseId | Case]
    routes: set[str]


class CircuitBreaker:
    """Told of each death in one batch, it trips for the routes and traits that keep dying."""

    def __init__(self, traits_of: Callable[[CaseId | Case], Traits]) -> None:
        # A route, and the traits of the cases that it no longer runs.
        self.tripped: set[tuple[str, Traits]] = set()
        self._traits_of = cache(traits_of)
        self._survivors: defaultdict[str, set[Traits]] = defaultdict(set)
        self._unexamined: list[Trial] = []
        self._classes: list[_Class] = []
        self._deaths: Counter[tuple[str, Verdict]] = Counter()

    def note_survivors(self, survived: Sequence[Trial]) -> None:
        """Their traits are worked out only once there is a death, since that means drawing them again."""
        self._unexamined += survived

    def note_death(self, survived: Sequence[Trial], victim: Trial, verdict: Verdict) -> None:
        for trial in (*self._unexamined, *survived):
            self._survivors[trial.route].add(self._traits_of(trial.case))
        self._unexamined = []
        self._deaths[victim.route, verdict] += 1
        if self._deaths[victim.route, verdict] >= DEATHS_PER_ROUTE[verdict]:
            self.tripped.add((victim.route, EVERY_CASE))

        traits = self._traits_of(victim.case)
        alike = [each for each in self._classes if self._never_survived(victim.route, each.traits & traits)]
        joined = max(alike, key=lambda each: len(each.traits & traits), default=None)
        if joined is None:
            self._classes.append(joined := _Class(traits, set(), set()))
        joined.traits &= traits
        joined.cases.add(victim.case)
        joined.routes.add(victim.route)
        for route in joined.routes:
            enough = CASES_PER_CLASS if self._survivors[route] else CASES_WITHOUT_SURVIVORS
            if len(joined.cases) >= enough and self._never_survived(route, joined.traits):
                self.tripped.add((route, joined.traits))

    def _never_survived(self, route: str, traits: Traits) -> bool:
        return not any(traits <= survivor for survivor in self._survivors[route])
