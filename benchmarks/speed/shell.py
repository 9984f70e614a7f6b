"""A command as a user starts it, with the memory of all its processes sampled."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from opconform.results.model import Results
from opconform.results.reading import read_results

OPCONFORM = ("-m", "opconform")
# A sample takes some milliseconds, so runs, which are long, get fewer.
SAMPLE_SECONDS = 0.1
RUN_SAMPLE_SECONDS = 1


class Cost(NamedTuple):
    seconds: float
    # In MB, at each sample.
    memory: list[float]


class Timed(NamedTuple):
    seconds: float
    results: Results
    # In MB, at each sample.
    memory: list[float]


def timed_python(folder: Path, *words: str, sample_seconds: float = 0, status: int = 0) -> Cost:
    """Python with these arguments. It must exit with `status`, or its time would mean nothing."""
    command, began, memory = [sys.executable, *words], time.perf_counter(), []
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while sample_seconds and process.poll() is None:
            memory.append(_megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(sample_seconds)
    seconds = time.perf_counter() - began
    if process.returncode != status:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, memory)


def timed_run(*options: str, out: Path | None = None, sampled: bool = False, verb: str = "run") -> Timed:
    with empty_folder() as folder:
        out = (out or folder).resolve()
        words = (*OPCONFORM, verb, "--exit-zero", "--out", str(out), *options)
        interval = RUN_SAMPLE_SECONDS if verb == "run" else SAMPLE_SECONDS
        cost = timed_python(folder, *words, sample_seconds=interval if sampled else 0)
        return Timed(cost.seconds, read_results(out), cost.memory)


@contextmanager
def empty_folder() -> Iterator[Path]:
    """Away from any settings and known faults of the working folder."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def _megabytes(pid: int) -> float:
    """Proportional set sizes, which count a page that forked processes share once."""
    size = 0
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.Error):
                size += process.memory_full_info().pss
    return size / 1e6
