"""The smallest graph that still fails: fewest nodes first, then sizes, attributes and values."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from opconform.cases.case import Case
from opconform.cases.graph_cases import graph_of, leaves_of
from opconform.cases.records import stated_attrs
from opconform.spec.dtypes import FLOATS, dtype_name
from opconform.spec.library import SpecLibrary
from opconform.triage.graphs.changes import Changed, Changes
from opconform.triage.shrink.rebuilding import room
from opconform.triage.shrink.shrinking import GiveUpError, awkward_elements, awkwardness, wholly_plain

MOST_ATTEMPTS = 250


def shrink_graph(library: SpecLibrary, case: Case, fails: Callable[[Case], bool]) -> Case:
    """`fails` may raise GiveUpError."""
    tried, before = {fingerprint(case)}, None

    def improves(candidate: Case | None) -> bool:
        if (
            not candidate
            or fingerprint(candidate) in tried
            or bulk(library, candidate) >= bulk(library, case)
        ):
            return False
        if len(tried) > MOST_ATTEMPTS:
            raise GiveUpError
        tried.add(fingerprint(candidate))
        return fails(candidate)

    steps = (
        *(Changes.fewer_nodes, Changes.fewer_options, Changes.in_float32),
        *(Changes.fewer_dims, Changes.shorter, _plainer_attributes, _plainer_values),
    )
    with np.errstate(all="ignore"), suppress(GiveUpError):
        while case is not before:
            before = case
            for step in steps:
                while smaller := next(filter(improves, step(Changes(library, case))), None):
                    case = smaller
    return case


def fingerprint(case: Case) -> tuple[object, ...]:
    graph = graph_of(case)
    leaves = tuple((name, x.dtype, x.shape, hash(x.tobytes())) for name, x in sorted(leaves_of(case).items()))
    return repr(graph.nodes), graph.outputs, frozenset(graph.constants), leaves


def bulk(library: SpecLibrary, case: Case) -> tuple[float, ...]:
    """All that makes it hard to read, the weightiest first."""
    graph, leaves = graph_of(case), leaves_of(case).values()
    attrs = (value for node in graph.nodes for value in stated_attrs(library[node.op], node).values())
    return (
        len(graph.nodes),
        len(graph.outputs),
        sum(len(node.given) for node in graph.nodes),
        room(x.shape for x in leaves),
        sum(x.ndim for x in leaves),
        sum(dtype_name(x) in FLOATS and x.dtype != np.float32 for x in leaves),
        sum(1 + awkwardness(value) for value in attrs),
        round(sum(float(awkward_elements(x).sum()) for x in leaves), 6),
    )


def _plainer_attributes(changes: Changes) -> Changed:
    """None that changes a rank, as `keepdims` does. The graph would no longer be the chain that it was."""
    before = _ranks(changes.case)
    return (case for case in changes.other_attributes() if case and _ranks(case) == before)


def _ranks(case: Case) -> dict[str, int]:
    return {name: len(each.shape) for name, each in graph_of(case).types.items()}


def _plainer_values(changes: Changes) -> Changed:
    """A short constant such as an exponent is what a converter recognises, and is left as it is."""
    constants = graph_of(changes.case).constants
    for name, x in leaves_of(changes.case).items():
        if x.size != 1 or name not in constants or not np.isfinite(x).all() or len(f"{x.item():.6g}") > 5:
            yield from (changes.rebuilt(arrays={name: new}) for new in wholly_plain(x))
