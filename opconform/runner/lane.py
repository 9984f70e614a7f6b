"""One of a run's parallel lanes: a worker at a time, replaced whenever it dies."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event

from opconform.known.rule import Rule
from opconform.results.verdicts import GOOD, NOT_JUDGED, Verdict
from opconform.runner.errands import Errand, Result
from opconform.runner.messages import INFER_PREFIX, Batch, Launch, Record, Replay, RunBatch, Trial
from opconform.runner.process import Death, Hire, Hired, Reply, Worker
from opconform.runner.stops import Stops

# Libraries cache by shape and leak, so a worker is retired after this many trials.
TRIALS_PER_WORKER = 40_000
# How many jobs back to look for a case that damaged a worker.
JOBS_REMEMBERED = 4
ERRORS_PER_BATCH = 12
FIRST_STINT = 2
TRIES = 5
COLD_SECONDS = 0.07

History = Sequence[Sequence[Trial]]


class LaneError(Exception):
    """Something went wrong that is no backend's fault."""


class Lane:
    def __init__(self, timeout: float, cancelled: Event, hire: Hire = Worker) -> None:
        self._hire = hire
        self._timeout = timeout
        self._cancelled = cancelled
        self._worker: Hired | None = None
        self._history: deque[list[Trial]] = deque(maxlen=JOBS_REMEMBERED)
        self._trials = 0
        self._warmed: set[tuple[str, str]] = set()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self._trials = None, 0
        self._warmed.clear()
        self._history.clear()

    def worker(self, launch: Launch) -> Hired:
        worker = self._worker
        if not (worker and worker.alive and worker.launch == launch and self._trials < TRIALS_PER_WORKER):
            self.close()
            worker = self._worker = self._hire(launch, self._timeout, self._cancelled)
        worker.timeout = self._timeout
        return worker

    def is_fresh(self, launch: Launch) -> bool:
        return self.worker(launch).jobs_done == 0

    def run_batch(
        self,
        launch: Launch,
        batch: Batch,
        stops: Stops,
        take: Callable[[list[Record], History], None],
        rules: Sequence[Rule] = (),
    ) -> None:
        """Pass every trial's record to `take`, whatever the kernels do to the workers."""
        after, retried, errors = None, set[Trial | None](), 0
        # After a first death the batch goes on in copies of a worker, since the next one then costs no
        # restart. Where a copy gets nowhere, the worker itself runs some cases, and more each time.
        apart, stint, most = False, FIRST_STINT, None
        self._history.append([])
        while True:
            fresh, in_copy = self.is_fresh(launch), apart and most is None
            job = RunBatch(batch, after, frozenset(stops.stopped), tuple(rules), in_copy, most)
            reply = self.worker(launch).run(job)
            records, death = reply.records, reply.death
            trial = death.position.trial if death and death.position else None
            if death and trial and not (death.from_outside and trial not in retried):
                # A death after the kernel returned replaces the verdict on its answer.
                done = [record.trial for record in records]
                records = records[: done.index(trial)] if trial in done else records
                stops.note(_ran(records), trial, death.verdict)
                records = [*records, death.record()]
            elif death and fresh and trial in retried:
                raise LaneError(f"a worker died twice before calling a kernel: {death.message}")
            self._history = self._history or deque([[]], JOBS_REMEMBERED)
            self._history[-1] += _ran(records)
            self._trials += 0 if in_copy else len(records)
            take(records, tuple(self._history))
            if reply.error or (not in_copy and any(map(may_have_damaged, records))):
                self.close()
            if reply.error:
                # A kernel that smashes the heap breaks our code too. The error is ours if it needs no help.
                errors += 1
                if (fresh and not records) or errors > ERRORS_PER_BATCH:
                    raise LaneError(reply.error)
            elif death:
                retried.add(trial)
                self._history.clear()
                apart = True
            elif not reply.cut_short and (most is None or not records):
                return
            most = (stint := 2 * stint) if reply.cut_short and len(records) < FIRST_STINT else None
            after = records[-1].trial if records else after

    def replay(
        self, launch: Launch, trials: Sequence[Trial], fresh: bool, evidence: bool = True
    ) -> list[Record]:
        """The records of these trials, as far as one worker gets."""
        if fresh and not self.is_fresh(launch):
            self.close()
        reply = self.worker(launch).run(Replay(tuple(trials), evidence=evidence))
        if reply.error:
            self.close()
            raise LaneError(reply.error)
        if reply.death and (reply.death.position is None or (reply.death.from_outside and not fresh)):
            if fresh:
                raise LaneError(f"a fresh worker died before calling a kernel: {reply.death.message}")
            return self.replay(launch, trials, True, evidence)
        return _records(reply, trials)

    def replay_apart(self, launch: Launch, trials: Sequence[Trial], evidence: bool = True) -> list[Record]:
        """As `replay`, but no later trial can suffer from these, and a crash seldom costs a restart."""
        worker, began = self.worker(launch), time.monotonic()
        reply = worker.run(Replay(tuple(trials), True, evidence))
        if reply.death and reply.death.in_kernel and not reply.death.from_outside:
            return _records(reply, trials)
        if len(reply.records) == len(trials):
            # Each copy of a cold JVM loads the op's classes anew, so the worker runs a harmless case too.
            key = (trials[0].case.op, trials[0].route)
            harmless = len(trials) == 1 and reply.records[0].outcome(None).verdict in GOOD
            if harmless and time.monotonic() - began > COLD_SECONDS and key not in self._warmed:
                self._warmed.add(key)
                self.replay(launch, trials, False, False)
            return _records(reply, trials)
        records = self.replay(launch, trials, False, evidence)
        if len(trials) > 1 or any(map(may_have_damaged, records)):
            self.close()
        return records

    def send(self, launch: Launch, errand: Errand[Result]) -> Result | Death:
        """What the errand returns, or the death that a kernel caused."""
        for _ in range(TRIES):
            reply = self.worker(launch).run(errand)
            if reply.error:
                self.close()
                raise LaneError(reply.error)
            if not reply.death:
                return reply.result
            if reply.death.position and not reply.death.from_outside:
                break
        assert reply.death
        if not reply.death.position:
            raise LaneError(f"workers keep dying before they call a kernel: {reply.death.message}")
        return reply.death

    @contextmanager
    def impatient(self, seconds: float) -> Iterator[None]:
        """A shorter time limit, for trying many cases that may hang."""
        usual, self._timeout = self._timeout, seconds
        try:
            yield
        finally:
            self._timeout = usual


def _records(reply: Reply, trials: Sequence[Trial]) -> list[Record]:
    records = [*reply.records[: len(trials) - 1], reply.death.record()] if reply.death else reply.records
    return [record._replace(trial=trial) for record, trial in zip(records, trials, strict=False)]


def may_have_damaged(record: Record) -> bool:
    """A kernel that wrote where it should not, or that ran on invalid input, may have damaged its process."""
    verdicts = {outcome.verdict for outcome in record.outcomes.values()}
    computed = not record.trial.route.startswith(INFER_PREFIX)
    return Verdict.CORRUPTED in verdicts or (Verdict.ACCEPTED in verdicts and computed)


def _ran(records: Sequence[Record]) -> list[Trial]:
    """The trials that reached a kernel and were judged."""
    return [r.trial for r in records if any(o.verdict not in NOT_JUDGED for o in r.outcomes.values())]
