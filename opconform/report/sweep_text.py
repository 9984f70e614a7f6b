"""A sweep in Markdown, and on a terminal."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click
from tabulate import tabulate

from opconform.report import sweep_wording as words
from opconform.report.markup import bullets, escaped, fenced, page, table
from opconform.report.terminal import last_line, listing, note_lines
from opconform.report.wording import one_line, plural
from opconform.results.sweep import InputRange, RouteSweep, Sweep
from opconform.results.verdicts import FAILURES, NOT_JUDGED


def sweep_markdown(sweep: Sweep) -> str:
    blocks = [
        f"# opconform sweep: {escaped(words.title(sweep))}",
        escaped(words.setting_text(sweep)),
        f"**{escaped(words.tally_text(sweep))}.**",
        fenced(sweep.command, "sh"),
        *map(fenced, sweep.errors),
        bullets(map(escaped, words.notes(sweep))),
        *overview_tables(sweep),
    ]
    for route in sweep.routes:
        worst, ranges = words.worst_rows(route), words.range_rows(route)
        blocks += [
            f"## {escaped(route.backend)}: {escaped(words.routes_text(route))}",
            f"{words.counts_text(route)}.",
            table(worst, words.WORST_HEADERS) if worst else "",
            table(ranges, words.RANGE_HEADERS) if ranges else "",
        ]
    return page([*blocks, f"Case files are in `{words.CASES_FOLDER}/`." if sweep.cases else ""])


def overview_tables(sweep: Sweep) -> list[str]:
    return [
        table(words.count_rows(sweep), words.COUNT_HEADERS),
        table(words.accuracy_rows(sweep), words.ACCURACY_HEADERS),
    ]


def sweep_summary(sweep: Sweep, folder: Path) -> str:
    """Styled, for `terminal.show`."""
    ranges = [(route, each) for route in sweep.routes for each in route.ranges]
    failing = [(route, each) for route, each in ranges if each.verdict in FAILURES]
    new = [_range_line(route, each) for route, each in failing if not each.known]
    cases = [folder / words.CASES_FOLDER / each.case for _, each in failing if each.case and not each.known]
    ending = [
        one_line(f"First new case: {shlex.quote(str(cases[0]))}") if cases else "",
        one_line(f"Reports: {folder / 'report.html'}, report.md, sweep.json"),
        last_line(words.tally_text(sweep), bool(new or sweep.errors or sweep.incomplete or not sweep.judged)),
    ]
    parts = [
        click.style(
            one_line(f"{words.title(sweep)}: {plural(sweep.size, 'input')} in {sweep.seconds:g} s"), bold=True
        ),
        _table(sweep, words.count_rows(sweep), words.COUNT_HEADERS),
        _table(sweep, words.accuracy_rows(sweep), words.ACCURACY_HEADERS),
        listing("Not judged", [_range_line(*pair) for pair in ranges if pair[1].verdict in NOT_JUDGED]),
        listing("Known", [_range_line(route, each) for route, each in failing if each.known], "yellow"),
        listing("New", new, "red"),
        note_lines(words.notes(sweep)),
        "\n".join(filter(None, ending)),
    ]
    return "\n\n".join(filter(None, parts))


def _range_line(route: RouteSweep, each: InputRange) -> str:
    low, high = words.ends(each)
    where = f"at {low}" if each.size == 1 else f"from {low} to {high} ({words.inputs_text(each)})"
    why = words.fault_text(each) if each.verdict in NOT_JUDGED else each.reason or each.message
    return f"{route.backend} [{_first_route(route)}] {each.verdict} {where}{f': {why}' if why else ''}"


def _first_route(route: RouteSweep) -> str:
    first, *others = route.routes
    return f"{first} +{len(others)}" if others else first


def _table(sweep: Sweep, rows: Sequence[words.TableRow], headers: Sequence[str]) -> str:
    short = [[row[0], _first_route(route), *row[2:]] for route, row in zip(sweep.routes, rows, strict=True)]
    cells = [[f"{cell:,}" if isinstance(cell, int) else one_line(cell) for cell in row] for row in short]
    return tabulate(cells, headers, disable_numparse=True, colalign=["left", "left", *["right"] * 4])
