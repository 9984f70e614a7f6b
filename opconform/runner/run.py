"""A whole run: start the backends, run the batches, and find the cause of what failed."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from opconform.cases.library import open_library
from opconform.results.model import AbsentFault, ErrorCurve, Finding, Results, Shard
from opconform.runner.batches import Batches
from opconform.runner.inquiry import Inquiry
from opconform.runner.nursery import Nursery
from opconform.runner.outcome import results_of
from opconform.runner.pool import open_pool
from opconform.runner.presenting import Presentation
from opconform.runner.request import Request
from opconform.runner.session import Progress, Session
from opconform.runner.shards import owners, plan_hash
from opconform.runner.tally import Place, place_of
from opconform.spec.errors import UsageError

__all__ = ["Request", "run"]


def run(
    request: Request,
    progress: Progress = lambda stage, done, total: None,
    if_stopped: Callable[[Results], None] | None = None,
    nursery: Nursery | None = None,
) -> Results:
    """If Ctrl-C or the loss of a cluster ends it, `if_stopped` is first given the results so far."""
    library, work = open_library(request.specs, references=request.references), None
    try:
        with open_pool(request, nursery) as pool:
            work = _Work(Session(request, library, pool, progress))
            return work.finish()
    except (KeyboardInterrupt, UsageError):
        if work and if_stopped:
            if_stopped(work.so_far())
        raise


class _Work:
    def __init__(self, session: Session) -> None:
        self.session, request = session, session.request
        tasks, self._unsupported = session.planned(request.seed)
        self._shard = request.shard and Shard(*request.shard, plan_hash(session, tasks))
        self._owners = owners(session, tasks, self._shard.of) if self._shard else {}
        self._tasks = [task for task in tasks if self._owns(place_of(task))]
        self._places = set(map(place_of, self._tasks))
        self._batches = Batches(session.library, session.started, session.book.rules)
        self._inquiry = Inquiry(session)
        self._presentation: Presentation | None = None

    def finish(self) -> Results:
        session, batches = self.session, self._batches
        session.fill(batches, "running", self._tasks)
        known = batches.known_faults()
        self._inquiry.find_causes(batches.tally)
        self._presentation = Presentation(session, [*known, *self._inquiry.new_faults()], self._places)
        asked = [
            rule
            for rule in session.book.rules
            if rule.op in session.ops and rule.check in session.request.checks and self._owns(rule.place)
        ]
        return self._results(*self._presentation.complete(), batches.absent(asked))

    def so_far(self) -> Results:
        """It needs no worker."""
        if not self._presentation:
            self._batches.tally.close()
            faults = [*self._batches.known_faults(), *self._inquiry.faults_so_far(self._batches.tally)]
            self._presentation = Presentation(self.session, faults, self._places)
        self.session.take_remarks(self._batches)
        why = f"the run was stopped while {self.session.last_stage}, so its results are incomplete"
        return self._results(self._presentation.findings, {}, [], why)

    def _owns(self, place: Place) -> bool:
        """What needs no batch is told by the first shard."""
        return not self._shard or self._owners.get(place, 1) == self._shard.number

    def _results(
        self,
        findings: list[Finding],
        curves: Mapping[str, ErrorCurve],
        absent: list[AbsentFault],
        incomplete: str = "",
    ) -> Results:
        tally = self._batches.tally
        for place in filter(self._owns, self._unsupported):
            tally.mark_unsupported(place, self._unsupported[place], self.session.request.cases)
        results = results_of(self.session, tally.cells, findings, curves, absent, incomplete)
        return replace(results, shard=self._shard)
