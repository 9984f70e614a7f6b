"""The batch stage of a run, timed without start-up and reports, with the parent and worker on one core."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, cast

from opconform.pipeline import Pipeline
from opconform.plan import Batch, Plan, Request
from opconform.results.verdicts import FAILURES, GOOD, total
from opconform.runner import open_session

# Far from the timed cases, so that warming up leaves none of those in a cache.
WARM_UP_FROM = 1_000_000


class Lap(NamedTuple):
    seconds: float
    cases: int
    # A case is one trial on each route.
    trials: int
    # For each case, the elements of its largest input.
    sizes: list[int]


@contextmanager
def one_core() -> Iterator[None]:
    """Processes that are started meanwhile inherit it."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def forward_lap(request: Request, warm_up: int = 5, largest: int | None = None, further: bool = False) -> Lap:
    """The forward float32 cases, in a new worker that has first run `warm_up` other cases of each op.

    They are those of the first series, or with `further` those of every series.
    With `largest`, only those that have no input of more elements.
    """
    request = replace(request, checks=["forward"], jobs=1)
    with one_core(), open_session(request) as session:
        pipeline, plan = Pipeline(session.plan, session), session.plan
        planned = [replace(batch, dtypes=("float32",)) for batch in plan.batches(plan.places, seed=0)]
        others = range(WARM_UP_FROM, WARM_UP_FROM + warm_up)
        warming = [replace(b, indices=others, further=()) for b in planned if not b.indices.start]
        pipeline.execute(pipeline.begin_round(), warming)
        batches = planned if further else [replace(batch, further=()) for batch in planned]
        if largest is not None:
            batches = [part for batch in batches for part in _up_to(plan, batch, largest)]
        began, timed = time.perf_counter(), pipeline.begin_round()
        pipeline.execute(timed, batches)
        timed.tally.close()
        cells, seconds = timed.tally.cells, time.perf_counter() - began
    if timed.errors or session.errors:
        raise RuntimeError(dict(timed.errors) or session.errors)
    trials = sum(total(cell.counts, (*GOOD, *FAILURES)) for cell in cells)
    sizes = [size for batch in batches for size in _sizes(plan, batch)]
    return Lap(seconds, len(sizes), trials, sizes)


def _sizes(plan: Plan, batch: Batch) -> list[int]:
    return [max(x.size for x in plan.case(which).inputs) for which in batch.cases()]


def _up_to(plan: Plan, batch: Batch, largest: int) -> Iterator[Batch]:
    """One for each series."""
    kept = defaultdict(list)
    for which, size in zip(batch.cases(), _sizes(plan, batch), strict=True):
        if size <= largest:
            kept[which.series].append(which.index)
    for series, indices in kept.items():
        # A batch without further cases only goes through its indices.
        yield replace(batch, series=series, indices=cast(range, indices), further=())


def median_lap(laps: Sequence[Lap]) -> Lap:
    return sorted(laps)[len(laps) // 2]
