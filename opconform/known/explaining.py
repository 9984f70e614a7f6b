"""The shipped known fault behind a graph that was found wrong outside a run, as part of a model."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from opconform.cases.case import Case
from opconform.cases.graph_cases import node_as_case
from opconform.graphs.graph import Graph
from opconform.known.book import open_book
from opconform.known.graph_matching import GraphMatcher
from opconform.known.matching import Matcher
from opconform.known.rule import FaultRule
from opconform.results.model import BackendData, Processor
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import Array
from opconform.spec.library import SpecLibrary


def shipped_rule_for(
    library: SpecLibrary,
    backend: BackendData,
    cpu: Processor,
    route: str,
    graph: Graph,
    feeds: Mapping[str, Array],
    verdicts: Sequence[Verdict] = (Verdict.WRONG_VALUE,),
    left_out: Collection[str] = (),
) -> FaultRule | None:
    """The known fault that may explain why a short graph fails in one of these ways on a graph route.

    It is that of a pattern which the graph holds, or else a forward one of a node. Nothing is run.
    `left_out` names the attributes that the model leaves at their defaults.
    """
    book = open_book(library, [backend], graph.ops, (), True, cpu, graphs=True)
    rules = [rule for rule in book.rules if not set(rule.verdicts).isdisjoint(verdicts)]
    case = Case(graph.nodes[0].op, tuple(feeds[name] for name in graph.inputs), graph=graph)
    whole = GraphMatcher(library, case)
    if rule := next((rule for rule in rules if whole.covers(rule, route)), None):
        return rule
    for node in graph.nodes:
        if own := [rule for rule in rules if (rule.op, rule.check) == (node.op, "forward")]:
            omitted = frozenset(node.attrs).intersection(left_out)
            call = replace(node_as_case(case, whole.tensors, node), omitted=omitted)
            alone = Matcher(library[node.op], "forward", call)
            if rule := next((rule for rule in own if alone.covers(rule, route)), None):
                return rule
    return None
