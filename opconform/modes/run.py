"""A whole run, or one shard of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from opconform.fork_server import ForkServer
from opconform.modes.shards import own_share
from opconform.pipeline import Pipeline
from opconform.plan import Request
from opconform.results.model import Place, Results
from opconform.runner import Progress, no_progress, open_session, unjudged_message, unjudged_notes
from opconform.spec.errors import UsageError


def run(
    request: Request,
    progress: Progress = no_progress,
    if_stopped: Callable[[Results], None] | None = None,
    fork_server: ForkServer | None = None,
) -> Results:
    """If Ctrl-C or the loss of a cluster ends it, `if_stopped` is first given the results so far."""
    pipeline = None
    try:
        with open_session(request, progress, fork_server=fork_server) as session:
            shard, places = own_share(session)
            pipeline = Pipeline(session.plan, session)
            return _with_workload(pipeline, places, replace(pipeline.check(places), shard=shard))
    except (KeyboardInterrupt, UsageError):
        if pipeline and if_stopped:
            results = pipeline.results_so_far(places, f"the run was stopped while {session.last_stage}")
            if_stopped(replace(results, shard=shard))
        raise


def _with_workload(pipeline: Pipeline, places: Sequence[Place], results: Results) -> Results:
    """A call that no backend judged is an error of the run, or a note if it comes from a model."""
    plan = pipeline.plan
    if not plan.calls:
        return results
    # All that could judge an op's calls are in one shard, and the others have nothing to say about them.
    elsewhere = {batch.place.op for batch in plan.batches(set(plan.places) - set(places))}
    unjudged = pipeline.totals.calls.unjudged(plan, {place for place in places if place.op not in elsewhere})
    errors = [unjudged_message(call, reasons) for call, reasons in unjudged.items() if not call.of_model]
    left_out = sorted({call.op for call in plan.calls} - set(plan.ops))
    notes = [f"The workload's calls of {', '.join(left_out)} were not among the chosen ops."] * bool(left_out)
    return replace(
        results,
        errors=[*results.errors, *errors],
        notes=[*results.notes, *plan.workload_notes, *unjudged_notes(plan, unjudged), *notes],
    )
