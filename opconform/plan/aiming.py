"""Batches whose cases are aimed: at the limits of a backend's routes, or at the calls of a workload."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from opconform.cases.aimed.aims import WorkloadCall
from opconform.cases.aimed.calls import CALL_CLASSES, HUGE_ELEMENTS, dtypes_of, elements_of, series_of
from opconform.checks import CHECK_BY_NAME
from opconform.spec.combinations import is_combined, is_offered
from opconform.spec.dtypes import FLOATS
from opconform.spec.errors import UsageError

if TYPE_CHECKING:
    from opconform.plan.planning import Batch, Plan

# Of a huge call that names no dtype, the dtypes after the first get only so many classes: the ordinary ones.
FEW_CLASSES = 2
# With a narrow accumulator they get this one too, since no long dense sum can then be judged.
SPARSE_CLASS = CALL_CLASSES.index("sparse")


def ops_called(selected: Sequence[str], calls: Sequence[WorkloadCall]) -> list[str]:
    """Those of the selected ops that a run checks: all of them, unless it has a workload."""
    called = {call.op for call in calls}
    if calls and called.isdisjoint(selected):
        raise UsageError(f"the workload calls none of the chosen ops, but only {', '.join(sorted(called))}")
    return [op for op in selected if op in called or not calls]


def aimed(plan: Plan, batch: Batch) -> Iterator[Batch]:
    """The batches that take the place of one whose cases are drawn freely."""
    return _of_calls(plan, batch) if plan.calls else _within_limits(plan, batch)


def _within_limits(plan: Plan, batch: Batch) -> Iterator[Batch]:
    """One for each set of limits and options among the routes, so that every route gets a whole series."""
    check, backend = CHECK_BY_NAME[batch.place.check], plan.backends[batch.place.backend]
    routes = check.routes(backend.routes_of(batch.place.op), batch.series).values()
    if not routes:
        yield batch
    op = batch.place.op
    aims = [(check.aim_for(plan.library[op], route), route) for route in routes]
    for needs in dict.fromkeys(aim for aim, _ in aims):
        offers = [route.dtypes for aim, route in aims if aim == needs]
        if dtypes := tuple(
            dtype for dtype in batch.dtypes if any(is_offered(dtype, each) for each in offers)
        ):
            spec = plan.library.without(op, needs.without if needs else ())[op]
            further = check.further(plan.library, spec, batch.dtypes, plan.request.cases)
            own = replace(batch, dtypes=dtypes, further=further, aim=needs)
            yield own.without_systematic() if batch.indices.start else own


def _of_calls(plan: Plan, batch: Batch) -> Iterator[Batch]:
    check, spec = CHECK_BY_NAME[batch.place.check], plan.library[batch.place.op]
    routes = check.routes(plan.backends[batch.place.backend].routes_of(spec.op)).values()
    is_narrow = any(route.accumulator != "float32" for route in routes)
    for call in (call for call in plan.calls if call.op == spec.op):
        dtypes = tuple(dtypes_of(spec, call, batch.dtypes, check.traits.of_gradient))
        whole = replace(
            batch, series=series_of(check.name, call), indices=range(len(CALL_CLASSES)), further=(), aim=call
        )
        if elements_of(spec, call) <= HUGE_ELEMENTS:
            parts = [replace(whole, dtypes=dtypes)]
        else:
            others = tuple(dtype for dtype in dtypes[1:] if dtype in FLOATS or is_combined(dtype))
            parts = [
                replace(whole, dtypes=dtypes[:1]),
                replace(whole, dtypes=others, indices=range(FEW_CLASSES)),
            ]
            if is_narrow:
                parts.append(replace(whole, dtypes=others, indices=range(SPARSE_CLASS, SPARSE_CLASS + 1)))
        yield from (part for part in parts if part.dtypes)
