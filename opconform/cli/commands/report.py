"""`opconform report`."""

from pathlib import Path

import click

from opconform.cli.options import PATH
from opconform.report.names import PAGES, SCOREBOARD


@click.command("report")
@click.argument("sources", type=PATH, metavar="RESULTS", nargs=-1, required=True)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["terminal", *PAGES, "scoreboard"], case_sensitive=False),
    help="Only this one; printed, unless --out is given.",
)
@click.option("--out", type=PATH, metavar="DIR", help="Write into this folder.")
@click.option("--strict", is_flag=True, help="In JUnit, fail a known fault that no longer shows.")
def command(sources: tuple[Path, ...], kind: str | None, out: Path | None, strict: bool) -> None:
    """Render a run's results again, without running anything.

    RESULTS is a results.json or its folder. With no option, prints the run's summary. Exits 0 whatever the
    run found. A scoreboard may be of several runs, as of other backends or CPUs.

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
    from opconform.results.joining import MixedVersionsError

    if kind == "terminal" and out:
        raise click.UsageError("--format terminal is printed, and takes no --out")
    if kind == "scoreboard":
        runs = [without_home(results_of_ops(source, "a scoreboard")) for source in sources]
        if len({(run.seed, run.cases) for run in runs}) > 1:
            raise click.UsageError("the runs of one scoreboard must have the same --seed and --cases")
        try:
            if out:
                write_scoreboard(runs, out)
            else:
                click.echo(encoded(scoreboard_pages(*runs, with_findings=False)[SCOREBOARD]), nl=False)
        except MixedVersionsError as error:
            raise click.UsageError(str(error)) from None
        return
    if len(sources) > 1:
        raise click.UsageError(
            "only --format scoreboard takes several RESULTS; `opconform merge` joins shards"
        )
    results = without_home(saved_results(sources[0]))
    if out and kind is None:
        write_reports(results, out, strict, with_results=False)
    elif kind is None or kind == "terminal":
        print_summary(results, strict=strict)
    elif out:
        write_pages(out, {PAGES[kind]: rendered(results, kind, strict)})
    else:
        click.echo(encoded(rendered(results, kind, strict)), nl=False)
