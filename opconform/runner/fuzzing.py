"""Rounds of fresh cases until the time is up."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform.cases.library import open_library
from opconform.results.model import AbsentFault, ErrorCurve, Finding, Results
from opconform.runner.batches import Batches
from opconform.runner.findings import unstudied
from opconform.runner.fingerprints import anchored, file_hashes, named_files
from opconform.runner.fuzz_finds import Finds, with_origins
from opconform.runner.fuzz_schedule import Schedule
from opconform.runner.fuzz_totals import Totals
from opconform.runner.lane import Lane
from opconform.runner.messages import Batch
from opconform.runner.outcome import results_of
from opconform.runner.pool import open_pool
from opconform.runner.presenting import Presentation
from opconform.runner.request import Request
from opconform.runner.session import Progress, Session
from opconform.runner.tally import Place, Tasks, place_of
from opconform.spec.errors import UsageError

# For each dtype, in one visit to a cell. A default run has as many beyond its walk.
DEFAULT_CASES = 40
# For shrinking and reproducers after the time is up: a share of that time, within these bounds.
GRACE = 0.1
GRACE_SECONDS = (3, 60)
PLACES_NAMED = 5


@dataclass(frozen=True)
class Limits:
    seconds: float
    rounds: int | None = None
    clock: Callable[[], float] = time.monotonic


def fuzz(
    request: Request,
    limits: Limits,
    keep: Callable[[Sequence[Finding]], object] = lambda findings: None,
    progress: Progress = lambda stage, done, total: None,
    if_stopped: Callable[[Results], None] | None = None,
) -> Results:
    """`keep` is given all new findings whenever they change.

    If Ctrl-C or the loss of a cluster ends it, `if_stopped` is given the results so far.
    """
    began, work = limits.clock(), None
    library = open_library(request.specs, references=request.references)
    try:
        with open_pool(request) as pool:
            work = _Fuzzing(Session(request, library, pool, lambda *_: None), limits, began)
            work.draw(keep, progress)
            work.session.progress = progress
            return work.finish()
    except (KeyboardInterrupt, UsageError):
        if work and if_stopped:
            if_stopped(work.so_far())
        raise


class _Fuzzing:
    def __init__(self, session: Session, limits: Limits, began: float) -> None:
        self.session, self._limits, self._began = session, limits, began
        grace = min(max(GRACE * limits.seconds, GRACE_SECONDS[0]), GRACE_SECONDS[1])
        session.overdue = lambda: self._elapsed() >= limits.seconds + grace
        tasks, self._unsupported = session.planned(session.request.seed)
        self._places = set(map(place_of, tasks))
        self._schedule = Schedule(tasks, session.request.seed, session.pool.jobs)
        self._totals, self._finds = Totals(session.book.rules), Finds(session)
        # Each new worker reads them afresh, and there is time to edit them.
        self._files = file_hashes(
            {file for launch, _ in session.started.values() for file in named_files(anchored(launch))[0]}
        )
        self._rounds = 0
        self._hopeless: set[Place] = set()
        # Those of the round that is under way.
        self._batches: Batches | None = None

    def draw(self, keep: Callable[[Sequence[Finding]], object], progress: Progress) -> None:
        limits = self._limits
        while self._rounds != limits.rounds and (tasks := self._schedule.next_round()):
            if self._round(tasks):
                keep(self._finds.findings)
            progress("fuzzing", int(min(self._elapsed(), limits.seconds)), int(limits.seconds))
            if self._elapsed() >= limits.seconds:
                return

    def finish(self) -> Results:
        self._finds.confirm()
        faults = [*self._totals.known.values(), *self._finds.faults()]
        presentation = Presentation(self.session, faults, self._totals.places)
        findings, curves = presentation.complete()
        return self._results(with_origins(presentation, findings), curves, self._totals.absent())

    def so_far(self) -> Results:
        """It needs no worker."""
        faults = []
        if batches := self._batches:
            batches.tally.close()
            self._finds.count_repeats(batches)
            self._settle(batches)
            faults = [fault for each in batches.tally.evidence.items() for fault in unstudied(*each)]
        faults += [*self._totals.known.values(), *self._finds.faults()]
        presentation = Presentation(self.session, faults, self._totals.places)
        why = "the fuzzing was stopped before its time was up, so its results are incomplete"
        return self._results(with_origins(presentation, presentation.findings), {}, [], why)

    def _elapsed(self) -> float:
        return self._limits.clock() - self._began

    def _round(self, tasks: Tasks) -> bool:
        """Whether the new findings have changed."""
        session, finds = self.session, self._finds
        batches = Batches(session.library, session.started, [*session.book.rules, *finds.drafts])
        batches.witnesses = self._totals.witnesses | finds.witnesses
        self._batches, self._rounds = batches, self._rounds + 1

        def work(lane: Lane, task: tuple[str, Batch]) -> None:
            # However short the time, something is judged.
            if self._elapsed() < self._limits.seconds or (self._rounds == 1 and task is tasks[0]):
                batches.run(lane, *task)

        session.stage("fuzzing", work, tasks)
        batches.tally.close()
        finds.count_repeats(batches)
        news = finds.study(batches, self._places)
        self._settle(batches)
        self._hopeless |= news.hopeless & self._places
        self._schedule.favour(news.fruitful)
        self._schedule.retire(news.hopeless | batches.broken)
        return news.changed

    def _settle(self, batches: Batches) -> None:
        self._batches = None
        self._totals.add(batches)
        self.session.take_remarks(batches)

    def _results(
        self,
        findings: list[Finding],
        curves: Mapping[str, ErrorCurve],
        absent: Sequence[AbsentFault],
        incomplete: str = "",
    ) -> Results:
        tally, cases = self._totals.tally, self.session.request.cases
        notes = self._notes()
        for place, reason in self._unsupported.items():
            tally.mark_unsupported(place, reason, cases)
        results = results_of(self.session, tally.cells, findings, curves, absent, incomplete)
        limit = f"--for {self._limits.seconds:.10g}s --rounds {self._rounds} --jobs {self.session.pool.jobs}"
        command = f"opconform fuzz {limit}{results.command.removeprefix('opconform run')}"
        return replace(results, command=command, notes=[*results.notes, *notes])

    def _notes(self) -> list[str]:
        reached, notes = self._totals.places | self._totals.broken, []
        if missed := self._places - reached:
            notes.append(f"The fuzzing did not reach {len(missed):,} of its {len(self._places):,} cells.")
        if self._hopeless:
            named = ", ".join(map(" ".join, sorted(self._hopeless)[:PLACES_NAMED]))
            more = " and more" * (len(self._hopeless) > PLACES_NAMED)
            notes.append(
                f"The fuzzing gave up on {named}{more}, whose failures kept escaping every condition."
            )
        if changed := file_hashes(self._files).items() - self._files.items():
            named = ", ".join(sorted(Path(file).name for file, _ in changed))
            notes.append(
                f"{named} changed during the fuzzing, so the results may mix two versions, "
                "and a finding may seem unstable for that alone."
            )
        if self.session.overdue():
            notes.append(
                "The time ran out, so some cases may be unshrunk, and reports may lack curves, "
                "other backends' answers and known faults' reproducers."
            )
        return notes
