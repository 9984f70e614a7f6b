"""The parent's hold on one worker process."""

import contextlib
import signal
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing import Pipe
from threading import Event
from typing import Any, NamedTuple, Protocol, Self

from opconform.backends.protocol import UnavailableError
from opconform.results.model import Reproducer
from opconform.results.verdicts import Verdict
from opconform.runner.errands import Done, Errand
from opconform.runner.messages import (
    BackendInfo,
    CopyEnded,
    Describe,
    Launch,
    Outcome,
    Position,
    Record,
    Replay,
    Reproduce,
    RunBatch,
    Trial,
)
from opconform.runner.nursery import Child, Nursery
from opconform.runner.scratch import Scratch, new_files
from opconform.runner.watch import Stall, load_of

POLL_SECONDS = 0.05
START_SECONDS = 300.0
# For our own part of a case, which only a process that a kernel has damaged would exceed.
OWN_WORK_SECONDS = 20.0
# No faulty kernel raises these. People, schedulers and the system do.
OUTSIDE_SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)
# How often in a row a worker may be killed from outside before the work is given up.
MOST_KILLS = 30
# Libraries cache by shape and leak, so a worker is retired once it has grown by this much.
GROWTH_BYTES = 512 << 20


class CancelledError(Exception):
    """The run is being stopped."""

    # What the job had finished.
    records: Sequence[Record] = ()


@dataclass(frozen=True)
class Death:
    verdict: Verdict
    message: str
    in_kernel: bool
    # None if the job had not yet called a kernel.
    position: Position | None
    from_outside: bool
    step: Trial | None

    def record(self) -> Record:
        assert self.position is not None
        message = self.message if self.in_kernel else f"after the kernel had returned, {self.message}"
        outcome = Outcome(self.verdict, message, self.position.part, ([], []))
        return Record(self.position.trial, {None: outcome}, self.position.elements, self.step)


@dataclass(frozen=True)
class Reply:
    records: list[Record]
    # An exception in our own code, which ended the job.
    error: str | None
    death: Death | None = None
    # By a copy of the worker that could not go on, or by a kill from outside.
    cut_short: bool = False
    # Of an errand.
    result: Any = None


class Hired(Protocol):
    """What a lane needs of a worker, on this machine or another."""

    launch: Launch
    jobs_done: int
    timeout: float

    @property
    def alive(self) -> bool: ...
    def close(self) -> None: ...
    def describe(self) -> BackendInfo: ...
    def reproduce(self, job: Reproduce) -> Reproducer | str | None: ...
    def run(self, job: RunBatch | Replay | Errand[Any]) -> Reply: ...


# Starts a worker, given its time limit and the event that stops the run.
Hire = Callable[[Launch, float, Event], Hired]


class _End(NamedTuple):
    """How a worker, or a copy of it, ended without an answer."""

    verdict: Verdict
    cause: str
    from_outside: bool = False

    @staticmethod
    def of(status: int) -> "_End":
        if status >= 0:
            return _End(Verdict.CRASH, f"the process exited with status {status}")
        cause = f"the process died of signal {-status} ({signal.strsignal(-status)})"
        return _End(Verdict.CRASH, cause, -status in OUTSIDE_SIGNALS)


