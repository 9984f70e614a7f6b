"""A supervisor holds one worker at a time, and replaces it whenever it dies."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from threading import Event
from typing import Any

from opconform.checks import CHECK_BY_NAME, Record, Trial
from opconform.judge.outcome import Outcome
from opconform.known import FaultRule
from opconform.plan import Batch
from opconform.results.verdicts import GOOD, NOT_JUDGED, Verdict
from opconform.workers.circuit_breaker import CircuitBreaker
from opconform.workers.deaths import Death
from opconform.workers.history import History, JobTrials
from opconform.workers.messages import Launch, Replay, RunBatch
from opconform.workers.process import MOST_KILLS, CancelledError, Reply, StartWorker, Worker, WorkerHandle
from opconform.workers.resuming import BatchState, Next, believed, decide, may_have_damaged
from opconform.workers.task import Result, Task

# This keeps memory level under slow leaks, and caches that grow with each new shape.
TRIALS_PER_WORKER = 150_000
# How many jobs back to look for a case that damaged a worker.
JOBS_REMEMBERED = 4
# A call that is killed this often in a row brings that on itself, as by exhausting the machine's memory.
KILLS_TO_BLAME = 10
# The same, once a call of that op has been blamed.
KILLS_TO_BLAME_AGAIN = 2
# After this many forks in a row that got nowhere on one route, the worker runs that route's cases itself.
MOST_STALLS = 3
COLD_SECONDS = 0.07
# The share of the time limit that passes for a hang, where many cases may hang.
PATIENCE = 0.15
LEAST_PATIENCE_SECONDS = 0.25


class WorkerError(Exception):
    """Something went wrong that is no backend's fault."""


