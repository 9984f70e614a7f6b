"""The parent's hold on one worker process."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing import Pipe
from pathlib import Path
from threading import Event
from typing import Any, Protocol, Self

import psutil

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
from opconform.runner.scratch import Scratch

POLL_SECONDS = 0.05
START_SECONDS = 300.0
# For our own part of a case, which only a process that a kernel has damaged would exceed.
OWN_WORK_SECONDS = 20.0
STARVED_FACTOR = 10
SINGLE_THREADED = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def heap_variables(junk: int) -> dict[str, str]:
    """glibc fills each allocation with the complement of the byte that it is given."""
    return {"MALLOC_PERTURB_": str(0xFF ^ junk)} if junk else {}


class CancelledError(Exception):
    """The run is being stopped."""


@dataclass(frozen=True)
class Death:
    verdict: Verdict
    message: str
    in_kernel: bool
    # None if the job had not yet called a kernel.
    position: Position | None
    # By a signal that no faulty kernel raises.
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
    # By a copy of the worker that could not go on.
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


class Worker:
    def __init__(
        self, launch: Launch, timeout: float = START_SECONDS, cancelled: Event | None = None
    ) -> None:
        self.launch = launch
        self.jobs_done = 0
        self._has_job = False
        self.timeout = timeout
        self._cancelled = cancelled or Event()
        self._folder = tempfile.TemporaryDirectory(prefix="opconform-")
        self._scratch = Scratch(Path(self._folder.name))
        self._pipe, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                # -P keeps the user's folder from shadowing a module, and -u keeps a kernel's last words.
                [
                    sys.executable,
                    "-P",
                    "-u",
                    "-m",
                    "opconform.runner.worker",
                    str(theirs.fileno()),
                    self._folder.name,
                ],
                stdin=subprocess.DEVNULL,
                stdout=self._scratch.log,
                stderr=self._scratch.log,
                pass_fds=[theirs.fileno()],
                env={**SINGLE_THREADED, **os.environ, **heap_variables(launch.junk)},
                start_new_session=True,
            )
        try:
            if problem := self._ask_or_give_up(launch):
                raise UnavailableError(problem)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        return not self._pipe.closed and self._process.returncode is None

    def close(self) -> None:
        if not self._pipe.closed:
            self._kill()
            self._pipe.close()
            self._scratch.close()
            self._folder.cleanup()

    def describe(self, list_unbound: bool = False) -> BackendInfo:
        return self._ask_or_give_up(Describe(list_unbound))

    def reproduce(self, job: Reproduce) -> Reproducer | str | None:
        """Text is an error of ours; None means that the backend writes no reproducers."""
        answered, answer = self._ask(job)
        return (
            answer
            if answered
            else f"while writing a reproducer, {self._cause(answer, self._process.returncode)}"
        )

    def run(self, job: RunBatch | Replay | Errand[Any]) -> Reply:
        before, self._has_job = self._scratch.position(), True
        answered, answer = self._ask(job)
        if not isinstance(answer, CopyEnded):
            self.jobs_done += 1
        if isinstance(answer, Done):
            return Reply([], None, result=answer.result)
        if answered and not isinstance(answer, CopyEnded):
            return Reply(self._scratch.take_records(), answer)
        if answered and answer.status is None:
            self._scratch.leave_kernel()
            return Reply(self._scratch.take_records(), None, cut_short=not answer.finished)
        verdict, status = (Verdict.CRASH, answer.status) if answered else (answer, self._process.returncode)
        position = self._scratch.position()
        position = position if position and (not before or position.serial > before.serial) else None
        last_words = self._scratch.log_tail(position.log_offset if position else 0)
        message = self._cause(verdict, status) + (f"; it printed: {last_words}" if last_words else "")
        outside = verdict == Verdict.CRASH and -status in (signal.SIGKILL, signal.SIGTERM)
        step = self._scratch.step() if position and position.trial.check == "decomposed" else None
        death = Death(verdict, message, self._scratch.in_kernel, position, outside, step)
        self._scratch.leave_kernel()
        return Reply(self._scratch.take_records(), None, death)

    def _ask_or_give_up(self, request: object) -> Any:
        answered, answer = self._ask(request)
        if not answered:
            cause = self._cause(answer, self._process.returncode)
            raise UnavailableError(f"while starting, {cause}:\n{self._scratch.log_tail(most=2000)}")
        return answer

    def _ask(self, request: object) -> tuple[bool, Any]:
        """True and the worker's answer, or False and the verdict on its death."""
        progress, since, used = None, time.monotonic(), None
        with contextlib.suppress(EOFError, ConnectionError):
            self._pipe.send(request)
            while not self._pipe.poll(POLL_SECONDS):
                if self._cancelled.is_set():
                    raise CancelledError
                # A child of the kernel may hold the pipe open after the worker's death.
                if self._process.poll() is not None:
                    raise EOFError
                self._scratch.trim_log()
                if progress != (progress := self._scratch.progress()):
                    since, used = time.monotonic(), None
                    continue
                used, waited = self._load()[0] if used is None else used, time.monotonic() - since
                if waited > self._limit() and (
                    waited > STARVED_FACTOR * self._limit() or not self._starved(used)
                ):
                    self._kill()
                    return False, Verdict.TIMEOUT
            return True, self._pipe.recv()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(self.timeout)
        self._kill()
        return False, Verdict.CRASH

    def _load(self) -> tuple[float, bool]:
        """The processor time that the worker or its copy has had, and whether it wants more."""
        try:
            worker = psutil.Process(self._process.pid)
            busy = [*worker.children(), worker]
            return sum(sum(each.cpu_times()[:2]) for each in busy), any(
                each.status() == psutil.STATUS_RUNNING for each in busy
            )
        except psutil.NoSuchProcess:
            return 0, False

    def _starved(self, used_before: float) -> bool:
        """On a busy machine, a kernel that waits for a core has not hung."""
        used, running = self._load()
        return running and used - used_before < self._limit() / 2

    def _limit(self) -> float:
        if self._scratch.in_kernel:
            return self.timeout
        return max(self.timeout, OWN_WORK_SECONDS if self._has_job else START_SECONDS)

    def _cause(self, verdict: Verdict, code: int) -> str:
        if verdict == Verdict.TIMEOUT:
            return f"there was no answer in {self._limit():g} s (--timeout sets the limit)"
        if code >= 0:
            return f"the process exited with status {code}"
        return f"the process died of signal {-code} ({signal.strsignal(-code)})"

    def _kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
