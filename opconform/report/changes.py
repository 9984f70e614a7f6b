"""A comparison of two runs, for the terminal and in Markdown."""

from collections.abc import Sequence

from opconform.report import terminal, wording
from opconform.report.bug_report import bug_report
from opconform.report.markdown import FINDINGS_IN_SUMMARY, ROWS_IN_SUMMARY, finding_table, fitted, section
from opconform.report.markup import escaped, folded, table
from opconform.results.comparison import CellChange, Comparison
from opconform.results.model import Finding


def print_changes(comparison: Comparison) -> None:
    """What matters least comes first, and scrolls away."""
    versions = wording.one_line(_versions(comparison))
    parts = [
        *(
            terminal.listing(title, list(map(terminal.finding_line, findings)))
            for title, findings in _undecided(comparison)
        ),
        terminal.listing("Fixed", list(map(terminal.finding_line, comparison.fixed)), "green"),
        *(terminal.listing(title, list(map(_line, cells)), "green") for title, cells in _gains(comparison)),
        *(terminal.listing(title, list(map(_line, cells)), "red") for title, cells in _losses(comparison)),
        *terminal.finding_blocks(comparison.appeared),
        terminal.note_lines(comparison.notes),
        f"{versions}\n{terminal.last_line(wording.comparison_text(comparison), comparison.regressed)}",
    ]
    terminal.show("\n\n".join(filter(None, parts)))


def markdown_diff(comparison: Comparison) -> str:
    """It fits a job summary."""
    first, rest = comparison.appeared[:FINDINGS_IN_SUMMARY], comparison.appeared[FINDINGS_IN_SUMMARY:]
    new = [bug_report(comparison.new, finding) for finding in first]
    if rest:
        new.append(folded(f"{len(rest):,} more", finding_table(rest, ROWS_IN_SUMMARY)))
    blocks = [
        "# opconform diff",
        f"**{wording.comparison_text(comparison)}.**",
        escaped(_versions(comparison)),
        *(f"**Note:** {escaped(note)}" for note in comparison.notes),
        *section("New", new),
    ]
    for title, cells in (*_losses(comparison), *_gains(comparison)):
        blocks += section(title, [_cell_table(cells)] if cells else [])
    for title, findings in (("Fixed", comparison.fixed), *_undecided(comparison)):
        blocks += section(title, [finding_table(findings, ROWS_IN_SUMMARY)] if findings else [])
    return fitted(blocks)


def _versions(comparison: Comparison) -> str:
    old, new = (wording.versions_text(run) for run in (comparison.old, comparison.new))
    return f"From {old} to {new}, with {wording.plural(len(comparison.remaining), 'finding')} in both."


def _losses(comparison: Comparison) -> list[tuple[str, list[CellChange]]]:
    return [
        ("Cases that got worse", comparison.cases_regressed),
        ("Accuracy dropped", comparison.accuracy_dropped),
        ("Coverage lost", comparison.coverage_lost),
    ]


def _gains(comparison: Comparison) -> list[tuple[str, list[CellChange]]]:
    return [("Accuracy gained", comparison.accuracy_gained), ("Coverage gained", comparison.coverage_gained)]


def _undecided(comparison: Comparison) -> list[tuple[str, list[Finding]]]:
    return [
        ("Not run again", comparison.not_rerun),
        ("Drawn by chance in the old run only", comparison.chance_in_old),
        ("Drawn by chance in the new run only", comparison.chance_in_new),
    ]


def _line(change: CellChange) -> str:
    where = wording.one_line("; ".join(filter(None, map(", ".join, (change.routes, change.dtypes)))), 50)
    return f"{change.backend} {change.op} {change.check}{where and f' [{where}]'}: {change.text}"


def _cell_table(changes: Sequence[CellChange]) -> str:
    shown = changes[:ROWS_IN_SUMMARY]
    rows = [[c.backend, c.op, c.check, ", ".join(c.routes), ", ".join(c.dtypes), c.text] for c in shown]
    more = f"\n\n... and {len(changes) - len(shown):,} more." * (len(shown) < len(changes))
    return table(rows, ("backend", "op", "check", "routes", "dtypes", "change")) + more
