"""Pages to commit: how each backend does, and its faults. They hold no local path, time or reproducer."""

import re
from dataclasses import replace
from itertools import groupby

from opconform.report import wording
from opconform.report.bug_report import cause_report
from opconform.report.markdown import RATES, cause_table, score_tables, verdict_key
from opconform.report.markup import bullets, escaped, page, size, table
from opconform.report.names import SCOREBOARD
from opconform.results.causes import RootCause, root_causes
from opconform.results.joining import by_machine, side_by_side
from opconform.results.model import Finding, Results
from opconform.results.severity import SEVERITIES, SEVERITY_MEANINGS

MARK = "<!-- Written by `opconform report --format scoreboard`. -->"
# GitHub shows a diff of up to 500 KB for one file, and renders more than that.
MAX_PAGE_BYTES = 450_000
_LOCAL = {
    re.compile(r"(?<![\w.:/)\]])(?:~/(?:[\w.+@~-]+/)*|/(?:[\w.+@~-]+/)+)"): ".../",
    re.compile(r"\b0x[0-9a-f]{8,}\b"): "0x...",
    re.compile(r"\b(\d{4}-\d\d-\d\d[ T-])?\d\d:\d\d:\d\d([.,]\d+)*\b"): "(time)",
}


def scoreboard_pages(*runs: Results, with_findings: bool = True) -> dict[str, str]:
    """By file name. The first is `scoreboard.md`."""
    machines = by_machine(runs)
    results = side_by_side(machines)
    backends = [replace(backend, details={}) for backend in results.backends]
    results = replace(results, backends=backends, findings=list(map(_portable, results.findings)))
    pages: dict[str, str] = {}
    links = []
    for backend in backends if with_findings else ():
        stem = "findings-" + re.sub(r"[^a-z0-9_]", "_", backend.name.lower()[:100])
        while f"{stem}.md" in pages:
            stem += "_"
        title = escaped(f"{backend.name} {backend.version}")
        for number, causes in enumerate(_paged(results, backend.name), 1):
            name = f"{stem}.md" if number == 1 else f"{stem}-{number}.md"
            label = title if number == 1 else f"{title}, part {number}"
            pages[name] = _findings_page(results, label, causes)
            links.append(f"[{label}]({name}): {wording.plural(len(causes), 'cause')}")
    board = [
        *(MARK, "# Scoreboard"),
        *(line for machine in machines for line in _about(machine)),
        cause_table(results),
        *(table(wording.score_rows(results), wording.SCORE_HEADERS), RATES, bullets(links)),
        *score_tables(results),
        *verdict_key(),
    ]
    return {SCOREBOARD: page(board), **pages}


def _about(results: Results) -> list[str]:
    return [
        escaped(f"Backends: {wording.versions_text(results)}. {wording.run_text(results)}"),
        escaped(f"CPU: {wording.cpu_text(results)}."),
        f"**{wording.headline(results)}.** {wording.tally_text(results)}.",
    ]


def _paged(results: Results, backend: str) -> list[list[RootCause]]:
    """By severity and then by name, so that a cause keeps its place from one run to the next."""
    own = root_causes(finding for finding in results.findings if finding.backend == backend)
    pages: list[list[RootCause]] = []
    room = 0
    for cause in sorted(own, key=lambda cause: (SEVERITIES.index(cause.severity), cause.name)):
        needed = size(cause_report(results, cause, reproducer=False))
        if needed > room:
            pages.append([])
            room = MAX_PAGE_BYTES
        pages[-1].append(cause)
        room -= needed
    return pages


def _findings_page(results: Results, title: str, causes: list[RootCause]) -> str:
    blocks = [
        *(MARK, f"# Findings: {title}"),
        "Each cause stands once, and the most serious come first. For a reproducer, check its op with "
        "`opconform run`. See also the [scoreboard](scoreboard.md).",
    ]
    for severity, alike in groupby(causes, lambda cause: cause.severity):
        blocks.append(f"## {severity.capitalize()}: {SEVERITY_MEANINGS[severity]}")
        blocks += [cause_report(results, cause, reproducer=False) for cause in alike]
    return page(blocks)


def _portable(finding: Finding) -> Finding:
    others = [replace(answer, message=_scrubbed(answer.message)) for answer in finding.others]
    return replace(finding, message=_scrubbed(finding.message), others=others)


def _scrubbed(message: str) -> str:
    for pattern, stand_in in _LOCAL.items():
        message = pattern.sub(stand_in, message)
    return message
