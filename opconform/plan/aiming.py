"""Batches whose cases are aimed at the limits of a backend's routes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from opconform.backends.description import BackendInfo
from opconform.checks import CHECK_BY_NAME

if TYPE_CHECKING:
    from opconform.plan.planning import Batch


def steered(batch: "Batch", backend: BackendInfo) -> Iterator["Batch"]:
    """One for each set of limits among the routes, so that every route gets a whole series."""
    check = CHECK_BY_NAME[batch.place.check]
    routes = check.routes(backend.routes_of(batch.place.op), batch.series).values()
    if check.traits.of_invalid_input or not routes:
        yield batch
        return
    for needs in dict.fromkeys(route.needs for route in routes):
        offered = {dtype for route in routes if route.needs == needs for dtype in route.dtypes}
        if dtypes := tuple(dtype for dtype in batch.dtypes if dtype in offered):
            yield replace(batch, dtypes=dtypes, aim=needs)
