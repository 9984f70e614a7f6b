"""The parent's hold on one worker process."""

import contextlib
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from multiprocessing import Pipe
from threading import Event
from typing import Any, Protocol, Self, TypeVar

from opconform.backends.description import BackendInfo
from opconform.backends.names import BUILT_IN
from opconform.backends.protocol import UnavailableError
from opconform.backends.registry import declared
from opconform.checks import Record
from opconform.fork_server import ForkedProcess, ForkServer
from opconform.results.checks import CHECK_TRAITS
from opconform.results.model import Reproducer
from opconform.results.verdicts import Verdict
from opconform.workers.deaths import Death, End
from opconform.workers.guests import guest_has_threads
from opconform.workers.journal import Journal, new_files
from opconform.workers.messages import Describe, ForkEnded, Launch, Outgrown, Replay, Reproduce, RunBatch
from opconform.workers.task import Done, Task
from opconform.workers.watchdog import START_SECONDS, Watchdog

POLL_SECONDS = 0.05
# For a worker to report the end of a fork that was killed.
FORK_END_SECONDS = 2.0
# How often in a row a worker may be killed from outside before the work is given up.
MOST_KILLS = 30
# No library promises to work in a fork that has lost its threads. On Linux most do; macOS aborts some.
FORKS_THREADED_WORKERS = sys.platform == "linux"


class CancelledError(Exception):
    """The run is being stopped."""

    # What the job had finished.
    records: Sequence[Record] = ()


@dataclass(frozen=True)
class Reply:
    records: list[Record]
    # An exception in our own code, which ended the job.
    error: str | None
    death: Death | None = None
    # By a fork of the worker that could not go on, a kill from outside, or the worker's size.
    cut_short: bool = False
    # Whether the worker was retired for its size.
    outgrown: bool = False
    # Of a task.
    result: Any = None
    # Whether it comes from a fork of a worker that has other threads. A failure may be for want of those.
    lost_threads: bool = False

    @cached_property
    def settled(self) -> list[Record]:
        """A batch's records, with that of its death. A death after the call replaces the answer's verdict."""
        if not (self.death and self.death.position):
            return self.records
        victim = self.death.position.trial
        return [*takewhile(lambda record: record.trial != victim, self.records), self.death.record()]


Found = TypeVar("Found")
# Work for a worker's machine, outside the worker. It is given a test of whether the run has been stopped.
Errand = Callable[[Callable[[], bool]], Found]


class WorkerHandle(Protocol):
    """What a supervisor needs of a worker, on this machine or another."""

    launch: Launch
    jobs_done: int
    timeout: float

    @property
    def alive(self) -> bool: ...
    def close(self) -> None: ...
    def describe(self) -> BackendInfo: ...
    def reproduce(self, job: Reproduce) -> Reproducer | str | None: ...
    def run(self, job: RunBatch | Replay | Task[Any]) -> Reply: ...
    def on_its_machine(self, errand: Errand[Found]) -> Found | None: ...


# Starts a worker, given its time limit and the event that stops the run.
StartWorker = Callable[[Launch, float, Event], WorkerHandle]


