"""The condition under which a pattern fails, learnt from the graphs that hold it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations

import numpy as np

from opconform.cases.graph_names import (
    CONSTANTS,
    OUTPUTS,
    SHARED,
    names_of_match,
    option_name,
    pattern_condition,
)
from opconform.graphs.graph import Graph
from opconform.graphs.subgraphs import Match
from opconform.known import NOWHERE
from opconform.spec.condition import ALWAYS
from opconform.spec.dtypes import ALL_DTYPES, Array
from opconform.spec.library import SpecLibrary
from opconform.triage.conditions.atoms import atoms_of
from opconform.triage.conditions.features import Feature, Features, attribute_features
from opconform.triage.conditions.regions import Table, partition


class PatternObservations:
    """What became of the graphs that hold one pattern. Its tensors' names are identifiers."""

    def __init__(self, library: SpecLibrary, pattern: Graph, of_values: bool) -> None:
        """Only `of_values` may the condition read elements, but for the numbers that a converter sees."""
        self._library, self.pattern = library, pattern
        self._listed = tuple(dict.fromkeys(_features(library, pattern, of_values)))
        self._measures: list[Array] = []
        self._passed: list[bool] = []
        self._condition = ""

    def __getstate__(self) -> dict[str, object]:
        """Compiled conditions cannot be pickled."""
        return {name: value for name, value in vars(self).items() if name != "_features"}

    @cached_property
    def _features(self) -> Features:
        compiled = (
            pattern_condition(self._library, self.pattern, each.source, NOWHERE) for each in self._listed
        )
        return Features(self._listed, tuple(each.alternatives[0] for each in compiled))

    @property
    def failures(self) -> int:
        return self._passed.count(False)

    def add(self, graph: Graph, match: Match, tensors: Mapping[str, Array], passed: bool) -> None:
        names = names_of_match(self._library, self.pattern, graph, match, tensors)
        self._measures.append(self._features.measure(names))
        self._passed.append(passed)
        self._condition = ""

    def condition(self) -> str:
        """It is true of every failure."""
        if not self._condition:
            atoms, truth = atoms_of(self._listed, np.array(self._measures))
            passed, rows = np.array(self._passed), np.arange(len(self._passed))
            regions = partition(
                Table(atoms, truth, rows, np.zeros_like(rows), passed), ~passed, rows.tolist()
            )
            sources = list(dict.fromkeys(region.source for region in regions))
            self._condition = ALWAYS if ALWAYS in sources else " or ".join(sources)
        return self._condition


def _features(library: SpecLibrary, pattern: Graph, of_values: bool) -> Iterator[Feature]:
    leaves = [*pattern.inputs, *pattern.constants]
    yield Feature(f"any_nonfinite({', '.join(pattern.types)})", "truth")
    for x in leaves:
        yield Feature(f"'{x}' in {CONSTANTS}", "truth", -1)
        yield Feature(f"dtype({x})", "choice", choices=ALL_DTYPES)
        if x in pattern.constants and pattern.constants[x].size == 1:
            yield from (Feature(f"some({x} != {number})", "truth") for number in (-1, 0, 0.5, 1, 2, 3))
        if of_values:
            yield from (Feature(f"{name}({x})", "truth", 0.2) for name in ("any_nan", "any_nonfinite"))
            yield from (Feature(f"{name}({x})", "magnitude", 4) for name in ("highest", "lowest"))
    for x in pattern.types:
        later = 0.5 * (x not in leaves)
        yield from (Feature(f"{name}({x})", "count", later) for name in ("rank", "size"))
        yield from (
            Feature(f"shape({x})[{axis}]", "count", later + odd)
            for axis, odd in ((-1, 1), (-2, 2), (0, 2), (1, 2))
        )
    for node in pattern.nodes:
        spec, y = library[node.op], node.outputs[0]
        yield from (Feature(f"'{y}' in {each}", "truth", 0.5) for each in (OUTPUTS, SHARED, CONSTANTS))
        for x in node.inputs if len(node.inputs) > 1 else ():
            yield from (
                Feature(f"shape({x}) != shape({y})", "truth"),
                Feature(f"size({x}) < size({y})", "truth", 0.5),
            )
            yield Feature(f"shape({x})[-1:] != shape({y})[-1:]", "truth", 0.5)
            yield Feature(f"[size({x})] != shape({y})[-1:]", "truth", 1)
        for first, second in combinations(node.inputs[:3], 2):
            yield Feature(f"rank({first}) - rank({second})", "count", 1)
        for name, attribute in spec.attrs.items():
            if attribute.default is not None or not attribute.optional:
                yield from attribute_features(name, attribute, node.inputs[0], option_name(node, name))
        absent = (name for name, value in spec.left_out.items() if value is None)
        yield from (Feature(f"given({option_name(node, name)})", "truth") for name in absent)
