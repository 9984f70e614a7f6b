"""What a plan offers and draws, set beside the baseline."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from opconform.backends.names import BUILT_IN
from opconform.checks import CHECK_BY_NAME
from opconform.known import Lane, losses_of, orphans, spread_failures
from opconform.plan import Plan
from opconform.results.checks import DIRECT_CHECKS
from opconform.results.model import ANY_OP, Cell, Finding, Loss, LossKind, Place
from opconform.results.verdicts import DAMAGE, total
from opconform.runner.terms import losses_by_terms, terms_of
from opconform.spec.combinations import is_offered
from opconform.spec.dtypes import ALL_DTYPES
from opconform.spec.model import Spec
from opconform.workers import own_hash

HASH_DIGITS = 8
_own_hash = cache(own_hash)


def annotated(plan: Plan, cells: Iterable[Cell], findings: Iterable[Finding], repeatable: bool) -> list[Cell]:
    """With their terms, their missing routes and, if the request decides their cases, a hash of those."""
    shaky = {place for finding in findings if finding.unstable for place in finding.places}
    shaky |= {rule.place for rule in plan.book.rules if rule.unstable}

    def drawn(cell: Cell) -> str:
        varies = cell.place in shaky or cell.skips_crashes or total(cell.counts, DAMAGE)
        return _hash_of_cases(plan, cell.op) if repeatable and cell.routes and not varies else ""

    return [
        replace(
            cell,
            drawn=drawn(cell),
            missing=dict(_missing(plan, cell.place)),
            terms=terms_of(plan, cell.place),
        )
        for cell in cells
    ]


def losses(
    plan: Plan,
    places: Collection[Place],
    cells: Iterable[Cell],
    findings: Iterable[Finding],
    faulty: Collection[Place],
) -> list[Loss]:
    """Of these places. The counts of a `faulty` one are not to be trusted."""
    baseline, asked, found = plan.book.baseline, plan.asked, []
    by_place = {cell.place: cell for cell in cells if cell.place not in faulty}
    with_new = {place for finding in findings if not finding.known for place in finding.places}
    for place in places:
        cell = by_place.get(place) or Cell(*place)
        if not (accepted := baseline.get(place)):
            found += [
                Loss(*place, LossKind.ROUTE, f"{why}, which its release has", route)
                for route, why in cell.missing.items()
            ]
            continue
        # Earlier releases recorded only the dtype of an op's first type variable.
        samples = {
            (route, plan.library[place.op].completed(dtype)): each
            for (route, dtype), each in accepted.samples.items()
            if asked.has_dtype(place.op, dtype)
        }
        kind = LossKind.CHECK if plan.backends[place.backend].routes_of(place.op) else LossKind.OP
        gone = Loss(*place, kind, plan.why_unsupported(place))
        found += losses_of(cell, replace(accepted, samples=samples), set(_lanes(plan, place)), gone)
        found += losses_by_terms(plan, cell, accepted)
        if plan.calls and place not in with_new:
            found += spread_failures(cell, accepted)
    # What has no place in the plan belongs to no shard, so the first one tells it.
    if not plan.request.shard or plan.request.shard[0] == 1:
        found += orphans(baseline, plan.library, lambda op, check: _applies(plan, op, check))
    return found


def offers(
    plan: Plan, places: Iterable[Place], reached: Collection[Place]
) -> dict[str, dict[str, list[str]]]:
    """By a user's own backend and by op, the dtypes that it offers in these places."""
    own = [name for name, each in plan.backends.items() if each.identity.source not in ("", *BUILT_IN)]
    offered: dict[str, dict[str, list[str]]] = {name: {} for name in own}
    for place in places:
        if place.backend in own and place.check in DIRECT_CHECKS and plan.route_names(place):
            dtypes = [dtype for batch in plan.batches([place]) for dtype in batch.dtypes]
            # A workload need not call an op in any dtype that this backend has.
            if place in reached or not (dtypes or plan.calls):
                by_op = offered[place.backend]
                by_op[place.op] = sorted({*by_op.get(place.op, ()), *dtypes})
    for name, by_op in offered.items():
        routes = plan.backends[name].routes
        if by_op and not plan.calls and {route.op for route in routes} <= set(plan.ops):
            taken = {dtype for route in routes for dtype in _dtypes_in(plan.library[route.op])}
            if idle := {dtype for route in routes for dtype in route.dtypes} - taken:
                by_op[ANY_OP] = sorted(idle)
    return {name: dict(sorted(offered[name].items())) for name in sorted(offered)}


def _applies(plan: Plan, op: str, check: str) -> bool:
    return CHECK_BY_NAME[check].applies(plan.library, plan.library[op])


def _dtypes_in(spec: Spec) -> set[str]:
    """All that its tensors may have, and their combinations."""
    if any(attribute.type == "dtype" for attribute in spec.attrs.values()):
        return {*ALL_DTYPES, *spec.dtypes}
    declared = [*(x.dtype for x in spec.inputs.values()), *(y.dtype for y in spec.outputs.values())]
    return {*spec.dtypes, *(dtype for name in declared for dtype in spec.types.get(name, [name]))}


def _lanes(plan: Plan, place: Place) -> Iterator[Lane]:
    routes = CHECK_BY_NAME[place.check].routes(plan.backends[place.backend].routes_of(place.op))
    dtypes = {dtype for batch in plan.batches([place]) for dtype in batch.dtypes}
    for name in plan.route_names(place):
        # A decomposition's route is none of the backend's own.
        yield from (
            (name, dtype) for dtype in dtypes if name not in routes or is_offered(dtype, routes[name].dtypes)
        )


def _missing(plan: Plan, place: Place) -> Mapping[str, str]:
    check = CHECK_BY_NAME[place.check]
    if check.traits.by_steps or check.traits.of_invalid_input:
        return {}
    return plan.backends[place.backend].missing.get((place.op, check.kind), {})


def _hash_of_cases(plan: Plan, op: str) -> str:
    """Of all that decides an op's cases and their verdicts, the backend aside."""
    library, request, cpu = plan.library, plan.request, plan.cpu
    # The hash of opconform covers the shipped specs.
    specs = [library[each] for each in sorted({op, *library.steps_of(op)}) if each in library.own]
    texts = [spec.where.path.read_bytes() for spec in specs if spec.where.path.is_file()]
    cases = [call for call in plan.calls if call.op == op] or request.cases
    facts = (_own_hash(), texts, request.seed, cases, cpu.isa, cpu.features)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:HASH_DIGITS]
