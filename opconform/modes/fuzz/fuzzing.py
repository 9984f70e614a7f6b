"""Rounds of fresh cases until the time is up."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform.known import FaultRule
from opconform.modes.fuzz.finds import Finds
from opconform.modes.fuzz.schedule import Schedule
from opconform.pipeline import Pipeline
from opconform.plan import Batch, Request, command_for
from opconform.results.model import Finding, Place, Results
from opconform.runner import Progress, Round, Session, no_progress, open_session
from opconform.spec.errors import UsageError
from opconform.triage import findings_of, in_report_order
from opconform.workers import file_hashes, hashes_of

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
    progress: Progress = no_progress,
    if_stopped: Callable[[Results], None] | None = None,
) -> Results:
    """`keep` is given all new findings whenever they change.

    If Ctrl-C or the loss of a cluster ends it, `if_stopped` is given the results so far.
    """
    began, work = limits.clock(), None
    try:
        with open_session(request) as session:
            work = _Fuzzing(session, limits, began)
            work.draw(keep, progress)
            session.progress = progress
            return work.finish()
    except (KeyboardInterrupt, UsageError):
        if work and if_stopped:
            if_stopped(work.so_far())
        raise


class _Fuzzing:
    def __init__(self, session: Session, limits: Limits, began: float) -> None:
        self._session, self._plan, self._limits, self._began = session, session.plan, limits, began
        grace = min(max(GRACE * limits.seconds, GRACE_SECONDS[0]), GRACE_SECONDS[1])
        session.overdue = lambda: self._elapsed() >= limits.seconds + grace
        batches = self._plan.batches(self._plan.places)
        self._places = {batch.place for batch in batches}
        self._schedule = Schedule(batches, self._plan.request.seed, session.pool.jobs)
        self._pipeline = Pipeline(self._plan, session)
        self._finds = Finds(self._pipeline)
        # Each new worker reads them afresh, and there is time to edit them.
        self._files = {
            file: hash_ for each in session.launches.values() for file, hash_ in hashes_of(each).items()
        }
        self._rounds = 0
        self._hopeless: set[Place] = set()
        self._round: Round | None = None

    def draw(self, keep: Callable[[Sequence[Finding]], object], progress: Progress) -> None:
        limits = self._limits
        while self._rounds != limits.rounds and (batches := self._schedule.next_round()):
            if self._run_round(batches):
                faults = in_report_order(self._plan, self._pipeline.triage.faults())
                keep(findings_of(self._plan, faults, self._places))
            progress("fuzzing", int(min(self._elapsed(), limits.seconds)), int(limits.seconds))
            if self._elapsed() >= limits.seconds:
                return

    def finish(self) -> Results:
        pipeline = self._pipeline
        pipeline.triage.confirm()
        self._finds.add_repeats_to_faults()

        def had_chance(rule: FaultRule) -> bool:
            """Only by its own case, since random cases may miss a fault."""
            return bool(rule.case) and rule.place in pipeline.totals.places

        return self._as_fuzzed(pipeline.results(self._plan.places, had_chance, repeatable=False))

    def so_far(self) -> Results:
        if self._round:
            self._round.tally.close()
            self._finds.count_repeats(self._round)
        self._finds.add_repeats_to_faults()
        why = "the fuzzing was stopped before its time was up"
        return self._as_fuzzed(self._pipeline.results_so_far(self._plan.places, why))

    def _elapsed(self) -> float:
        return self._limits.clock() - self._began

    def _run_round(self, batches: Sequence[Batch]) -> bool:
        """Whether the new findings have changed."""
        round_ = self._round = self._finds.begin_round()
        self._rounds += 1

        def wanted(batch: Batch) -> bool:
            # However short the time, something is judged.
            return self._elapsed() < self._limits.seconds or (self._rounds == 1 and batch is batches[0])

        self._pipeline.execute(round_, batches, "fuzzing", wanted)
        self._pipeline.end_round(round_)
        self._finds.count_repeats(round_)
        news = self._finds.redraft()
        self._hopeless |= news.hopeless & self._places
        self._schedule.favour(news.fruitful)
        self._schedule.retire(news.hopeless | set(round_.errors))
        return news.changed

    def _as_fuzzed(self, results: Results) -> Results:
        limits = [
            f"{self._limits.seconds:.10g}s",
            "--rounds",
            self._rounds,
            "--jobs",
            self._session.pool.jobs,
        ]
        command = command_for(self._plan.request, ["fuzz", "--for", *map(str, limits)])
        return replace(results, command=command, fuzzed=True, notes=[*results.notes, *self._notes()])

    def _notes(self) -> list[str]:
        totals, notes = self._pipeline.totals, []
        if missed := self._places - totals.places - totals.errors.keys():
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
        if self._session.overdue():
            notes.append(
                "The time ran out, so some cases may be unshrunk, and reports may lack curves, "
                "other backends' answers and known faults' reproducers."
            )
        return notes
