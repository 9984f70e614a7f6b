"""`opconform diff`."""

import sys
from pathlib import Path

import click

from opconform.cli.options import PATH
from opconform.gate.status import CLEAN, FAILED


@click.command("diff")
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@click.option("--out", type=PATH, metavar="DIR", help="Also write diff.md and diff.html here.")
def command(old: Path, new: Path, out: Path | None) -> None:
    """Compare two runs: new, fixed, less accurate, no longer covered.

    OLD and NEW are results.json files or their folders. Exits 1 on a regression, and 2 if either cannot be
    read or the new run had errors.

    \b
      opconform diff before/results.json after/results.json
      opconform diff before after --out changes
    """
    from opconform.cli.saved import results_of_ops
    from opconform.gate.diff import compare
    from opconform.report.changes import markdown_diff, print_changes
    from opconform.report.files import write_pages
    from opconform.report.names import DIFF_PAGES
    from opconform.results.gaps import problems
    from opconform.results.home import without_home
    from opconform.spec.errors import UsageError

    comparison = compare(*(without_home(results_of_ops(path, "compared")) for path in (old, new)))
    gaps = problems(comparison.new)
    if out and not comparison.new.errors and (comparison.regressed or not gaps):
        from opconform.report.html import html_diff

        write_pages(
            out, dict(zip(DIFF_PAGES, (markdown_diff(comparison), html_diff(comparison)), strict=True))
        )
    print_changes(comparison)
    # A backend that is down, or an op that is gone, may be the very regression to report.
    if comparison.new.errors or (gaps and not comparison.regressed):
        raise UsageError(f"{new}: the run is incomplete, so it cannot show that nothing regressed: {gaps[0]}")
    sys.exit(FAILED if comparison.regressed else CLEAN)
