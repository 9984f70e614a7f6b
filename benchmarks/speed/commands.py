"""Each command, the Python API and the pytest plugin, from the shell to the exit status, on small input."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import onnx

from benchmarks.speed.examples import FAULTY_SOFTMAX, stack
from benchmarks.speed.figure import Figure
from benchmarks.speed.shell import OPCONFORM, empty_folder, timed_python

LAPS = 3
# Of a command that starts no backend.
LOOKUP_SECONDS = 1
HARNESS = """
import json
import numpy as np
from kernels import softmax

manifest = json.load(open("phone/manifest.json"))
with open("phone/" + manifest["log"], "w") as log:
    for case in manifest["cases"]:
        with np.errstate(all="ignore"):
            y = softmax(np.load("phone/" + case["inputs"][0]["file"]), case["attrs"]["axis"])
        np.save("phone/" + case["outputs"][0]["file"], y)
        print(case["id"], "ok", file=log)
"""


class Step(NamedTuple):
    # As a user types it.
    line: str
    status: int = 0
    most_seconds: int = 0


# In this order, since later ones read what earlier ones wrote.
STEPS = (
    Step("opconform --help", most_seconds=LOOKUP_SECONDS),
    Step("opconform list", most_seconds=LOOKUP_SECONDS),
    Step("opconform show softmax", most_seconds=LOOKUP_SECONDS),
    Step("opconform infer reduce_sum 'float32[2,3,4]' axes=0", most_seconds=LOOKUP_SECONDS),
    Step("opconform new spec", most_seconds=LOOKUP_SECONDS),
    Step("opconform lint specs", most_seconds=LOOKUP_SECONDS),
    Step("opconform backends mnn nnacl nd4j"),
    Step("opconform run --backend kernels.py --shard 1/1 --out one", 1),
    Step("opconform merge one --out all", 1, LOOKUP_SECONDS),
    Step("opconform report all --out pages", most_seconds=LOOKUP_SECONDS),
    Step("opconform diff all all", most_seconds=LOOKUP_SECONDS),
    Step("opconform replay all/findings/kernels-softmax-forward-wrong_value.yaml --backend kernels.py", 1),
    Step("opconform accept --backend kernels.py --known known.yaml"),
    Step("opconform export --op softmax --out phone", most_seconds=LOOKUP_SECONDS),
    Step("python harness.py"),
    Step("opconform judge phone --name pixel", 1),
    Step("opconform model stack.onnx --backend onnxruntime"),
    Step("""python -c 'import opconform; opconform.load_specs()["softmax"]'""", most_seconds=LOOKUP_SECONDS),
    Step("""python -c 'import opconform; opconform.run("kernels.py")'"""),
    Step("pytest --opconform-backend=kernels.py", 1),
)
# It is the user's part of the work.
UNLISTED = "python harness.py"
PROGRAMS = {"opconform": OPCONFORM, "pytest": ("-m", "pytest"), "python": ()}


def commands() -> Iterator[Figure]:
    for step, times in zip(STEPS, zip(*(_lap() for _ in range(LAPS)), strict=True), strict=True):
        seconds, most = median(times), step.most_seconds
        if step.line != UNLISTED:
            target = f"at most {most} s" if most else ""
            yield Figure(f"`{step.line}`", f"{seconds:.2f} s", target, not most or seconds <= most)


def _lap() -> list[float]:
    with empty_folder() as folder:
        (folder / "kernels.py").write_text(FAULTY_SOFTMAX)
        (folder / "harness.py").write_text(HARNESS)
        onnx.save(stack(layers=10, rows=8), folder / "stack.onnx")
        return [_seconds(folder, step) for step in STEPS]


def _seconds(folder: Path, step: Step) -> float:
    program, *words = shlex.split(step.line)
    return timed_python(folder, *PROGRAMS[program], *words, status=step.status).seconds
