"""A run cut into parts whose results need only be put side by side."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from opconform.runner.fingerprints import anchored, file_hashes, named_files, own_hash
from opconform.runner.routing import by_op, routes_for
from opconform.runner.session import Session
from opconform.runner.tally import Place, Tasks, place_of
from opconform.spec.steps import called_in_define

# Of a trial, roughly, beside a forward one.
COSTS = {"gradient": 3, "decomposed": 4}


def owners(session: Session, tasks: Tasks, shards: int) -> dict[Place, int]:
    """The number of the shard that runs each place. Backends differ in speed, so each is spread evenly."""
    costs, owner = _costs(session, tasks), dict[Place, int]()
    loads, totals = Counter[tuple[str, int]](), Counter[int]()
    groups = [(sum(costs[place] for place in group), group) for group in _groups(session, list(costs))]
    for cost, group in sorted(groups, reverse=True):
        backend = group[0][0]
        number = min(range(1, min(shards, len(groups)) + 1), key=lambda n: (loads[backend, n], totals[n]))
        loads[backend, number] += cost
        totals[number] += cost
        owner |= dict.fromkeys(group, number)
    return owner


def plan_hash(session: Session, tasks: Tasks) -> str:
    """It leaves out what differs between machines: paths, and the rules for one instruction set."""
    rules = [
        (r.backend, r.op, r.check, r.verdicts, r.when, r.routes, r.parts, r.breaks, r.unstable)
        for r in session.book.rules
        if not r.isa
    ]
    read = [file_hashes(named_files(anchored(launch))[0]) for launch, _ in session.started.values()]
    files = [own_hash(), *(sorted(hashes.values()) for hashes in read)]
    return hashlib.sha256(
        repr((session.ops, tasks, rules, files, session.request.timeout)).encode()
    ).hexdigest()[:16]


def _costs(session: Session, tasks: Tasks) -> Counter[Place]:
    routes = {name: by_op(backend.info.routes) for name, backend in session.started.items()}
    costs = Counter[Place]()
    for name, batch in tasks:
        # Only the first dtype runs on every route.
        laps = max(len(routes_for(routes[name].get(batch.op, []), batch.check)), 1) + len(batch.dtypes) - 1
        costs[place_of((name, batch))] += laps * len(batch.indices) * COSTS.get(batch.check, 1)
    return costs


def _groups(session: Session, places: Sequence[Place]) -> list[list[Place]]:
    """A decomposition's failures belong to its steps, so it stays with their forward checks."""
    group_of = defaultdict[Place, set[Place]](set)
    for place in places:
        backend, op, check = place
        steps = called_in_define(session.library[op]) if check == "decomposed" else ()
        linked = {place, *((backend, step, "forward") for step in steps if step in session.library)}
        linked = linked.union(*(group_of[each] for each in linked))
        group_of.update(dict.fromkeys(linked, linked))
    return [sorted(group) for group in {id(group): group for group in group_of.values()}.values()]
