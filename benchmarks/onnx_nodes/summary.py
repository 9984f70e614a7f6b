"""The results as a block of docs/explanation/validation.md, and whether a published block still holds."""

import re
from collections import Counter
from collections.abc import Sequence

import onnx

from benchmarks.onnx_nodes.agreement import Result
from benchmarks.page import table

BLOCK = "onnx"
TOLERATED = "agrees, within ONNX's tolerance only"


def exceptions(results: Sequence[Result]) -> list[str]:
    """A line for each case that is not judged by our intervals, with the reason."""
    return sorted(
        f"{result.onnx_op}, {result.name}: {TOLERATED if result.status == 'tolerance' else result.reason}"
        for result in results
        if result.status in ("outside", "tolerance")
    )


def summary(results: Sequence[Result]) -> str:
    counts = Counter(result.status for result in results)
    ops = {op for result in results for op in result.ops}
    onnx_ops = {result.onnx_op for result in results}
    figures = [
        ("Agree, inside our strict interval", counts["interval"]),
        ("Agree, within ONNX's tolerance only", counts["tolerance"]),
        ("Disagree", counts["disagrees"]),
        ("Use something outside our specs", counts["outside"]),
    ]
    return (
        f"onnx {onnx.__version__} has {len(results):,} cases for the "
        f"{len(onnx_ops)} ONNX ops that we share. They reach {len(ops)} of our ops.\n\n"
        f"{table(['Result', 'Cases'], figures)}"
    )


def is_current(block: str, results: Sequence[Result]) -> bool:
    """Another release of onnx has further cases, so it need only have as many that agree."""
    if block.startswith(f"onnx {onnx.__version__} "):
        return block == summary(results)
    published = sum(map(int, re.findall(r"^\| Agree.* \| (\d+) \|$", block, re.MULTILINE)))
    return sum(result.status in ("interval", "tolerance") for result in results) >= published