class Worker:
    _child: Child
    _scratch: Scratch
    # After its first batch.
    _resident: int

    def __init__(
        self,
        launch: Launch,
        timeout: float = START_SECONDS,
        cancelled: Event | None = None,
        nursery: Nursery | None = None,
    ) -> None:
        self.launch = launch
        self.timeout = timeout
        self.jobs_done = 0
        self._cancelled = cancelled or Event()
        self._lasting, self._process = contextlib.ExitStack(), contextlib.ExitStack()
        self._lasting.enter_context(self._process)
        self._nursery = nursery or self._lasting.enter_context(Nursery())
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
        return self._started(self._ask_despite_kills(Describe(list_unbound)))

    def reproduce(self, job: Reproduce) -> Reproducer | str | None:
        """Text is an error of ours; None means that the backend writes no reproducers."""
        answer = self._ask_despite_kills(job)
        return f"while writing a reproducer, {answer.cause}" if isinstance(answer, _End) else answer

    def run(self, job: RunBatch | Replay | Errand[Any]) -> Reply:
        self._has_job = True
        try:
            reply = self._reply(self._ask(job))
        except CancelledError as error:
            self._child.kill()
            error.records = self._scratch.records()
            raise
        if not isinstance(job, Replay) and self.alive and self._child.pid:
            resident = load_of(self._child.pid, with_children=False).resident
            self._resident = self._resident or resident
            if resident > self._resident + GROWTH_BYTES:
                self.close()
        return reply

    def _reply(self, answer: Any) -> Reply:
        scratch = self._scratch
        if not isinstance(answer, CopyEnded):
            self.jobs_done += 1
        elif answer.status is None:
            return Reply(scratch.records(), None, cut_short=not answer.finished)
        else:
            answer = _End.of(answer.status)
        if isinstance(answer, Done):
            return Reply([], None, result=answer.result)
        if not isinstance(answer, _End):
            return Reply(scratch.records(), answer)
        position = scratch.position()
        last_words = scratch.log_tail(position.log_offset if position else 0)
        message = answer.cause + (f"; it printed: {last_words}" if last_words else "")
        # A kill may fall in the middle of noting a step.
        stepped = position and position.trial.check == "decomposed"
        step = scratch.step() if stepped and (scratch.in_kernel or not answer.from_outside) else None
        death = Death(answer.verdict, message, scratch.in_kernel, position, answer.from_outside, step)
        return Reply(scratch.records(), None, death)

    def _start(self) -> None:
        for _ in range(MOST_KILLS):
            self._process.close()
            self._has_job, self._resident = False, 0
            self._scratch = self._process.enter_context(contextlib.closing(Scratch(new_files())))
            self._pipe, theirs = Pipe()
            self._process.enter_context(self._pipe)
            with theirs:
                self._child = self._nursery.fork([theirs.fileno(), *self._scratch.files])
            self._process.callback(self._child.kill)
            if not _was_killed(answer := self._ask(self.launch)):
                break
        if problem := self._started(answer):
            raise UnavailableError(problem)

    def _started(self, answer: Any) -> Any:
        if isinstance(answer, _End):
            raise UnavailableError(f"while starting, {answer.cause}:\n{self._scratch.log_tail(most=2000)}")
        return answer

    def _ask_despite_kills(self, request: object) -> Any:
        for _ in range(MOST_KILLS):
            if not _was_killed(answer := self._ask(request)):
                break
            self._start()
        return answer

    def _ask(self, request: object) -> Any:
        """The worker's answer, or else how it ended."""
        self._scratch.clear()
        progress, stall = None, None
        # Half a message raises OSError.
        with contextlib.suppress(EOFError, OSError):
            if self._cancelled.is_set():
                raise CancelledError
            self._pipe.send(request)
            while not self._pipe.poll(POLL_SECONDS):
                if self._cancelled.is_set():
                    raise CancelledError
                # A child of the kernel may hold the pipe open after the worker's death.
                if self._child.wait(0) is not None or not self._child.pid:
                    raise EOFError
                self._scratch.trim_log()
                if progress != (progress := self._scratch.progress()) or not stall:
                    stall = Stall(self._child.pid)
                elif cause := self._reason_to_stop(stall, progress):
                    self._child.kill()
                    return _End(Verdict.TIMEOUT, cause)
            return self._pipe.recv()
        self._child.wait(self.timeout)
        return _End.of(self._child.kill())

    def _reason_to_stop(self, stall: Stall, progress: bytes) -> str | None:
        in_kernel = self._scratch.in_kernel
        own_limit = max(self.timeout, OWN_WORK_SECONDS if self._has_job else START_SECONDS)
        reason = stall.reason_to_stop(self.timeout if in_kernel else own_limit, in_kernel)
        return reason if progress == self._scratch.progress() else None


def _was_killed(answer: object) -> bool:
    return isinstance(answer, _End) and answer.from_outside
