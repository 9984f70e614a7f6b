"""`opconform model`: its time beside Polygraphy's, and how its memory grows."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import onnx

from benchmarks.speed.examples import stack
from benchmarks.speed.figure import Figure
from benchmarks.speed.shell import timed_run

LAPS = 3
TOKENS = 32
# Each of a layer's two results is 8 MB.
ROWS = 32768


def against_polygraphy() -> Iterator[Figure]:
    from huggingface_hub import hf_hub_download

    from benchmarks.deployed.zoo import ON_THE_HUB

    file = hf_hub_download(*ON_THE_HUB["MiniLM"])
    ours, theirs = [], []
    for _ in range(LAPS):
        options = (
            file,
            "--backend",
            "onnxruntime",
            "--dim",
            f"sequence_length={TOKENS}",
            "--dim",
            "batch_size=1",
        )
        ours.append(timed_run(*options, verb="model").seconds)
        theirs.append(_polygraphy(file))
    our_time, their_time = statistics.median(ours), statistics.median(theirs)
    yield Figure("`opconform model`", f"{our_time:.1f} s")
    yield Figure("Polygraphy, comparing every tensor of two runs", f"{their_time:.1f} s")
    yield Figure(
        "Our share of its time", f"{our_time / their_time:.2f}", "at most 0.5", our_time <= their_time / 2
    )


def _polygraphy(file: str) -> float:
    """Both runs are ONNX Runtime's, in one process, which is its quickest way to compare."""
    shapes = [f"{name}:[1,{TOKENS}]" for name in ("input_ids", "attention_mask", "token_type_ids")]
    command = [Path(sys.executable).with_name("polygraphy"), "run", file, "--onnxrt", "--onnxrt"]
    began = time.perf_counter()
    subprocess.run(
        [
            sys.executable,
            *map(str, command),
            "--onnx-outputs",
            "*",
            "--input-shapes",
            *shapes,
            "--val-range",
            "[0,1]",
        ],
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - began


def depth() -> Iterator[Figure]:
    runs = []
    for layers in (4, 40):
        with tempfile.TemporaryDirectory() as folder:
            onnx.save(stack(layers, ROWS), file := Path(folder, "stack.onnx"))
            runs.append(timed_run(str(file), "--backend", "onnxruntime", verb="model", sampled=True))
    short, long = runs
    times, low, high = long.seconds / short.seconds, max(short.memory), max(long.memory)
    yield Figure(
        "4 and 40 layers",
        f"{short.seconds:.1f} s and {long.seconds:.1f} s: {times:.1f} times",
        "at most 11",
        times <= 11,
    )
    yield Figure("Their peak memory", f"{low:,.0f} MB and {high:,.0f} MB", "within 25%", high <= 1.25 * low)
