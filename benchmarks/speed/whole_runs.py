"""What a user waits for: one op, `make run`, the default run, and a million cases."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.examples import FAULTY_SOFTMAX
from benchmarks.speed.figure import Figure
from benchmarks.speed.shell import empty_folder, timed_run

ROOT = Path(__file__).resolve().parents[2]
# Git ignores it. The longer runs may meet new faults, which are worth keeping.
KEPT = ROOT / "reports" / "benchmarks"
ONE_OP = (("mnn", "add"), ("mnn", "softmax"), ("nnacl", "add"), ("nnacl", "softmax"))
# What makes a million trials of the whole library.
MILLION_CASES = {"mnn": 1300, "nnacl": 1950, "nd4j": 250}
QUARTERS = 4
LAPS = 5


def one_op() -> Iterator[Figure]:
    with empty_folder() as folder:
        (kernels := folder / "kernels.py").write_text(FAULTY_SOFTMAX)
        runs = [timed_run("--backend", str(kernels)) for _ in range(LAPS)]
    ((shrunk,),) = (finding.case.inputs for finding in runs[0].results.findings)
    seconds = median(run.seconds for run in runs)
    value = f"{seconds:.2f} s for {runs[0].results.judged:,} trials, shrunk to the shape {shrunk.shape}"
    yield Figure("A faulty softmax in a Python file", value, "at most 2 s", seconds <= 2)
    for backend, op in ONE_OP:
        runs = [timed_run("--backend", backend, "--op", op) for _ in range(LAPS)]
        value = f"{median(run.seconds for run in runs):.2f} s for {runs[0].results.judged:,} trials"
        yield Figure(f"`--backend {backend} --op {op}`", value)


def default_run() -> Iterator[Figure]:
    run = timed_run("--jobs", "2", out=KEPT / "default")
    judged, minutes = run.results.judged, run.seconds / 60
    yield Figure("Time", f"{minutes:.1f} minutes", "at most 10", minutes <= 10)
    yield Figure("Judged trials", f"{judged:,}, of {len(run.results.ops)} ops")
    yield Figure("Rate", f"{judged / run.seconds:,.0f} trials/s")


def make_run() -> Iterator[Figure]:
    """The ops are those that the Makefile selects. Its own recipe would write into `reports`."""
    recipe = "--eval=selection: ; @echo $(SELECTION)"
    selection = subprocess.check_output(
        ["make", "--no-print-directory", recipe, "selection"], cwd=ROOT, text=True
    )
    run = timed_run(*selection.split(), "--jobs", "2")
    value = f"{run.seconds:.0f} s for {run.results.judged:,} trials of {len(run.results.ops)} ops"
    yield Figure("Time", value, "at most 90 s", run.seconds <= 90)


def millions() -> Iterator[Figure]:
    return map(_million, MILLION_CASES)


def _million(backend: str) -> Figure:
    cases = str(MILLION_CASES[backend])
    run = timed_run("--backend", backend, "--cases", cases, "--jobs", "2", out=KEPT / backend, sampled=True)
    length = len(run.memory) / QUARTERS
    peaks = [max(run.memory[round(n * length) : round((n + 1) * length)]) for n in range(QUARTERS)]
    measure = f"`{backend}`: {run.results.judged:,} trials in {run.seconds / 60:.1f} minutes"
    flat = run.results.judged >= 1_000_000 and max(peaks[2:]) <= 1.15 * max(peaks[:2])
    return Figure(measure, f"{', '.join(f'{peak:,.0f}' for peak in peaks)} MB", "flat", flat)
