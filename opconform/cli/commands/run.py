"""`opconform run`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from opconform.cli.options import (
    exit_zero_option,
    known_options,
    library_options,
    out_option,
    request_from,
    scheduler_option,
    selection_options,
    shard_option,
    strict_option,
    workload_option,
)
from opconform.cli.saving import check_writable, save_and_show
from opconform.gate.status import exit_status
from opconform.results.model import Results


@click.command("run")
@selection_options
@workload_option
@click.option("--seed", type=click.IntRange(0), default=0, metavar="S", help="Draw other cases.")
@out_option
@known_options
@strict_option
@exit_zero_option
@shard_option
@scheduler_option
@library_options
def command(
    seed: int, out: Path, strict: bool, exit_zero: bool, shard: tuple[int, int] | None, **options: Any
) -> None:
    """Check backends against the specs.

    With no --backend, runs the default backends. Exits 0 if nothing is worse than what was accepted, 1 on a
    new failure or a loss, and 2 if the run went wrong or left unjudged what it had to judge.

    \b
      opconform run --backend mnn --op softmax --op 'reduce_*'
      opconform run --backend my_kernels.py
    """
    from opconform.fork_server import ForkServer

    check_writable(out)
    # First, so that its imports run beside ours.
    with ForkServer() as fork_server:
        from opconform.cli.progress import ProgressBars
        from opconform.modes.run import run

        request = replace(request_from(options), seed=seed, shard=shard)
        with ProgressBars() as bars:

            def finish(results: Results) -> None:
                bars.close()
                save_and_show(results, out, strict)

            results = run(request, bars, finish, fork_server)
            finish(results)
    sys.exit(exit_status(results, exit_zero, strict))
