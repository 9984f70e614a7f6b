"""Text that every kind of report shows alike."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any

from opconform.results.causes import causes_by_severity
from opconform.results.checks import CHECKS
from opconform.results.comparison import Comparison
from opconform.results.gaps import unjudged
from opconform.results.model import AbsentFault, Counts, Finding, Loss, Results, TensorData
from opconform.results.scores import percent, scored_counts, scores
from opconform.results.severity import SEVERITIES, Severity
from opconform.results.verdicts import FAILURES, GOOD, Verdict, total

MAX_VALUES_SHOWN = 64
UNSTABLE = "The result changes from run to run."
LOSS_ADVICE = "If these losses are meant, `opconform accept` records them."
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Control characters in a library's message, spelt out."""
    if text.isascii() and text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str, width: int | None = None) -> str:
    line = re.sub(r"[\t\n]+", " ", printable(text)).strip()
    return line if width is None or len(line) <= width else f"{line[: width - 3]}..."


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


def routes_text(finding: Finding) -> str:
    return ", ".join(finding.routes)


def case_lines(finding: Finding) -> list[str]:
    case = finding.case
    return [
        *([f"op = {case.op}"] if case.op else []),
        *(tensor_text(tensor) for tensor in (*case.inputs, *case.dy)),
        *(f"constant {tensor_text(tensor)}" for tensor in case.constants),
        *case.graph,
        *(
            f"{name} = {json.dumps(value, ensure_ascii=False)}{' (default)' * (name in case.omitted)}"
            for name, value in case.attrs.items()
        ),
        *(
            ["after a call with other values, which the case file has as 'earlier'"]
            if case.second_call
            else []
        ),
        *(["the equal inputs are one tensor"] if case.same_tensor else []),
    ]


def answer_lines(finding: Finding) -> list[str]:
    breaks = finding.case.breaks
    return [
        *(f"got      {tensor_text(tensor)}" for tensor in finding.got),
        *(f"expected {tensor_text(tensor)}" for tensor in finding.expected),
        *([f"expected an error, since the input breaks the rule {breaks}"] if breaks else []),
    ]


def finding_text(finding: Finding) -> str:
    """The case and what went wrong."""
    return printable("\n".join([finding.message, "", *case_lines(finding), *answer_lines(finding)]))


def finding_scope(finding: Finding) -> str:
    dtypes = f" in {', '.join(finding.dtypes)}" if finding.dtypes else ""
    return f"{plural(finding.count, 'case')}{dtypes}.{f' {UNSTABLE}' * finding.unstable}"


def standing_text(finding: Finding) -> str:
    shared = finding.cause not in ("", finding.id)
    return f"severity: {finding.severity}" + f"; cause: {finding.cause}" * shared


def absent_text(fault: AbsentFault) -> str:
    unstable = "; unstable" * fault.unstable
    return f"{fault.backend} {fault.op} {fault.check}: {fault.reason} ({fault.where}{unstable})"


def loss_text(loss: Loss) -> str:
    route = f" [{loss.route}]" if loss.route else ""
    dtypes = f" in {', '.join(loss.dtypes)}" if loss.dtypes else ""
    return f"{' '.join(loss.place)}{route}{dtypes}: {loss.kind} lost: {loss.message}"


def cell_text(counts: Counts) -> str:
    """How many cases were right, among those that were judged."""
    good, failed = total(counts, GOOD), total(counts, FAILURES)
    if not good + failed:
        return "skipped" if counts.get(Verdict.SKIPPED) else "-"
    return f"{failed:,} of {good + failed:,} fail" if failed else f"{good:,} ok"


def op_rows(results: Results, backend: str) -> dict[str, list[Counts]]:
    """By op, the counts for each check. Ops that the backend lacks altogether are left out."""
    rows: dict[str, list[Counts]] = {}
    for cell in results.cells:
        if cell.backend == backend:
            rows.setdefault(cell.op, [{} for _ in CHECKS])[CHECKS.index(cell.check)] = scored_counts(cell)
    return {op: row for op, row in rows.items() if any(set(counts) - {Verdict.UNSUPPORTED} for counts in row)}


def run_text(results: Results) -> str:
    return (
        f"opconform {results.opconform} on {results.machine}, seed {results.seed}, "
        f"{plural(results.cases, 'case')} for each op, check and dtype."
    )


def versions_text(results: Results) -> str:
    return ", ".join(f"{backend.name} {backend.version}" for backend in results.backends)


def cpu_text(results: Results) -> str:
    cpu = results.cpu
    return ", ".join(filter(None, (cpu.model, cpu.isa, results.machine)))


SCORE_HEADERS = (
    "backend",
    "bugs",
    "pass rate",
    "approximate",
    "coverage",
    "ops checked",
    "ops clean",
    "known",
    "new",
)


def score_rows(results: Results) -> list[list[Any]]:
    return [
        [
            *(
                score.backend,
                score.causes[Severity.BUG],
                percent(score.pass_rate),
                score.counts.get(Verdict.APPROXIMATE, 0),
            ),
            percent(score.coverage),
            *(f"{score.ops_judged} of {score.ops}", score.ops_clean, score.known, score.new),
        ]
        for score in scores(results)
    ]


def headline(results: Results) -> str:
    """Such as "3 distinct bugs; other causes: 2 edge, 1 intended"."""
    causes = causes_by_severity(results.findings)
    others = ", ".join(f"{causes[each]:,} {each}" for each in SEVERITIES[1:] if causes[each])
    return plural(causes[Severity.BUG], "distinct bug") + f"; other causes: {others}" * bool(others)


def tally_text(results: Results) -> str:
    """A run that went wrong must not end on a line that looks clean."""
    known = sum(finding.known for finding in results.findings)
    tally = f"{plural(known, 'known fault')}, {len(results.findings) - known:,} new"
    if results.lost:
        tally += f", {len(results.lost):,} lost"
    if results.shard:
        tally += f" in shard {results.shard.number} of {results.shard.of}"
    if results.incomplete:
        return f"{tally}; the run was stopped, and is incomplete"
    if results.errors:
        return f"{tally}; the run is incomplete, with {plural(len(results.errors), 'error')}"
    if results.unavailable:
        return f"{tally}; the run is incomplete, since {' and '.join(results.unavailable)} could not start"
    if not results.judged:
        return f"{tally}; no case was judged"
    return (
        f"{tally}; the run is incomplete, since some ops or dtypes went unjudged"
        if unjudged(results)
        else tally
    )


def comparison_text(comparison: Comparison) -> str:
    worse = len({(change.backend, change.op, change.check) for change in comparison.cases_regressed})
    opening = f"{plural(worse, 'check')} with cases that got worse, " if worse else ""
    return (
        f"{opening}{len(comparison.appeared):,} new, {len(comparison.fixed):,} fixed, "
        f"{len(comparison.accuracy_dropped):,} less accurate, "
        f"{len(comparison.coverage_lost):,} with coverage lost: "
        f"{'regression' if comparison.regressed else 'no regression'}"
    )