class Supervisor:
    def __init__(self, timeout: float, cancelled: Event, start_worker: StartWorker = Worker) -> None:
        self._start_worker = start_worker
        self._timeout = timeout
        self._cancelled = cancelled
        self._worker: WorkerHandle | None = None
        self._history: deque[JobTrials] = deque(maxlen=JOBS_REMEMBERED)
        self._trials = 0
        # Whether a probe may have damaged the worker, which then serves only further probes.
        self._tainted = False
        # Whether the last fork was of a worker that has other threads.
        self.forks_lose_threads = False
        self._warmed: set[tuple[str, str]] = set()
        # By op and route.
        self._stalls = Counter[tuple[str, str]]()
        # The backends and ops that have brought a kill on themselves.
        self._self_killing: set[tuple[str, str]] = set()
        # By backend, the ops in which a call has run out of time.
        self._hanging: dict[str, frozenset[str]] = {}
        # The backends, ops and routes whose hangs in a fork are seldom for want of threads: a fork has
        # answered there, or the worker itself has hung too.
        self._needing_no_threads: set[tuple[str, str, str]] = set()
        # Those of the second kind.
        self._hung_in_worker: set[tuple[str, str, str]] = set()

    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self._trials, self._tainted = None, 0, False
        self._warmed.clear()
        self._stalls.clear()
        self._history.clear()

    def worker(self, launch: Launch) -> WorkerHandle:
        hanging = launch.hanging | self._hanging.get(launch.source, frozenset())
        worker, launch = self._worker, replace(launch, hanging=hanging)
        is_spent = self._tainted or self._trials >= TRIALS_PER_WORKER
        if is_spent or not (worker and worker.alive and worker.launch == launch):
            self.close()
            worker = self._worker = self._start_worker(launch, self._timeout, self._cancelled)
        worker.timeout = self._timeout
        return worker

    def is_fresh(self, launch: Launch) -> bool:
        return self.worker(launch).jobs_done == 0

    def run_batch(
        self,
        launch: Launch,
        batch: Batch,
        breaker: CircuitBreaker,
        take: Callable[[list[Record], History], None],
        rules: Sequence[FaultRule] = (),
    ) -> bool:
        """Pass every trial's record to `take`, whatever the kernels do. True if a worker grew too large."""
        # A batch that is known to do damage runs in forks, unless the worker has no warmth to lose.
        damaging = any(_may_damage(rule) for rule in rules if rule.op == batch.place.op)
        state, outgrown = BatchState(forking=damaging and not self.is_fresh(launch)), False
        self._history.append(JobTrials())
        while True:
            fresh, tripped = self.is_fresh(launch), frozenset(breaker.tripped)
            job = RunBatch(batch, state.after, tripped, tuple(rules), state.in_fork, state.most_cases)
            try:
                reply = self._run_retrying_kills(launch, job)
            except CancelledError as error:
                take(list(error.records), ())
                raise
            outgrown |= reply.outgrown
            action, state, replace_worker = decide(state, reply, fresh)
            reply = believed(reply)
            self._note(job, reply, breaker)
            take(reply.settled, tuple(self._history))
            if replace_worker:
                self.close()
            elif reply.death:
                self._history.clear()
            if action == Next.GIVE_UP:
                raise WorkerError(reply.error or _early(reply.death))
            if action == Next.FINISH:
                return outgrown

    def _note(self, job: RunBatch, reply: Reply, breaker: CircuitBreaker) -> None:
        ran = _ran(reply.settled)
        if reply.death and reply.death.position:
            breaker.note_death(ran[:-1], ran[-1], reply.death.verdict)
        else:
            breaker.note_survivors(ran)
        if not self._history:
            self._history.append(JobTrials())
        self._history[-1] += ran
        self._trials += 0 if job.forked else len(reply.settled)

    def replay_one(
        self, launch: Launch, trial: Trial, forked: bool, evidence: bool = True, strays: bool = False
    ) -> Record:
        """No later trial suffers from it. In a fork that costs more, but a crash then costs no restart.

        A case that `strays` is known to write where it should not, even when it passes.
        """
        if forked:
            return self.replay_forked(launch, [trial], evidence, strays)[0]
        (record,) = self.replay(launch, [trial], False, evidence)
        if may_have_damaged(record):
            self.close()
        return record

    def probe_on_device(self, launch: Launch, trial: Trial) -> Record:
        """One of the many trials of an investigation, in a worker that cannot be forked.

        A new worker after each that may do damage would cost seconds. So probes share one, as is safe
        enough where each call gets fresh memory with guards around it. Any other job gets a new worker.
        """
        was_tainted, self._tainted = self._tainted, False
        try:
            (record,) = self.replay(launch, [trial], False, False)
        finally:
            self._tainted = was_tainted
        self._tainted |= may_have_damaged(record)
        return record

    def replay_confirmed(self, launch: Launch, trial: Trial, evidence: bool = True) -> Record:
        """In a fork, and again in the worker if it may have failed only for want of the worker's threads."""
        record = self.replay_one(launch, trial, True, evidence)
        if self.forks_lose_threads and any(outcome.is_new_failure for outcome in record.outcomes.values()):
            return self.replay_one(launch, trial, False, evidence)
        return record

    def replay(
        self, launch: Launch, trials: Sequence[Trial], fresh: bool, evidence: bool = True
    ) -> list[Record]:
        """The records of these trials, as far as one worker gets."""
        if fresh and not self.is_fresh(launch):
            self.close()
        return _records(self._answered(launch, Replay(tuple(trials), evidence=evidence)), trials)

    def replay_forked(
        self, launch: Launch, trials: Sequence[Trial], evidence: bool = True, strays: bool = False
    ) -> list[Record]:
        """As `replay`, but no later trial can suffer from these, and a crash seldom costs a restart."""
        self.worker(launch)
        key = (trials[0].case.op, trials[0].route)
        if self._stalls[key] < MOST_STALLS:
            if records := self._records_of_fork(launch, trials, evidence, strays):
                self._stalls[key] = 0
                return records
            self._stalls[key] += 1
        records = self.replay(launch, trials, False, evidence)
        if strays or len(trials) > 1 or any(map(may_have_damaged, records)):
            self.close()
        return records

    def replay_leading(
        self, launch: Launch, trials: Sequence[Trial], known_hang: bool = False, shipped: bool = False
    ) -> list[Record]:
        """The records of as many of these trials as one fork gets through, and at least of the first.

        Any of them may kill its process, so the worker itself runs only one that no fork can start on.
        A timeout in a fork that has lost threads counts as that, unless it may well be a `known_hang`.
        If its rule is `shipped`, the library is known to work in forks, so a stall may count as the hang too.
        """
        self.worker(launch)
        key = (trials[0].case.op, trials[0].route)
        route, in_doubt = (launch.source, *key), False
        while self._stalls[key] < MOST_STALLS:
            reply = self._run_retrying_kills(launch, Replay(tuple(trials), True, False))
            in_doubt = _waited_for_threads(reply) and not (known_hang and route in self._needing_no_threads)
            if records := reply.records if in_doubt else reply.settled:
                self._stalls[key] = 0
                self._needing_no_threads.add(route)
                return _of_trials(records, trials)
            # Another fork would take the whole time limit again.
            if reply.death:
                break
            # An endless loop in Java stalls its fork, once it has filled a heap that no thread will collect.
            if known_hang and shipped and route in self._hung_in_worker:
                return [Record(trials[0], {None: Outcome(Verdict.TIMEOUT)})]
            self._stalls[key] += 1
        record = self.replay_one(launch, trials[0], False, False)
        if record.outcome(None).verdict == Verdict.TIMEOUT:
            self._needing_no_threads.add(route)
            self._hung_in_worker.add(route)
        elif in_doubt:
            # So the fork did wait for threads, as every later one would. A new worker may have none.
            self.close()
        return [record]

    def _records_of_fork(
        self, launch: Launch, trials: Sequence[Trial], evidence: bool, strays: bool
    ) -> list[Record]:
        """Empty if the fork says nothing about the kernel."""
        began = time.monotonic()
        reply = self._run_retrying_kills(launch, Replay(tuple(trials), True, evidence))
        self.forks_lose_threads = reply.lost_threads
        if reply.death and reply.death.in_kernel:
            return [] if _waited_for_threads(reply) else _records(reply, trials)
        if len(reply.records) < len(trials):
            return []
        # Each fork of a cold JVM loads the op's classes anew, so the worker runs a harmless case too.
        key = (trials[0].case.op, trials[0].route)
        harmless = not strays and len(trials) == 1 and reply.records[0].outcome(None).verdict in GOOD
        cold = reply.lost_threads and time.monotonic() - began > COLD_SECONDS
        if harmless and cold and key not in self._warmed:
            self._warmed.add(key)
            self.replay(launch, trials, False, False)
        return _records(reply, trials)

    def send(self, launch: Launch, task: Task[Result]) -> Result | Death:
        """What the task returns, or the death that a kernel caused."""
        reply = self._answered(launch, task)
        return reply.death or reply.result

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        """Another limit for each call in the block."""
        usual, self._timeout = self._timeout, seconds
        try:
            yield
        finally:
            self._timeout = usual

    def _answered(self, launch: Launch, job: Replay | Task[Any]) -> Reply:
        """Any death in the reply is a kernel's."""
        fresh, reply = self.is_fresh(launch), self._run_retrying_kills(launch, job)
        if reply.error:
            self.close()
            # A kernel that smashes the heap breaks our code too, so the replay ends with that kernel's trial.
            if isinstance(job, Replay) and reply.records:
                return reply
            raise WorkerError(reply.error)
        if reply.death and not reply.death.position:
            if fresh:
                raise WorkerError(_early(reply.death))
            return self._answered(launch, job)
        return reply

    def _run_retrying_kills(self, launch: Launch, job: RunBatch | Replay | Task[Any]) -> Reply:
        """A job that is killed from outside is done again. A batch that got somewhere is only cut short."""
        in_call = Counter[int]()
        for _ in range(MOST_KILLS):
            reply = (worker := self.worker(launch)).run(job)
            hung = reply.death and reply.death.verdict == Verdict.TIMEOUT and not worker.alive
            if hung and reply.death and reply.death.position:
                hanging = self._hanging.get(launch.source, frozenset())
                self._hanging[launch.source] = hanging | {reply.death.position.trial.case.op}
            if not (reply.death and reply.death.from_outside):
                return reply
            if isinstance(job, RunBatch) and reply.records:
                return replace(reply, death=None, cut_short=True)
            if reply.death.in_kernel and reply.death.position:
                in_call[len(reply.records)] += 1
                suspect = (launch.source, reply.death.position.trial.case.op)
                enough = KILLS_TO_BLAME_AGAIN if suspect in self._self_killing else KILLS_TO_BLAME
                if in_call[len(reply.records)] >= enough:
                    self._self_killing.add(suspect)
                    return reply
        raise WorkerError(f"{MOST_KILLS} workers in a row were killed from outside")


