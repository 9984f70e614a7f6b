"""Text that every kind of report shows alike."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any

from opconform.results.model import Counts, Finding, Results, TensorData
from opconform.results.verdicts import CHECKS, FAILURES, GOOD, Verdict, total

MAX_VALUES_SHOWN = 64
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Control characters in a library's message, spelt out."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def tensor_text(tensor: TensorData) -> str:
    shape = "[?]" if tensor.shape is None else f"[{','.join(map(str, tensor.shape))}]"
    text = f"{tensor.name}: {tensor.dtype or '?'}{shape}"
    if not tensor.values:
        return text
    if len(tensor.values) > MAX_VALUES_SHOWN:
        return f"{text} = {', '.join(map(str, tensor.values[:8]))}, ... (all are in results.json)"
    return f"{text} = {_nested(tensor.values, tensor.shape or [])}"


def _nested(values: Sequence[Any], shape: Sequence[int]) -> str:
    if not shape:
        return str(values[0]).lower()
    step = math.prod(shape[1:])
    return f"[{', '.join(_nested(values[i * step : (i + 1) * step], shape[1:]) for i in range(shape[0]))}]"


def finding_title(finding: Finding) -> str:
    return f"{finding.backend} {finding.op} {finding.check}: {finding.verdict}"


def finding_text(finding: Finding) -> str:
    """The case and what went wrong, to paste into a bug report."""
    case = finding.case
    lines = [
        finding.message,
        "",
        *(tensor_text(tensor) for tensor in (*case.inputs, *case.dy)),
        *(f"{name} = {json.dumps(value)}" for name, value in case.attrs.items()),
        *(f"got      {tensor_text(tensor)}" for tensor in finding.got),
        *(f"expected {tensor_text(tensor)}" for tensor in finding.expected),
    ]
    return printable("\n".join(lines))


def finding_scope(finding: Finding) -> str:
    unstable = " The result changes from run to run." if finding.unstable else ""
    return f"{plural(finding.count, 'case')} in {', '.join(finding.dtypes)}.{unstable}"


def cell_text(counts: Counts) -> str:
    """How many cases were right, among those that were judged."""
    good, failed = total(counts, GOOD), total(counts, FAILURES)
    if not good + failed:
        return "skipped" if counts.get(Verdict.SKIPPED) else "-"
    return f"{failed:,} of {good + failed:,} fail" if failed else f"{good:,} ok"


def summary_rows(results: Results) -> list[list[Any]]:
    rows = []
    for backend in results.backends:
        for check in CHECKS:
            counts = results.counts(backend.name, check)
            cells = [cell for cell in results.cells if (cell.backend, cell.check) == (backend.name, check)]
            if ops := sum(total(cell.counts, (*GOOD, *FAILURES)) > 0 for cell in cells):
                findings = sum((f.backend, f.check) == (backend.name, check) for f in results.findings)
                good = [counts.get(verdict, 0) for verdict in GOOD]
                rest = [counts.get(verdict, 0) for verdict in (Verdict.UNSUPPORTED, Verdict.SKIPPED)]
                rows.append([backend.name, check, ops, *good, total(counts, FAILURES), *rest, findings])
    return rows


SUMMARY_HEADERS = (
    "backend",
    "check",
    "ops",
    "pass",
    "approximate",
    "failed",
    "unsupported",
    "skipped",
    "findings",
)


def op_rows(results: Results, backend: str) -> dict[str, list[Counts]]:
    """By op, the counts for each check. Ops that the backend lacks altogether are left out."""
    rows: dict[str, list[Counts]] = {}
    for cell in results.cells:
        if cell.backend == backend:
            rows.setdefault(cell.op, [{} for _ in CHECKS])[CHECKS.index(cell.check)] = cell.counts
    return {op: row for op, row in rows.items() if any(set(counts) - {Verdict.UNSUPPORTED} for counts in row)}


def run_text(results: Results) -> str:
    return (
        f"opconform {results.opconform} on {results.machine}, seed {results.seed}, "
        f"{plural(results.cases, 'case')} for each op, check and dtype."
    )
