"""A run cut into parts whose results need only be put side by side."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from opconform.checks import CHECK_BY_NAME
from opconform.graphs.subgraphs import wiring
from opconform.plan import Batch, Plan, command_for
from opconform.results.checks import FUSED
from opconform.results.instruction_sets import FAMILIES
from opconform.results.model import Place, Shard
from opconform.runner import Session
from opconform.spec.combinations import is_combined
from opconform.workers import Launch, hashes_of, own_hash


def own_share(session: Session) -> tuple[Shard | None, list[Place]]:
    """The shard that the request names, and its places. What needs no batch is told by the first shard."""
    plan = session.plan
    if not plan.request.shard:
        return None, plan.places
    (number, shards), batches = plan.request.shard, plan.batches(plan.places)
    shard = Shard(
        number, shards, _hash_of_run(session, batches), command_for(plan.request, without=["shard"])
    )
    owners = _owners(plan, batches, shards)
    return shard, [place for place in plan.places if owners.get(place, 1) == number]


def _owners(plan: Plan, batches: Sequence[Batch], shards: int) -> dict[Place, int]:
    """The number of the shard that runs each place. Backends differ in speed, so each is spread evenly."""
    costs, owner = _costs(plan, batches), dict[Place, int]()
    loads, totals = Counter[tuple[str, int]](), Counter[int]()
    groups = [(sum(costs[place] for place in group), group) for group in _groups(plan, list(costs))]
    for cost, group in sorted(groups, reverse=True):
        backend = group[0].backend
        number = min(range(1, min(shards, len(groups)) + 1), key=lambda n: (loads[backend, n], totals[n]))
        loads[backend, number] += cost
        totals[number] += cost
        owner |= dict.fromkeys(group, number)
    return owner


def _hash_of_run(session: Session, batches: Sequence[Batch]) -> str:
    """It leaves out what differs between machines: paths, and the rules for one instruction set."""
    plan = session.plan
    rules = [
        (
            r.place,
            r.verdicts,
            r.when,
            r.routes,
            r.parts,
            r.breaks,
            r.unstable,
            r.pattern and wiring(r.pattern),
        )
        for r in plan.book.rules
        if not r.isa or FAMILIES.get(plan.cpu.isa) in r.isa
    ]
    facts = (plan.ops, batches, rules, plan.book.baseline, plan.request.timeout)
    return plan_hash(session.launches.values(), *facts)


def plan_hash(launches: Iterable[Launch], *facts: object) -> str:
    """Of these facts, of opconform, and of what the launches' files hold."""
    files = [own_hash(), *(sorted(hashes_of(launch).values()) for launch in launches)]
    return hashlib.sha256(repr((facts, files)).encode()).hexdigest()[:16]


def _costs(plan: Plan, batches: Sequence[Batch]) -> Counter[Place]:
    costs = Counter[Place]()
    for batch in batches:
        # Only the first dtype, and each combination of dtypes, runs on every route.
        routes = len(plan.route_names(batch.place))
        laps = routes + sum(routes if is_combined(dtype) else 1 for dtype in batch.dtypes[1:])
        costs[batch.place] += laps * len(batch.indices) * CHECK_BY_NAME[batch.place.check].cost
    return costs


def _groups(plan: Plan, places: Sequence[Place]) -> list[list[Place]]:
    """A decomposition's failures belong to its steps, so it stays with their forward checks.

    So do a graph's, and one bug shows in the graphs of many ops.
    """
    group_of = defaultdict[Place, set[Place]](set)
    first_of_op, first_fused = dict[str, Place](), dict[str, Place]()
    for place in places:
        linked = {place, *plan.steps_of(place)}
        # Only together do they tell whether a call of a workload was judged.
        if plan.calls:
            linked.add(first_of_op.setdefault(place.op, place))
        if place.check == FUSED:
            linked.add(first_fused.setdefault(place.backend, place))
        linked = linked.union(*(group_of[each] for each in linked))
        group_of.update(dict.fromkeys(linked, linked))
    return [sorted(group) for group in {id(group): group for group in group_of.values()}.values()]
