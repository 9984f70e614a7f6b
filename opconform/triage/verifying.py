"""Running a reproducer as a reader would: by its command, in a folder of its own."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from enum import Enum
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from opconform.results.home import without_home
from opconform.results.model import Reproducer
from opconform.workers import MEMORY_BYTES, Launch, Supervisor

# A reproducer ends a hang by itself, and much sooner.
MOST_SECONDS = 300
POLL_SECONDS = 0.1
TAIL_BYTES = 1 << 16
LONGEST_COMPLAINT = 200
# A kernel may ask for any amount of memory, which a heap with junk would then fill.
_LIMITS = f"ulimit -c 0; ulimit -d {2 * MEMORY_BYTES >> 10} 2>/dev/null"
_VERDICT = re.compile(r"FAIL: |^Timeout \(|^Fatal Python error|A fatal error has been detected", re.MULTILINE)
_MISHAP = re.compile(r"^Traceback \(|^SyntaxError|^Exception in thread|^error: |^Error: ", re.MULTILINE)
# The shell's, for a program that it cannot start.
_NOT_STARTED = (126, 127)


class Showing(Enum):
    FAULT = "shows the fault"
    OK = "prints OK"
    # It ended on an error of its own, such as a missing module.
    BROKEN = "does not run"
    UNFINISHED = "was stopped"


class Verification(NamedTuple):
    showing: Showing
    # The last line that it printed.
    ending: str = ""


def verify(
    reproducer: Reproducer,
    stop: Callable[[], bool] = lambda: False,
    beside: Mapping[str, bytes] | None = None,
) -> Verification:
    """`python` in its command is this one. Once `stop` is true, the program is killed.

    `beside` has the files that it reads, by name.
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    with (
        TemporaryDirectory(prefix="opconform-", ignore_cleanup_errors=True) as folder,
        TemporaryFile() as log,
    ):
        Path(folder, reproducer.filename).write_text(reproducer.source, encoding="utf-8")
        for name, contents in (beside or {}).items():
            Path(folder, name).write_bytes(contents)
        process = subprocess.Popen(
            ["/bin/sh", "-c", f"{_LIMITS}; {reproducer.command}"],
            cwd=folder,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        status = _status(process, stop)
        log.seek(max(log.seek(0, os.SEEK_END) - TAIL_BYTES, 0))
        printed = log.read().decode(errors="replace").replace(folder, ".")
    ending = without_home(printed.strip().rpartition("\n")[2])[:LONGEST_COMPLAINT]
    if not status:
        return Verification(Showing.UNFINISHED if status is None else Showing.OK, ending)
    broken = not _VERDICT.search(printed) and (status in _NOT_STARTED or _MISHAP.search(printed))
    return Verification(Showing.BROKEN if broken else Showing.FAULT, ending)


def verify_on_worker(
    supervisor: Supervisor, launch: Launch, reproducer: Reproducer, beside: Mapping[str, bytes] | None = None
) -> Verification:
    """On the machine that has the library, which on a cluster is not this one."""
    tried = supervisor.worker(launch).on_its_machine(partial(verify, reproducer, beside=beside))
    return tried or Verification(Showing.UNFINISHED)


def _status(process: subprocess.Popen[bytes], stop: Callable[[], bool]) -> int | None:
    """None if it had to be stopped. Nothing that it started outlives it."""
    deadline = time.monotonic() + MOST_SECONDS
    try:
        while not stop() and time.monotonic() < deadline:
            with contextlib.suppress(subprocess.TimeoutExpired):
                return process.wait(POLL_SECONDS)
        return None
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
