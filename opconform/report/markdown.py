"""The Markdown report, and the summary for a CI job."""

from collections.abc import Iterator, Sequence

from opconform.report import wording
from opconform.report.bug_report import bug_report
from opconform.report.markup import bullets, escaped, fenced, folded, page, size, table
from opconform.results.checks import CHECKS
from opconform.results.gaps import unjudged
from opconform.results.model import Finding, Results
from opconform.results.names import PLAIN_ID
from opconform.results.ranking import ranked
from opconform.results.scores import percent, scores
from opconform.results.verdicts import FAILURES, GOOD, MEANINGS, NOT_JUDGED, total

# GitHub renders Markdown files of up to about 2 MB, and takes 1 MiB of summary from a step.
MAX_REPORT_BYTES = 1_900_000
MAX_SUMMARY_BYTES = 1_000_000
FINDINGS_IN_SUMMARY = 25
ROWS_IN_SUMMARY = 300
MAX_CELL = 300
RATES = (
    "The pass rate is the share of judged cases that are right. It includes the approximate ones, which miss "
    "the strict bound. Coverage is the share of all cases that were judged: unsupported and skipped ones "
    "never count as passing. A clean op has no failing case."
)


def markdown(results: Results) -> str:
    """Where all would be too much for GitHub, the least serious findings link to their reproducers."""
    findings = ranked(results.findings)
    start = ["# opconform report", *_overview(results), *_lost(results), *_absent(results)]
    end = [*score_tables(results), *verdict_key()]
    if results.command:
        end += ["## Repeating the run", fenced(results.command, "sh")]
    shown = [_linked(results, finding) for finding in findings]
    room = MAX_REPORT_BYTES - sum(map(size, (*start, *shown, *end)))
    for index, finding in enumerate(findings):
        whole = bug_report(results, finding)
        room -= size(whole) - size(shown[index])
        if room < 0:
            break
        shown[index] = whole
    new = sum(not finding.known for finding in findings)
    return page([*start, *section("New findings", shown[:new]), *section("Known faults", shown[new:]), *end])


def job_summary(results: Results) -> str:
    new = [finding for finding in ranked(results.findings) if not finding.known]
    shown = [bug_report(results, finding, reproducer=False) for finding in new[:FINDINGS_IN_SUMMARY]]
    if rest := new[FINDINGS_IN_SUMMARY:]:
        shown.append(folded(f"{len(rest):,} more", finding_table(rest, ROWS_IN_SUMMARY)))
    return fitted(
        [
            "# opconform",
            *_overview(results),
            *_lost(results),
            *_absent(results),
            *section("New findings", shown),
        ]
    )


def fitted(blocks: Sequence[str]) -> str:
    """A page that a job summary can hold. Blocks go whole or not at all, so that no fence is left open."""
    kept, room = [], MAX_SUMMARY_BYTES
    for block in blocks:
        if size(block) <= room:
            kept.append(block)
            room -= size(block)
    cut = len(kept) < len(blocks)
    return page([*kept, "Some parts are too long for a job summary: see the HTML page." * cut])


def section(title: str, blocks: Sequence[str]) -> list[str]:
    return [f"## {title}", *blocks] if blocks else []


def finding_table(findings: Sequence[Finding], limit: int | None = None) -> str:
    rows = [
        [f.backend, f.op, f.check, f.verdict, wording.routes_text(f), f.reason or f.when or f.message]
        for f in findings[:limit]
    ]
    cells = [[wording.one_line(cell, MAX_CELL) for cell in row] for row in rows]
    more = f"\n\n... and {len(findings) - len(rows):,} more." * (len(rows) < len(findings))
    return table(cells, ("backend", "op", "check", "verdict", "routes", "what")) + more


def score_tables(results: Results) -> Iterator[str]:
    headers = ("backend", "check", "ops", "pass rate", "coverage", *GOOD, "failed", *NOT_JUDGED, "findings")
    by_check = [scores(results, [check]) for check in CHECKS]
    rows = [
        [
            *(score.backend, check, score.ops_judged, percent(score.pass_rate), percent(score.coverage)),
            *(score.counts.get(verdict, 0) for verdict in GOOD),
            total(score.counts, FAILURES),
            *(score.counts.get(verdict, 0) for verdict in NOT_JUDGED),
            score.new + score.known,
        ]
        for of_backend in zip(*by_check, strict=True)
        for check, score in zip(CHECKS, of_backend, strict=True)
        if score.counts
    ]
    yield from ("## By check", table(rows, headers))
    for backend in results.backends:
        by_op = wording.op_rows(results, backend.name)
        yield f"## {escaped(backend.name)}, by op"
        yield table([[op, *map(wording.cell_text, row)] for op, row in by_op.items()], ("op", *CHECKS))


def verdict_key() -> list[str]:
    return ["## Verdicts", table(list(MEANINGS.items()), ("verdict", "meaning"))]


def _overview(results: Results) -> Iterator[str]:
    yield f"**{escaped(wording.tally_text(results))}.**"
    yield escaped(f"Backends: {wording.versions_text(results)}. {wording.run_text(results)}")
    yield from (f"**Note:** {escaped(note)}" for note in results.notes)
    yield from (f"**Did not run:** {escaped(f'{name}: {why}')}" for name, why in results.unavailable.items())
    yield from (table(wording.score_rows(results), wording.SCORE_HEADERS), RATES)
    if results.errors:
        yield from ("## Errors", "These are not faults of a backend.", *map(fenced, results.errors))


def _lost(results: Results) -> list[str]:
    gaps = unjudged(results) if results.judged else []
    losses = [wording.loss_text(loss) for loss in results.lost]
    return [
        *section("Not judged", [_listed(gaps)] if gaps else []),
        *section("Lost", [wording.LOSS_ADVICE, _listed(losses)] if losses else []),
    ]


def _listed(lines: Sequence[str]) -> str:
    shown = [escaped(wording.one_line(line, MAX_CELL)) for line in lines[:ROWS_IN_SUMMARY]]
    more = [f"... and {len(lines) - len(shown):,} more"] if len(lines) > len(shown) else []
    return bullets([*shown, *more])


def _absent(results: Results) -> list[str]:
    faults = bullets(escaped(wording.absent_text(fault)) for fault in results.absent)
    return section("Known faults that no longer show", [faults] if faults else [])


def _linked(results: Results, finding: Finding) -> str:
    report = bug_report(results, finding, reproducer=False)
    if not PLAIN_ID.fullmatch(finding.id) or not (finding.reproducer or finding.case_file):
        return report
    return f"{report}\n\n[With its reproducer](findings/{finding.id}.md)"
