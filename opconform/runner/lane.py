"""One of a run's parallel lanes: a worker at a time, replaced whenever it dies."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event
from typing import Any

from opconform.known.rule import Rule
from opconform.results.verdicts import GOOD, NOT_JUDGED, Verdict
from opconform.runner.deaths import Death
from opconform.runner.errands import Errand, Result
from opconform.runner.messages import INFER_PREFIX, Batch, Launch, Record, Replay, RunBatch, Trial
from opconform.runner.process import MOST_KILLS, CancelledError, Hire, Hired, Reply, Worker
from opconform.runner.stops import Stops

# This keeps memory level under slow leaks, and caches that grow with each new shape.
TRIALS_PER_WORKER = 150_000
# How many jobs back to look for a case that damaged a worker.
JOBS_REMEMBERED = 4
ERRORS_PER_BATCH = 12
FIRST_STINT = 2
# A call that is killed this often in a row brings that on itself, as by exhausting the machine's memory.
KILLS_TO_BLAME = 10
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
    ) -> bool:
        """Pass every trial's record to `take`, whatever the kernels do. True if a worker grew too large."""
        after, survived, errors, outgrown = None, list[Trial](), 0, False
        # After a first death the batch goes on in copies of a worker, since the next one then costs no
        # restart. Where a copy gets nowhere, the worker itself runs some cases, and more each time.
        # So does a batch that is known to do damage, unless the worker has no warmth to lose.
        damaging = any(rule.damaging and not _only_infers(rule) for rule in rules if rule.op == batch.op)
        apart, stint, most = damaging and not self.is_fresh(launch), FIRST_STINT, None
        self._history.append([])
        while True:
            fresh, in_copy = self.is_fresh(launch), apart and most is None
            job = RunBatch(batch, after, frozenset(stops.stopped), tuple(rules), in_copy, most)
            try:
                reply = self._despite_kills(launch, job)
            except CancelledError as error:
                take(list(error.records), ())
                raise
            records, death, outgrown = reply.records, reply.death, outgrown or reply.outgrown
            if death and death.position:
                # A death after the kernel returned replaces the verdict on its answer.
                trial, done = death.position.trial, [record.trial for record in records]
                records = records[: done.index(trial)] if trial in done else records
                stops.note([*survived, *_ran(records)], trial, death.verdict)
                records = [*records, death.record()]
            ran = _ran(records)
            survived = [] if death and death.position else [*survived, *ran]
            self._history = self._history or deque([[]], JOBS_REMEMBERED)
            self._history[-1] += ran
            self._trials += 0 if in_copy else len(records)
            take(records, tuple(self._history))
            if reply.error or (not in_copy and any(map(may_have_damaged, records))):
                self.close()
            if reply.error or (death and not death.position):
                # A kernel that smashes the heap breaks our code too. The error is ours if it needs no help.
                errors += 1
                if (fresh and not in_copy and not records) or errors > ERRORS_PER_BATCH:
                    raise LaneError(reply.error or _early(death))
                self.close()
                apart = False
            elif death:
                self._history.clear()
                apart = True
            elif not reply.cut_short and (most is None or not records):
                return outgrown
            stuck = in_copy and reply.cut_short and len(records) < FIRST_STINT
            most = (stint := 2 * stint) if stuck else None
            after = records[-1].trial if records else after

    def replay(
        self, launch: Launch, trials: Sequence[Trial], fresh: bool, evidence: bool = True
    ) -> list[Record]:
        """The records of these trials, as far as one worker gets."""
        if fresh and not self.is_fresh(launch):
            self.close()
        return _records(self._answered(launch, Replay(tuple(trials), evidence=evidence)), trials)

    def replay_apart(self, launch: Launch, trials: Sequence[Trial], evidence: bool = True) -> list[Record]:
        """As `replay`, but no later trial can suffer from these, and a crash seldom costs a restart."""
        self.worker(launch)
        began = time.monotonic()
        reply = self._despite_kills(launch, Replay(tuple(trials), True, evidence))
        if reply.death and reply.death.in_kernel:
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
        reply = self._answered(launch, errand)
        return reply.death or reply.result

    @contextmanager
    def impatient(self, seconds: float) -> Iterator[None]:
        """A shorter time limit, for trying many cases that may hang."""
        usual, self._timeout = self._timeout, seconds
        try:
            yield
        finally:
            self._timeout = usual

    def _answered(self, launch: Launch, job: Replay | Errand[Any]) -> Reply:
        """Any death in the reply is a kernel's."""
        fresh, reply = self.is_fresh(launch), self._despite_kills(launch, job)
        if reply.error:
            self.close()
            raise LaneError(reply.error)
        if reply.death and not reply.death.position:
            if fresh:
                raise LaneError(_early(reply.death))
            return self._answered(launch, job)
        return reply

    def _despite_kills(self, launch: Launch, job: RunBatch | Replay | Errand[Any]) -> Reply:
        """A job that is killed from outside is done again. A batch that got somewhere is only cut short."""
        in_call = Counter[int]()
        for _ in range(MOST_KILLS):
            reply = self.worker(launch).run(job)
            if not (reply.death and reply.death.from_outside):
                return reply
            if isinstance(job, RunBatch) and reply.records:
                return Reply(reply.records, None, cut_short=True)
            in_call[len(reply.records)] += reply.death.in_kernel
            if in_call[len(reply.records)] == KILLS_TO_BLAME:
                return reply
        raise LaneError(f"{MOST_KILLS} workers in a row were killed from outside")


def _early(death: Death | None) -> str:
    return f"a fresh worker died before calling a kernel: {death and death.message}"


def _records(reply: Reply, trials: Sequence[Trial]) -> list[Record]:
    records = [*reply.records[: len(trials) - 1], reply.death.record()] if reply.death else reply.records
    return [record._replace(trial=trial) for record, trial in zip(records, trials, strict=False)]


def may_have_damaged(record: Record) -> bool:
    """A kernel that wrote where it should not, or that ran on invalid input, may have damaged its process."""
    verdicts = {outcome.verdict for outcome in record.outcomes.values()}
    computed = not record.trial.route.startswith(INFER_PREFIX)
    return Verdict.CORRUPTED in verdicts or (Verdict.ACCEPTED in verdicts and computed)


def _only_infers(rule: Rule) -> bool:
    return bool(rule.routes) and all(route.startswith(INFER_PREFIX) for route in rule.routes)


def _ran(records: Sequence[Record]) -> list[Trial]:
    """The trials that reached a kernel and were judged."""
    return [r.trial for r in records if any(o.verdict not in NOT_JUDGED for o in r.outcomes.values())]
