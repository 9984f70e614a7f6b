"""A built-in backend's conventions, precisions and limits, from its adapter's tables."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from opconform.api.op_reference import text
from opconform.backends import registry
from opconform.backends.description import RouteInfo
from opconform.backends.protocol import Setup, UnavailableError
from opconform.report.markup import bullets, code, escaped, page
from opconform.spec.dtypes import ACCUMULATORS
from opconform.workers import Launch, Worker

LIMITS = (
    "Each holds for at least one route of the ops that follow it, which is not given the cases concerned. "
    "Those are input that it cannot take, or invalid input that the library accepts by design."
)


def routes(backend: str) -> str:
    try:
        registry.fetch(backend, Setup())
        with Worker(Launch(backend)) as worker:
            offered = worker.describe().routes
    except UnavailableError as error:
        if os.environ.get("CI"):
            raise
        return text(
            f"These tables are missing, since {backend} could not start when the site was built: {error}"
        )
    limits = _listed(offered, lambda route: map(text, route.limits))
    sections = {
        "Ops": [_ops(offered)],
        "Conventions that it follows": _listed(
            offered,
            lambda route: (code(f"{name} = {variant}") for name, variant in route.conventions.items()),
        ),
        "Narrow accumulators that it declares": _listed(
            offered, lambda route: [code(route.accumulator)] * (route.accumulator != ACCUMULATORS[0])
        ),
        "Limits": limits and [LIMITS, *limits],
    }
    return page(block for title, blocks in sections.items() if blocks for block in (f"### {title}", *blocks))


def _listed(offered: Sequence[RouteInfo], facts_of: Callable[[RouteInfo], Iterable[str]]) -> list[str]:
    """Each fact once, with the ops in which some route has it."""
    having = defaultdict(list)
    for route in offered:
        for fact in facts_of(route):
            having[fact].append(route)
    return (
        [bullets(f"{fact.rstrip('.')}: {_ops(each)}" for fact, each in sorted(having.items()))]
        if having
        else []
    )


def _ops(offered: Iterable[RouteInfo]) -> str:
    return escaped(", ".join(sorted({route.op for route in offered})))
