"""Time and memory at a usual size and at ten times that: of a tensor, a model, known faults and results."""

import time
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

import onnx
from playwright.sync_api import sync_playwright

from benchmarks.speed.examples import FAULTY_SOFTMAX, in_two_shards, softmax_rules, stack
from benchmarks.speed.figure import Figure
from benchmarks.speed.shell import OPCONFORM, SAMPLE_SECONDS, Cost, empty_folder, timed_python, timed_run

MOST_GROWTH = 11
# Of 1,001 elements, a length at which the kernel fails.
ROWS = (300, 3_000)
LAYERS = (200, 2_000)
RULES = (200, 2_000)
COPIES = (12, 120)


def tensor() -> Iterator[Figure]:
    costs = []
    for rows in ROWS:
        with empty_folder() as folder:
            (folder / "kernels.py").write_text(FAULTY_SOFTMAX)
            (folder / "calls.yaml").write_text(f"calls: [{{op: softmax, shapes: {{x: [{rows}, 1001]}}}}]")
            costs.append(_cost(folder, "run --backend kernels.py --workload calls.yaml --jobs 1", status=1))
    yield _growth("A softmax of {:,} and {:,} rows, to a shrunk finding".format(*ROWS), costs)


def model() -> Iterator[Figure]:
    costs = []
    for layers in LAYERS:
        with empty_folder() as folder:
            onnx.save(stack(layers, rows=8), folder / "stack.onnx")
            costs.append(_cost(folder, "model stack.onnx --backend onnxruntime"))
    yield _growth("A model of {:,} and {:,} small layers".format(*LAYERS), costs)


def rules() -> Iterator[Figure]:
    costs = []
    for count in RULES:
        with empty_folder() as folder:
            (folder / "kernels.py").write_text(FAULTY_SOFTMAX)
            (folder / "known.yaml").write_text(softmax_rules(count))
            costs.append(_cost(folder, "run --backend kernels.py --known known.yaml --jobs 1 --exit-zero"))
    yield _growth("A run with {:,} and {:,} known faults of its op".format(*RULES), costs)


def report() -> Iterator[Figure]:
    """The results are those of three ops on MNN, repeated under other names."""
    few = timed_run("--backend", "mnn", "--op", "softmax", "--op", "add", "--op", "reduce_max").results
    lines = ("merge 1.json 2.json --out all", "report all", "diff all all")
    costs, opening, megabytes = dict[str, list[Cost]](), [], []
    for copies in COPIES:
        with empty_folder() as folder:
            for number, shard in enumerate(in_two_shards(few, copies), 1):
                (folder / f"{number}.json").write_text(shard.to_json())
            for line in lines:
                costs.setdefault(line.split()[0], []).append(_cost(folder, line))
            opening.append(Cost(_opening_seconds(folder / "all" / "report.html"), []))
            megabytes.append((folder / "all" / "results.json").stat().st_size / 1e6)
    findings = "{:,} and {:,} findings".format(*(copies * len(few.findings) for copies in COPIES))
    yield Figure("The results", "{}, in {:.0f} and {:.0f} MB".format(findings, *megabytes))
    yield from (_growth(f"`{verb}`", pair) for verb, pair in costs.items())
    yield _growth("Opening `report.html` in Chromium", opening)


def _cost(folder: Path, line: str, status: int = 0) -> Cost:
    return timed_python(folder, *OPCONFORM, *line.split(), sample_seconds=SAMPLE_SECONDS, status=status)


def _opening_seconds(file: Path) -> float:
    """Until its scripts have shown the first view."""
    # By name, since mypy knows the scripts as top-level modules.
    launch = import_module("scripts.screenshot").launch
    with sync_playwright() as playwright, launch(playwright) as browser:
        page, began = browser.new_page(), time.perf_counter()
        page.goto(file.as_uri())
        page.wait_for_selector("#static", state="detached")
        return time.perf_counter() - began


def _growth(measure: str, costs: Sequence[Cost]) -> Figure:
    small, large = costs
    ratios = [large.seconds / small.seconds]
    value = f"{small.seconds:.1f} s and {large.seconds:.1f} s: {ratios[0]:.1f} times"
    if small.memory:
        low, high = max(small.memory), max(large.memory)
        ratios.append(high / low)
        value += f"; {low:,.0f} MB and {high:,.0f} MB: {high / low:.1f} times"
    return Figure(measure, value, f"at most {MOST_GROWTH}", max(ratios) <= MOST_GROWTH)
