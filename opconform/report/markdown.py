"""The Markdown report."""

import re
from collections.abc import Sequence
from typing import Any

from tabulate import tabulate

from opconform.report import wording
from opconform.results.model import Results
from opconform.results.verdicts import CHECKS, MEANINGS


def escaped(text: str) -> str:
    """One line that renders as the text it is. An underscore inside a word is no markup, and stays."""
    line = " ".join(wording.printable(text).split())
    return re.sub(r"[\\`*\[\]<>|~&#!$@]|(?<![^\W_])_|_(?![^\W_])", lambda match: f"\\{match[0]}", line)


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{wording.printable(text)}\n{fence}"


def table(rows: Sequence[Sequence[Any]], headers: Sequence[str]) -> str:
    cells = [[f"{cell:,}" if isinstance(cell, int) else escaped(cell) for cell in row] for row in rows]
    return tabulate(cells, [escaped(header) for header in headers], "github", disable_numparse=True)


def markdown(results: Results) -> str:
    versions = ", ".join(f"{backend.name} {backend.version}" for backend in results.backends)
    parts = ["# opconform report", escaped(f"Backends: {versions}. {wording.run_text(results)}")]
    parts += [f"**{escaped(name)} did not run.** {escaped(why)}" for name, why in results.unavailable.items()]
    if results.errors:
        parts += ["## Errors", "The run is incomplete. These are not faults of a backend."]
        parts += map(fenced, results.errors)
    parts.append(table(wording.summary_rows(results), wording.SUMMARY_HEADERS))
    for backend in results.backends:
        by_op = wording.op_rows(results, backend.name)
        rows = [[op, *map(wording.cell_text, row)] for op, row in by_op.items()]
        parts += [f"## {escaped(backend.name)}", table(rows, ("op", *CHECKS))]
    parts.append("## Findings")
    for finding in results.findings:
        parts += [
            f"### {escaped(wording.finding_title(finding))}",
            f"Route: {escaped(finding.route)}. {wording.finding_scope(finding)}",
            fenced(wording.finding_text(finding)),
        ]
    if not results.findings:
        parts.append("None.")
    parts += ["## Verdicts", table(list(MEANINGS.items()), ("verdict", "meaning"))]
    return "\n\n".join(parts) + "\n"
