"""The reference for a case that has a graph."""

from collections import defaultdict
from functools import cached_property

from opconform.cases.case import Case
from opconform.cases.graph_cases import graph_of, leaves_of
from opconform.judge.expectation import NOT_ORDINARY, Expectation, ReferenceValues, Variant
from opconform.reference.graphs import Conventions, graph_values
from opconform.reference.value import Value
from opconform.spec.library import SpecLibrary


def graph_variant(conventions: Conventions) -> Variant:
    """Each entry is named for its op and its convention, as in "round.ties"."""
    return tuple((f"{op}.{name}", each) for op, named in conventions.items() for name, each in named.items())


class GraphExpectation(Expectation):
    def __init__(self, library: SpecLibrary, case: Case) -> None:
        super().__init__(library, case)
        self.graph, self._leaves = graph_of(case), leaves_of(case)
        self._tensors: dict[tuple[Variant, bool], dict[str, Value]] = {}
        self._outputs: dict[tuple[Variant, bool], ReferenceValues] = {}

    @cached_property
    def labels(self) -> list[str]:
        return list(self.graph.outputs)

    def values(self, variant: Variant, approximate: bool = False) -> ReferenceValues:
        key = (variant, approximate)
        if key not in self._outputs:
            conventions = defaultdict[str, dict[str, str]](dict)
            for entry, choice in variant:
                op, _, name = entry.partition(".")
                conventions[op][name] = choice
            tensors = graph_values(self.library, self.graph.nodes, self._leaves, conventions, approximate)
            self._tensors[key] = tensors
            self._outputs[key] = tuple(tensors[name] for name in self.graph.outputs)
        return self._outputs[key]

    def _has_ordinary_results(self) -> bool:
        """An optimiser may assume finite values, so the inner results count too."""
        tensors = next(iter(self._tensors.values()), {})
        return not any(y.has_flag(NOT_ORDINARY) for y in tensors.values())
