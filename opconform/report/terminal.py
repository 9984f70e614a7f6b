"""The summary that a run prints."""

from collections import Counter, defaultdict

from tabulate import tabulate

from opconform.report.wording import SUMMARY_HEADERS, plural, printable, summary_rows
from opconform.results.model import Results
from opconform.results.verdicts import FAILURES

FINDINGS_SHOWN = 12
MESSAGE_WIDTH = 100


def summary(results: Results) -> str:
    parts = []
    if results.findings:
        parts.append(_findings(results))
    if rows := summary_rows(results):
        parts.append(tabulate(rows, SUMMARY_HEADERS, intfmt=",", disable_numparse=[0]))
    parts += [f"{name} did not run: {reason}" for name, reason in results.unavailable.items()]
    versions = ", ".join(f"{backend.name} {backend.version}" for backend in results.backends)
    found = plural(len(results.findings), "finding")
    parts.append(f"{found} in {plural(results.judged, 'judged case')}, {results.seconds:g} s ({versions})")
    return printable("\n\n".join(parts))


def _findings(results: Results) -> str:
    """The most serious first, one line for each backend, op, check and verdict."""
    grouped = defaultdict(list)
    for finding in results.findings:
        grouped[finding.backend, finding.op, finding.check, finding.verdict].append(finding)
    # Backends take turns, and a decomposition mostly repeats the finding of one of its steps.
    turns: Counter[tuple[str, str, bool]] = Counter()
    order = {}
    for key in grouped:
        backend, _, check, verdict = key
        turns[backend, verdict, (repeats := check == "decomposed")] += 1
        order[key] = (repeats, FAILURES.index(verdict), turns[backend, verdict, repeats])
    lines = []
    for key in sorted(grouped, key=order.__getitem__)[:FINDINGS_SHOWN]:
        (backend, op, check, verdict), findings = key, grouped[key]
        routes = ", ".join(dict.fromkeys(finding.route for finding in findings))
        message = " ".join(findings[0].message.split())
        shown = message if len(message) <= MESSAGE_WIDTH else f"{message[:MESSAGE_WIDTH]}..."
        lines.append(f"{verdict}: {backend} {op} {check} [{routes}]\n    {shown}")
    if len(grouped) > FINDINGS_SHOWN:
        lines.append(f"... and {len(grouped) - FINDINGS_SHOWN} more in the report")
    return "\n".join(lines)
