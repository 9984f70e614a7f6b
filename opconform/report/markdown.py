"""The Markdown report, and the summary for a CI job."""

from collections.abc import Iterator, Sequence

from opconform.report import wording
from opconform.report.bug_report import cause_report
from opconform.report.markup import bullets, escaped, fenced, folded, page, size, table
from opconform.results.causes import RootCause, root_causes
from opconform.results.checks import CHECKS
from opconform.results.gaps import unjudged
from opconform.results.model import Finding, Results
from opconform.results.names import PLAIN_ID
from opconform.results.scores import percent, scores
from opconform.results.severity import SEVERITIES, SEVERITY_MEANINGS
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
    "never count as passing. A case that is skipped for a known crash counts as a crash, and a failure that "
    "the library intends does not count. A clean op has no failing case."
)


def markdown(results: Results) -> str:
    """Where all would be too much for GitHub, the least serious causes link to their reproducers."""
    # A new finding stands apart from the known ones of its cause.
    new, known = (root_causes(f for f in results.findings if f.known == which) for which in (False, True))
    causes = [*new, *known]
    start = ["# opconform report", *_overview(results), *_lost(results), *_absent(results)]
    end = [*score_tables(results), *verdict_key()]
    if results.command:
        end += ["## Repeating the run", fenced(results.command, "sh")]
    shown = [_linked(results, cause) for cause in causes]
    room = MAX_REPORT_BYTES - sum(map(size, (*start, *shown, *end)))
    for index, cause in enumerate(causes):
        whole = cause_report(results, cause)
        room -= size(whole) - size(shown[index])
        if room < 0:
            break
        shown[index] = whole
    return page(
        [
            *start,
            *section("New findings", shown[: len(new)]),
            *section("Known faults", shown[len(new) :]),
            *end,
        ]
    )


def job_summary(results: Results) -> str:
    new = root_causes(finding for finding in results.findings if not finding.known)
    shown = [cause_report(results, cause, reproducer=False) for cause in new[:FINDINGS_IN_SUMMARY]]
    if rest := [finding for cause in new[FINDINGS_IN_SUMMARY:] for finding in cause.findings]:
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
    return [
        *("## Severities", table(list(SEVERITY_MEANINGS.items()), ("severity", "meaning"))),
        *("## Verdicts", table(list(MEANINGS.items()), ("verdict", "meaning"))),
    ]


def cause_table(results: Results) -> str:
    rows = [
        [score.backend, *(score.causes[each] for each in SEVERITIES), score.new + score.known]
        for score in scores(results)
    ]
    return table(rows, ("distinct causes", *SEVERITIES, "findings"))


def _overview(results: Results) -> Iterator[str]:
    if results.findings:
        yield f"**{wording.headline(results)}.**"
    yield f"**{escaped(wording.tally_text(results))}.**"
    yield escaped(f"Backends: {wording.versions_text(results)}. {wording.run_text(results)}")
    yield from (f"**Note:** {escaped(note)}" for note in results.notes)
    yield from (f"**Did not run:** {escaped(f'{name}: {why}')}" for name, why in results.unavailable.items())
    yield from (table(wording.score_rows(results), wording.SCORE_HEADERS), RATES)
    if results.findings:
        yield cause_table(results)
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


def _linked(results: Results, cause: RootCause) -> str:
    report, finding = cause_report(results, cause, reproducer=False), cause.lead
    if not PLAIN_ID.fullmatch(finding.id) or not (finding.reproducer or finding.case_file):
        return report
    return f"{report}\n\n[With its reproducer](findings/{finding.id}.md)"
