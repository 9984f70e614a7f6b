"""`opconform report`."""

from pathlib import Path

import click

from opconform.cli.options import PATH
from opconform.report.names import PAGES, SCOREBOARD


@click.command("report")
@click.argument("source", type=PATH, metavar="RESULTS")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["terminal", *PAGES, "scoreboard"], case_sensitive=False),
    help="Only this one; printed, unless --out is given.",
)
@click.option("--out", type=PATH, metavar="DIR", help="Write into this folder.")
@click.option("--strict", is_flag=True, help="In JUnit, fail a known fault that no longer shows.")
def command(source: Path, kind: str | None, out: Path | None, strict: bool) -> None:
    """Render a run's results again, without running anything.

    RESULTS is a results.json or its folder. With no option, prints the run's summary. Exits 0 whatever the
    run found.

    \b
      opconform report opconform-results/results.json --out pages
      opconform report opconform-results --format summary >> "$GITHUB_STEP_SUMMARY"
    """
    from opconform.cli.saved import results_of_ops, saved_results
    from opconform.report.files import rendered, write_pages, write_reports, write_scoreboard
    from opconform.report.scoreboard import scoreboard_pages
    from opconform.report.terminal import print_summary
    from opconform.report.writing import encoded
    from opconform.results.home import without_home

    if kind == "terminal" and out:
        raise click.UsageError("--format terminal is printed, and takes no --out")
    results = without_home(
        results_of_ops(source, "a scoreboard") if kind == "scoreboard" else saved_results(source)
    )
    if out and kind is None:
        write_reports(results, out, strict, with_results=False)
    elif out and kind == "scoreboard":
        write_scoreboard(results, out)
    elif kind is None or kind == "terminal":
        print_summary(results, strict=strict)
    elif out:
        write_pages(out, {PAGES[kind]: rendered(results, kind, strict)})
    else:
        text = (
            scoreboard_pages(results)[SCOREBOARD] if kind == "scoreboard" else rendered(results, kind, strict)
        )
        click.echo(encoded(text), nl=False)
