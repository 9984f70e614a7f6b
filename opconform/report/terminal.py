"""The summary that a run prints."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click
from tabulate import tabulate

from opconform.report import wording
from opconform.report.model_terminal import model_blocks, model_tally
from opconform.report.model_wording import setting_text
from opconform.report.wording import one_line, plural
from opconform.results.causes import root_causes
from opconform.results.gaps import problems, unjudged
from opconform.results.home import without_home
from opconform.results.model import Finding, Results
from opconform.results.model_data import ModelData
from opconform.results.ranking import ranked

FINDINGS_SHOWN = 8
LINES_SHOWN = 15
CASE_LINES_SHOWN = 12
WIDTH = 160


def print_summary(results: Results, folder: Path | None = None, strict: bool = False) -> None:
    """`folder` is where the reports were written."""
    show(_styled_summary(results, folder, strict))


def summary(results: Results, folder: Path | None = None, strict: bool = False) -> str:
    return click.unstyle(_styled_summary(results, folder, strict))


def show(styled: str) -> None:
    """In colour only on a terminal that wants it."""
    plain = bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(styled.encode(encoding, "backslashreplace").decode(encoding), color=False if plain else None)


def finding_blocks(findings: Sequence[Finding], folder: Path | None = None) -> list[str]:
    """The first few in full, and a line each for some more. Each cause is shown before any is shown twice."""
    causes = root_causes(findings)
    findings = [*(cause.lead for cause in causes), *(each for cause in causes for each in cause.findings[1:])]
    blocks = [_finding_block(finding, folder) for finding in findings[:FINDINGS_SHOWN]]
    rest = [finding_line(finding) for finding in findings[FINDINGS_SHOWN:]]
    return [*blocks, listing("Also new", rest, "red")]


def finding_line(finding: Finding) -> str:
    what = finding.when or finding.reason or finding.message
    return f"{wording.finding_title(finding)} [{one_line(wording.routes_text(finding), 40)}] {what}"


def listing(title: str, lines: Sequence[str], colour: str | None = None, width: int | None = WIDTH) -> str:
    if not lines:
        return ""
    shown = [f"  {one_line(line, width)}" for line in lines[:LINES_SHOWN]]
    if len(lines) > LINES_SHOWN:
        shown.append(f"  ... and {len(lines) - LINES_SHOWN:,} more")
    return "\n".join([click.style(f"{title} ({len(lines):,}):", fg=colour, bold=True), *shown])


def note_lines(notes: Sequence[str]) -> str:
    return "\n".join(f"{click.style('note:', fg='yellow')} {one_line(note)}" for note in notes)


def last_line(text: str, failed: bool) -> str:
    return click.style(text, fg="red" if failed else "green", bold=True)


def _styled_summary(results: Results, folder: Path | None, strict: bool) -> str:
    results = without_home(results)
    if results.model:
        return _model_summary(results, results.model, folder)
    new = [finding for finding in ranked(results.findings) if not finding.known]
    stale = strict and any(not fault.unstable for fault in results.absent)
    absent = [wording.absent_text(fault) for fault in sorted(results.absent, key=lambda f: f.unstable)]
    gone = f"Known faults that no longer show{', which fails --strict' * stale}"
    unavailable = [f"{name} did not run: {reason}" for name, reason in results.unavailable.items()]
    judged = f"{plural(results.judged, 'judged case')} in {results.seconds:g} s"
    ending = [
        one_line(f"{judged} ({wording.versions_text(results)})"),
        _reports_line(folder),
        wording.headline(results) if results.findings else "",
        last_line(
            one_line(wording.tally_text(results)), bool(new or stale or results.lost or problems(results))
        ),
    ]
    parts = [
        *finding_blocks(new, folder),
        listing("Lost", [wording.loss_text(loss) for loss in results.lost], "red", width=None),
        wording.LOSS_ADVICE * bool(results.lost),
        listing("Not judged", unjudged(results) if results.judged else [], "red", width=None),
        listing(gone, absent, "red" if stale else "yellow", width=None),
        _scores(results),
        note_lines([*unavailable, *results.notes]),
        "\n".join(filter(None, ending)),
    ]
    return "\n\n".join(filter(None, parts))


def _model_summary(results: Results, model: ModelData, folder: Path | None) -> str:
    ending = [
        one_line(f"Took {results.seconds:g} s ({setting_text(results, model)})"),
        _reports_line(folder),
        model_tally(model),
    ]
    parts = [
        *model_blocks(results, model, folder),
        note_lines(results.notes),
        "\n".join(filter(None, ending)),
    ]
    return "\n\n".join(filter(None, parts))


def _reports_line(folder: Path | None) -> str:
    return one_line(f"Reports: {folder / 'report.html'}, report.md, results.json") if folder else ""


def _scores(results: Results) -> str:
    rows = [[one_line(name), *rest] for name, *rest in wording.score_rows(results)]
    if not rows:
        return ""
    right = ["right"] * (len(wording.SCORE_HEADERS) - 1)
    return tabulate(rows, wording.SCORE_HEADERS, disable_numparse=True, colalign=["left", *right])


def _finding_block(finding: Finding, folder: Path | None) -> str:
    title = one_line(f"{wording.finding_title(finding)} [{wording.routes_text(finding)}]", WIDTH)
    lines = [
        "; ".join(filter(None, (finding.when, wording.finding_scope(finding)))),
        finding.message,
        # A graph that lacked some of its lines would mislead.
        *wording.case_lines(finding)[: None if finding.case.graph else CASE_LINES_SHOWN],
        *wording.answer_lines(finding)[:CASE_LINES_SHOWN],
    ]
    shown = [one_line(line, WIDTH) for line in lines if line]
    shown.append(one_line(wording.standing_text(finding), WIDTH))
    if folder and finding.id and finding.case_file:
        shown.append(one_line(f"case file: {shlex.quote(str(folder / 'findings' / f'{finding.id}.yaml'))}"))
    heading = f"{click.style('NEW', fg='red', bold=True)} {click.style(title, bold=True)}"
    return "\n    ".join([heading, *shown])
