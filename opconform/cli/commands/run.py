"""`opconform run`."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from opconform.cli.options import (
    DEFAULT_OUT,
    PATH,
    known_options,
    library_options,
    request_from,
    scheduler_option,
    selection_options,
)
from opconform.gate.status import exit_status


@click.command("run")
@selection_options
@click.option("--seed", type=click.IntRange(0), default=0, metavar="S", help="Draw other cases.")
@click.option("--out", type=PATH, default=DEFAULT_OUT, show_default=True, metavar="DIR", help="For reports.")
@known_options
@click.option("--strict/--no-strict", help="Also fail if a known fault no longer shows.")
@click.option("--exit-zero", is_flag=True, help="Exit 0 even if a library fails, as for a survey.")
@scheduler_option
@library_options
def command(seed: int, out: Path, strict: bool, exit_zero: bool, **options: Any) -> None:
    """Check backends against the specs.

    With no --backend, runs those of mnn, nnacl and nd4j that can start. Exits 0 if nothing failed beyond the
    known faults, 1 if something did, and 2 if the run itself went wrong.

    \b
      opconform run --backend mnn --op softmax --op 'reduce_*'
      opconform run --backend my_kernels.py
    """
    from opconform.cli.progress import ProgressBars
    from opconform.report.files import write_reports
    from opconform.report.terminal import print_summary
    from opconform.report.wording import printable
    from opconform.runner.run import run

    # Find out now, not after the run, if its results cannot be saved.
    out.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=out).close()
    with ProgressBars() as bars:
        results = run(replace(request_from(options), seed=seed), bars)
    write_reports(results, out, strict=strict)
    for error in results.errors:
        click.echo(f"error: {printable(error)}", err=True)
    if not results.judged and not results.errors:
        reasons = list(dict.fromkeys(reason for cell in results.cells for reason in cell.reasons))
        click.echo(printable("; ".join(["error: no case was judged", *reasons[:3]])), err=True)
    print_summary(results, out, strict=strict)
    sys.exit(exit_status(results, exit_zero, strict))
