"""`opconform run` or `model` as a user starts it, with the memory of all its processes sampled."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from opconform.results.model import Results
from opconform.results.reading import read_results

SAMPLE_SECONDS = {"run": 1, "model": 0.1}


class Timed(NamedTuple):
    seconds: float
    results: Results
    # In MB, at each sample.
    memory: list[float]


def timed_run(*options: str, out: Path | None = None, sampled: bool = False, verb: str = "run") -> Timed:
    with tempfile.TemporaryDirectory() as folder:
        out = (out or Path(folder)).resolve()
        command = [sys.executable, "-m", "opconform", verb, "--exit-zero", "--out", str(out), *options]
        began, memory = time.perf_counter(), []
        # Away from any settings and known faults of the working folder.
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
            while sampled and process.poll() is None:
                memory.append(_megabytes(process.pid))
                with suppress(subprocess.TimeoutExpired):
                    process.wait(SAMPLE_SECONDS[verb])
        seconds = time.perf_counter() - began
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return Timed(seconds, read_results(out), memory)


def _megabytes(pid: int) -> float:
    """Proportional set sizes, which count a page that forked processes share once."""
    size = 0
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.Error):
                size += process.memory_full_info().pss
    return size / 1e6
