"""Time and memory as the jobs, the cases and the tensors grow."""

import os
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.speed.batches import forward_lap, median_lap
from benchmarks.speed.figure import Figure
from benchmarks.speed.shell import timed_run
from opconform.gate.diff_cases import unstable_by_place
from opconform.plan import Request
from opconform.results.model import Results

# It takes over a minute with one job.
MINUTE = ("--backend", "mnn")
MOST_JOBS = 16
SHARE_OF_LINEAR = 0.75
FEW_OPS = ("--backend", "mnn", "--op", "add", "--op", "exp", "--op", "reduce_sum", "--op", "softmax")
CASES = (1_000, 10_000)
SIZES = (1_000, 10_000, 100_000)
SPEC = """
op: long_softmax
doc: The softmax of a vector of one length.
types: {{T: [float32]}}
inputs: {{x: {{dtype: T}}}}
outputs: {{y: {{dtype: T, shape: shape(x)}}}}
define: {{y: "softmax(x, 0)"}}
draw: {{x: "tensor([{size}])"}}
"""
KERNEL = """
import numpy as np
def long_softmax(x):
    e = np.exp(x - x.max())
    return e / e.sum()
"""


def jobs() -> Iterator[Figure]:
    cores = min(max(len(os.sched_getaffinity(0)), 2), MOST_JOBS)
    one, many = (timed_run(*MINUTE, "--jobs", str(count)) for count in (1, cores))
    gain, differing = one.seconds / many.seconds, _differing_cells(one.results, many.results)
    value = f"{one.seconds:.0f} s and {many.seconds:.0f} s: {gain:.2f} times, {gain / cores:.0%} of linear"
    target = f"at least {SHARE_OF_LINEAR:.0%}"
    yield Figure(f"`--jobs 1` and `--jobs {cores}`", value, target, gain >= SHARE_OF_LINEAR * cores)
    value = f"{differing} of {len(one.results.cells)}"
    yield Figure("Cells that differ, and have no unstable finding", value, "none", not differing)


def cases() -> Iterator[Figure]:
    few, many = (timed_run(*FEW_OPS, "--jobs", "1", "--cases", str(n), sampled=True) for n in CASES)
    measure, ratio = "`--cases {}` and `--cases {}`".format(*CASES), many.seconds / few.seconds
    value = f"{few.seconds:.1f} s and {many.seconds:.1f} s: {ratio:.1f} times"
    yield Figure(measure, value, "at most 11", ratio <= 11)
    low, high = max(few.memory), max(many.memory)
    yield Figure("Their peak memory", f"{low:.0f} MB and {high:.0f} MB", "within 15%", high <= 1.15 * low)


def sizes() -> Iterator[Figure]:
    seconds = {size: _seconds_a_case(size) for size in SIZES}
    for small, large in pairwise(SIZES):
        ratio = seconds[large] / seconds[small]
        value = f"{seconds[small] * 1e3:.2f} ms and {seconds[large] * 1e3:.2f} ms a case: {ratio:.1f} times"
        yield Figure(f"{small:,} and {large:,} elements", value, "at most 11", ratio <= 11)


def _seconds_a_case(size: int) -> float:
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "long_softmax.yaml").write_text(SPEC.format(size=size))
        (kernels := Path(name) / "kernels.py").write_text(KERNEL)
        request = Request([str(kernels)], ["long_softmax"], specs=[Path(name)])
        lap = median_lap([forward_lap(request) for _ in range(3)])
    return lap.seconds / lap.cases


def _differing_cells(first: Results, second: Results) -> int:
    unstable = {*unstable_by_place(first), *unstable_by_place(second)}
    return sum(
        one != other and one.place not in unstable
        for one, other in zip(first.cells, second.cells, strict=True)
    )
