"""`opconform merge`."""

import sys
from pathlib import Path

import click

from opconform.cli.options import PATH, exit_zero_option, out_option, strict_option
from opconform.cli.saving import save_and_show
from opconform.gate.status import exit_status
from opconform.spec.errors import UsageError


@click.command("merge")
@click.argument("shards", nargs=-1, required=True, type=PATH, metavar="DIR...")
@out_option
@strict_option
@exit_zero_option
@click.option("--mixed-cpus", is_flag=True, help="Take shards from CPUs with different vector features.")
def command(shards: tuple[Path, ...], out: Path, strict: bool, exit_zero: bool, mixed_cpus: bool) -> None:
    """Join the shards of a run.

    Each DIR is the --out of one `run` or `model` with --shard I/N, or its results.json. Writes the reports of
    the whole run, and exits as that would.

    \b
      opconform run --shard 1/2 --out one; opconform run --shard 2/2 --out two
      opconform merge one two
    """
    from opconform.cli.saved import saved_results
    from opconform.gate.merging import merge
    from opconform.results.reading import results_file

    results = merge([(str(path), saved_results(path)) for path in shards], mixed_cpus)
    for path in shards:
        if results_file(path).resolve() == (out / "results.json").resolve():
            raise UsageError(f"the merged results would replace the shard in {path}: give another --out")
    save_and_show(results, out, strict)
    sys.exit(exit_status(results, exit_zero, strict))