class Worker:
    _child: ForkedProcess
    _journal: Journal

    def __init__(
        self,
        launch: Launch,
        timeout: float = START_SECONDS,
        cancelled: Event | None = None,
        fork_server: ForkServer | None = None,
    ) -> None:
        self.launch = launch
        self.timeout = timeout
        self.jobs_done = 0
        self._may_compile = False
        self._cancelled = cancelled or Event()
        self._lasting, self._process = contextlib.ExitStack(), contextlib.ExitStack()
        self._lasting.enter_context(self._process)
        self._fork_server = fork_server or self._lasting.enter_context(ForkServer())
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        return not self._pipe.closed and self._child.status is None

    def close(self) -> None:
        self._process.close()
        self._lasting.close()

    def describe(self, list_unbound: bool = False) -> BackendInfo:
        return self._started(self._ask_retrying_kills(Describe(list_unbound)))

    def reproduce(self, job: Reproduce) -> Reproducer | str | None:
        """Text is an error of ours; None means that the backend writes no reproducers."""
        answer = self._ask_retrying_kills(job)
        return f"while writing a reproducer, {answer.cause}" if isinstance(answer, End) else answer

    def run(self, job: RunBatch | Replay | Task[Any]) -> Reply:
        if isinstance(job, Task) or not job.forked or not self._has_threads():
            return self._run(job)
        if not FORKS_THREADED_WORKERS:
            return Reply([], None, cut_short=True)
        return replace(self._run(job), lost_threads=True)

    def on_its_machine(self, errand: Errand[Found]) -> Found:
        return errand(self._cancelled.is_set)

    def _has_threads(self) -> bool:
        # A run without forks never gets here.
        import psutil

        try:
            if self.launch.setup.emulated:
                return guest_has_threads(self._child.pid or 0)
            return psutil.Process(self._child.pid).num_threads() > 1
        except psutil.Error:
            return False

    def _run(self, job: RunBatch | Replay | Task[Any]) -> Reply:
        self._has_job = True
        try:
            answer = self._ask(job)
        except CancelledError as error:
            self._child.kill()
            error.records = self._journal.records()
            raise
        if not isinstance(answer, Outgrown):
            return self._reply(answer)
        with self:
            return replace(self._reply(answer.answer), cut_short=True, outgrown=True)

    def _reply(self, answer: Any) -> Reply:
        journal = self._journal
        if not isinstance(answer, ForkEnded):
            self.jobs_done += 1
        elif answer.status is None:
            return Reply(journal.records(), None, cut_short=not answer.finished)
        else:
            answer = End.of(answer.status)
        if isinstance(answer, Done):
            return Reply([], None, result=answer.result)
        if not isinstance(answer, End):
            return Reply(journal.records(), answer)
        position = journal.position()
        last_words = journal.log_tail(position.log_offset if position else 0)
        message = answer.cause + (f"; it printed: {last_words}" if last_words else "")
        # A kill may fall in the middle of noting a step.
        stepped = position and CHECK_TRAITS[position.trial.check].by_steps
        step = journal.step() if stepped and (journal.in_kernel or not answer.from_outside) else None
        death = Death(answer.verdict, message, journal.in_kernel, position, answer.from_outside, step)
        return Reply(journal.records(), None, death)

    def _start(self) -> None:
        # A package's modules could harm the server, which all backends share.
        is_here = self.launch.source in BUILT_IN and not self.launch.setup.emulated
        preload = declared(self.launch.source).preload if is_here else ()
        for _ in range(MOST_KILLS):
            self._process.close()
            self._has_job = False
            self._journal = self._process.enter_context(contextlib.closing(Journal(new_files())))
            self._pipe, theirs = Pipe()
            self._process.enter_context(self._pipe)
            with theirs:
                self._child = self._fork_server.fork(
                    [theirs.fileno(), *self._journal.files], self._journal.log, preload
                )
            self._process.callback(self._child.kill)
            if not _was_killed(answer := self._ask(self.launch)):
                break
        if isinstance(self._started(answer), str):
            raise UnavailableError(answer)
        self._may_compile = answer.may_compile

    def _started(self, answer: Any) -> Any:
        if isinstance(answer, End):
            raise UnavailableError(f"while starting, {answer.cause}:\n{self._journal.log_tail(most=2000)}")
        return answer

    def _ask_retrying_kills(self, request: object) -> Any:
        for _ in range(MOST_KILLS):
            if not _was_killed(answer := self._ask(request)):
                break
            self._start()
        return answer

    def _ask(self, request: object) -> Any:
        """The worker's answer, or else how it ended."""
        self._journal.clear()
        watchdog = Watchdog(
            self._child.pid or 0,
            self._journal,
            self.timeout,
            self._has_job,
            self.launch.setup.emulated,
            self._time_to_compile,
        )
        # Half a message raises OSError.
        with contextlib.suppress(EOFError, OSError):
            self._heed_cancelling()
            self._pipe.send(request)
            while not self._pipe.poll(POLL_SECONDS):
                self._heed_cancelling()
                # A child of the kernel may hold the pipe open after the worker's death.
                if self._child.wait(0) is not None:
                    raise EOFError
                self._journal.trim_log()
                if cause := watchdog.reason_to_stop():
                    if not self._stop_fork():
                        self._child.kill()
                    return End(Verdict.TIMEOUT, cause)
            return self._pipe.recv()
        deadline = time.monotonic() + self.timeout
        while self._child.wait(POLL_SECONDS) is None and time.monotonic() < deadline:
            self._heed_cancelling()
        ended, status = self._child.status is not None, self._child.kill()
        return (
            End.of(status) if ended else End(Verdict.CRASH, "the process began to exit, and never finished")
        )

    def _stop_fork(self) -> bool:
        """Kills the fork that does the job, with all that it started. True if the worker can go on."""
        import psutil

        # A guest and a compiler are no children of the fork, and may be what hangs.
        if not self._journal.fork or self.launch.setup.emulated or self._may_compile:
            return False
        with contextlib.suppress(psutil.Error, EOFError, OSError):
            fork = psutil.Process(self._journal.fork)
            if fork.ppid() == self._child.pid:
                for each in [fork, *fork.children(recursive=True)]:
                    each.kill()
                return self._pipe.poll(FORK_END_SECONDS) and isinstance(self._pipe.recv(), ForkEnded)
        return False

    def _time_to_compile(self) -> float:
        """For the call that is under way. Any new shape or constant may compile, not only the first call."""
        position = self._may_compile and self._journal.position()
        if not position or position.trial.case.op in self.launch.hanging:
            return 0
        return self.launch.compile_seconds

    def _heed_cancelling(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError


def _was_killed(answer: object) -> bool:
    return isinstance(answer, End) and answer.from_outside
