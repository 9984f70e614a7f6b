"""The check that runs short graphs as a whole, through a library's converter and optimiser."""

from collections.abc import Sequence
from typing import Any

from opconform.backends.description import AnyRoute, BackendInfo
from opconform.backends.graph_support import why_graph_unsupported
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.graph_cases import graph_of
from opconform.cases.graphs.generator import graph_case, graph_count, graph_dtypes, may_have_graphs, ops_in
from opconform.checks.check import Check
from opconform.checks.kernels import Kernels
from opconform.checks.offers import Offer
from opconform.judge.answers import Assessment
from opconform.judge.expectation import Expectation, Variant
from opconform.judge.graph_expectation import GraphExpectation, graph_variant
from opconform.results.checks import FUSED, NO_GRAPH_ROUTE
from opconform.results.verdicts import Verdict
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec


class Fused(Check):
    """Its op is an anchor: the op whose chains, and near misses of them, are drawn."""

    name = FUSED
    cost = 8
    lists_unsupported = False

    def applies(self, library: SpecLibrary, spec: Spec, backend: BackendInfo | None = None) -> bool:
        # Only making the graphs tells for sure, and that takes time.
        if backend and backend.graph_routes:
            return bool(graph_dtypes(library, spec.op))
        return may_have_graphs(library, spec.op)

    def steps(self, library: SpecLibrary, spec: Spec) -> Sequence[str]:
        return ops_in(library, spec.op)

    def count(self, library: SpecLibrary, spec: Spec, dtype: str, cases: int) -> int:
        return graph_count(library, spec.op, dtype, cases)

    def routes(self, routes: Sequence[AnyRoute], series: str | None = None) -> dict[str, AnyRoute]:
        return {}

    def route_names(self, backend: BackendInfo, spec: Spec, case: Case | None = None) -> list[str]:
        return [route.name for route in backend.graph_routes]

    def dtypes(self, library: SpecLibrary, spec: Spec, backend: BackendInfo, series: str) -> list[str]:
        return graph_dtypes(library, spec.op) if backend.graph_routes else []

    def why_unsupported(self, library: SpecLibrary, spec: Spec, backend: BackendInfo) -> str:
        return NO_GRAPH_ROUTE

    def draw(self, library: SpecLibrary, which: CaseId) -> Case | None:
        return graph_case(library, which)

    def expectation(self, library: SpecLibrary, case: Case) -> Expectation:
        return GraphExpectation(library, case)

    def offers(self, kernels: Kernels, which: CaseId, case: Case) -> list[Offer]:
        return [(route.name, self.skip_reason(kernels, route.name, case)) for route in kernels.graph_routes]

    def skip_reason(self, kernels: Kernels, name: str, case: Case) -> Assessment | None:
        reason = why_graph_unsupported(kernels.library, kernels.graph_route(name), graph_of(case))
        return Assessment(Verdict.UNSUPPORTED, reason) if reason else None

    def variants(self, kernels: Kernels, op: str, name: str) -> Sequence[Variant]:
        return [graph_variant(kernels.graph_route(name).conventions)]

    def _call(self, kernels: Kernels, name: str, case: Case) -> Sequence[Any]:
        return kernels.call_graph(kernels.graph_route(name), case)


FUSED_CHECK = Fused()
