"""A whole run, or one shard of it."""

from collections.abc import Callable
from dataclasses import replace

from opconform.fork_server import ForkServer
from opconform.modes.shards import own_share
from opconform.pipeline import Pipeline
from opconform.plan import Request
from opconform.results.model import Results
from opconform.runner import Progress, no_progress, open_session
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
            return replace(pipeline.check(places), shard=shard)
    except (KeyboardInterrupt, UsageError):
        if pipeline and if_stopped:
            results = pipeline.results_so_far(places, f"the run was stopped while {session.last_stage}")
            if_stopped(replace(results, shard=shard))
        raise
