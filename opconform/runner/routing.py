"""Which routes a check goes to."""

from collections.abc import Sequence
from typing import TypeVar

from opconform.backends.protocol import Route
from opconform.runner.messages import INFER_PREFIX, INVALID_DTYPES, RouteInfo

AnyRoute = TypeVar("AnyRoute", Route, RouteInfo)


def routes_for(routes: Sequence[AnyRoute], check: str) -> dict[str, AnyRoute]:
    """Among one op's routes, by the name that results give each."""
    if check not in ("invalid", INVALID_DTYPES):
        return {route.name: route for route in routes if route.kind == check}
    return {
        route.name if route.kind == "forward" else INFER_PREFIX + route.name: route
        for route in routes
        if (route.checks_rules if check == "invalid" else route.checks_dtypes)
    }


def by_op(routes: Sequence[AnyRoute]) -> dict[str, list[AnyRoute]]:
    grouped: dict[str, list[AnyRoute]] = {}
    for route in routes:
        grouped.setdefault(route.op, []).append(route)
    return grouped