def _early(death: Death | None) -> str:
    return f"a fresh worker died before calling a kernel: {death and death.message}"


def _records(reply: Reply, trials: Sequence[Trial]) -> list[Record]:
    records = [*reply.records[: len(trials) - 1], reply.death.record()] if reply.death else reply.records
    return _of_trials(records, trials)


def _of_trials(records: Sequence[Record], trials: Sequence[Trial]) -> list[Record]:
    return [record._replace(trial=trial) for record, trial in zip(records, trials, strict=False)]


def _waited_for_threads(reply: Reply) -> bool:
    return reply.lost_threads and reply.death is not None and reply.death.verdict == Verdict.TIMEOUT


def short_limit(timeout: float) -> float:
    """For experiments. What a finding shows is checked at the full limit."""
    return max(timeout * PATIENCE, min(timeout, LEAST_PATIENCE_SECONDS))


def _may_damage(rule: FaultRule) -> bool:
    only_infers = rule.routes and all(map(CHECK_BY_NAME[rule.check].only_infers, rule.routes))
    return rule.damaging and not only_infers


def _ran(records: Sequence[Record]) -> list[Trial]:
    """The trials that reached a kernel and were judged."""
    ran = []
    for record in records:
        for outcome in record.outcomes.values():
            if outcome.verdict not in NOT_JUDGED:
                ran.append(record.trial)
                break
    return ran
