"""The results as a block of docs/explanation/validation.md, and whether a published block still holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import onnx

from benchmarks.onnx_nodes.agreement import Result
from benchmarks.page import table

BLOCK = "onnx"
TOLERATED = "agrees, within ONNX's tolerance only"


def _exceptions(results: Sequence[Result]) -> dict[str, tuple[str, str]]:
    """By name, the ONNX op and the reason of each case that is not judged by our intervals."""
    return {
        result.name: (result.onnx_op, TOLERATED if result.status == "tolerance" else result.reason)
        for result in results
        if result.status in ("outside", "tolerance")
    }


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
    groups = defaultdict(list)
    for name, key in sorted(_exceptions(results).items()):
        groups[key].append(name)
    rows = [(*key, len(names), ", ".join(names)) for key, names in sorted(groups.items())]
    return (
        f"onnx {onnx.__version__} has {len(results):,} cases for the "
        f"{len(onnx_ops)} ONNX ops that we share. They reach {len(ops)} of our ops.\n\n"
        f"{table(['Result', 'Cases'], figures)}\n"
        "<details>\n<summary>Each case that our intervals do not judge, and why</summary>\n\n"
        f"{table(['ONNX op', 'What it uses', 'Cases', 'Names'], rows)}\n</details>\n"
    )


def is_current(block: str, results: Sequence[Result]) -> bool:
    """With another release of onnx, only the listed cases that it also has can be compared."""
    if block.startswith(f"onnx {onnx.__version__} "):
        return block == summary(results)
    rows = re.findall(r"^\| (\w+) \| (.+) \| \d+ \| (.+) \|$", block, re.MULTILINE)
    listed = {name: (onnx_op, reason) for onnx_op, reason, names in rows for name in names.split(", ")}
    exceptions = _exceptions(results)
    return all(exceptions.get(r.name) == listed[r.name] for r in results if r.name in listed)
