"""Matching a graph to known faults. A rule's own graph is a pattern, which any larger graph may hold."""

from collections.abc import Mapping
from functools import cached_property

from opconform.cases.case import Case
from opconform.cases.graph_cases import graph_of, tensors_of
from opconform.cases.graph_names import names_of_match, pattern_condition
from opconform.graphs.graph import Graph
from opconform.graphs.subgraphs import Match, matches
from opconform.known.matching import Matcher
from opconform.known.rule import FaultRule
from opconform.results.checks import FUSED
from opconform.spec.condition import ALWAYS
from opconform.spec.dtypes import Array
from opconform.spec.library import SpecLibrary


class GraphMatcher(Matcher):
    def __init__(self, library: SpecLibrary, case: Case) -> None:
        super().__init__(library[case.op], FUSED, case)
        self._library = library
        self._found: dict[FaultRule, Match | None] = {}

    @cached_property
    def tensors(self) -> Mapping[str, Array]:
        return tensors_of(self._library, self._case)

    def covers(self, rule: FaultRule, route: str) -> bool:
        return (not rule.routes or route in rule.routes) and self.found(rule) is not None

    def found(self, rule: FaultRule) -> Match | None:
        """The first place where the graph holds the rule's pattern, and its condition is true."""
        if not (pattern := rule.pattern):
            return None
        if rule not in self._found:
            places = matches(pattern, graph_of(self._case))
            self._found[rule] = next((each for each in places if self._meets(rule, pattern, each)), None)
        return self._found[rule]

    def _meets(self, rule: FaultRule, pattern: Graph, match: Match) -> bool:
        if rule.when == ALWAYS:
            return True
        names = names_of_match(self._library, pattern, graph_of(self._case), match, self.tensors)
        return pattern_condition(self._library, pattern, rule.when, rule.where).holds(names)


def matcher_on(library: SpecLibrary, check: str, case: Case) -> Matcher:
    return GraphMatcher(library, case) if case.graph else Matcher(library[case.op], check, case)
