"""What a user waits for: one op, the default run, and a million cases."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.figure import Figure
from benchmarks.speed.shell import timed_run

# Git ignores it. The longer runs may meet new faults, which are worth keeping.
KEPT = Path(__file__).resolve().parents[2] / "reports" / "benchmarks"
ONE_OP = (("mnn", "add"), ("mnn", "softmax"), ("nnacl", "add"), ("nnacl", "softmax"))
# What makes a million trials of the whole library.
MILLION_CASES = {"mnn": 1300, "nnacl": 1950, "nd4j": 250}
QUARTERS = 4


def one_op() -> Iterator[Figure]:
    for backend, op in ONE_OP:
        runs = [timed_run("--backend", backend, "--op", op) for _ in range(5)]
        seconds = median(run.seconds for run in runs)
        value = f"{seconds:.2f} s for {runs[0].results.judged:,} trials"
        yield Figure(f"`--backend {backend} --op {op}`", value, "about 1 s", seconds < 1.25)


def default_run() -> Iterator[Figure]:
    run = timed_run("--jobs", "2", out=KEPT / "default")
    judged, minutes = run.results.judged, run.seconds / 60
    yield Figure("Judged trials", f"{judged:,}", "at least 300,000", judged >= 300_000)
    yield Figure("Time", f"{minutes:.1f} minutes", "about 5", minutes < 5.5)
    yield Figure("Rate", f"{judged / run.seconds:,.0f} trials/s", "over 1,000", judged / run.seconds > 1000)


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
