"""`opconform sweep`."""

import sys
from pathlib import Path
from typing import Any

import click

from opconform.cli.completion import OP_NAME
from opconform.cli.options import (
    exit_zero_option,
    known_options,
    library_options,
    out_option,
    request_from,
    scheduler_option,
    selection_options,
)
from opconform.cli.saving import check_writable, show_errors, sweep_folder, unstoppable
from opconform.gate.status import CLEAN, FAILED, UNUSABLE
from opconform.results.sweep import Sweep

DTYPES = ("float32", "float16", "bfloat16")
LENGTHS = click.IntRange(1, 1 << 22)
# The shared options that choose drawn cases, of which a sweep has none.
NOT_TAKEN = {"ops": (), "checks": (), "cases": None}


@click.command("sweep")
@click.argument("op", type=OP_NAME)
@click.argument("attributes", nargs=-1, metavar="[NAME=VALUE]...")
@click.option(
    "--dtype", type=click.Choice(DTYPES, False), default=DTYPES[0], show_default=True, help="Of the input."
)
@click.option("--range", "ends", nargs=2, type=float, metavar="LOW HIGH", help="Only these inputs.")
@click.option("--route", "routes", multiple=True, metavar="GLOB", help="Only these routes.")
@click.option("--length", type=LENGTHS, metavar="N", help="Values in a call; 1 reaches scalar tails.")
@click.option("--restart", is_flag=True, help="Drop the progress of an unfinished sweep.")
@selection_options
@out_option
@known_options
@exit_zero_option
@scheduler_option
@library_options
def command(
    op: str, attributes: tuple[str, ...], out: Path, restart: bool, exit_zero: bool, **options: Any
) -> None:
    """Check a unary op on every value of a dtype.

    Reports the worst error and the ranges of inputs that fail. Every float32 takes some minutes for each
    backend; after an interruption, the same command goes on where it stopped. Exits as `run` does.

    \b
      opconform sweep exp --backend mnn
      opconform sweep tanh --backend my_kernels.py --dtype float16
      opconform sweep elu alpha=0.5 --range -10 0
    """
    from opconform.api.arguments import attribute_from_text
    from opconform.cases.library import open_library
    from opconform.cli.progress import ProgressBars
    from opconform.modes.sweep.choosing import Wanted
    from opconform.modes.sweep.sweeping import SweepHooks, sweep
    from opconform.report.writing import write_together
    from opconform.spec.errors import UsageError

    request = request_from(options | NOT_TAKEN)
    library = open_library(request.specs, references=request.references)
    spec, attrs = library.named(op), {}
    for attribute in attributes:
        name, equals, value = (part.strip() for part in attribute.partition("="))
        if not equals or name in attrs:
            raise UsageError(
                f"'{attribute}': a sweep takes one op, and then each attribute once, as NAME=VALUE"
            )
        attrs[name] = attribute_from_text(spec, name, value)
    dtype, ends = options["dtype"], options["ends"]
    wanted = Wanted(op, dtype, attrs, ends, options["routes"], options["length"] or Wanted.length)

    check_writable(out)
    folder = sweep_folder(out, op, dtype, bool(ends))
    saved = folder / "progress.json"
    with ProgressBars() as bars:

        def finish(result: Sweep) -> None:
            bars.close()
            _save_and_show(result, folder, saved)

        hooks = SweepHooks(
            None if restart else saved, lambda text: write_together({saved: text}), bars, finish
        )
        finish(result := sweep(request, library, wanted, hooks))
    if result.errors or result.incomplete or not result.judged:
        sys.exit(UNUSABLE)
    sys.exit(FAILED if result.failing(known=False) and not exit_zero else CLEAN)


command.params = [parameter for parameter in command.params if parameter.name not in NOT_TAKEN]


def _save_and_show(result: Sweep, folder: Path, progress: Path) -> None:
    with unstoppable():
        from opconform.report.sweep_files import write_sweep
        from opconform.report.sweep_text import sweep_summary
        from opconform.report.terminal import show

        write_sweep(result, folder)
        if not (result.incomplete or result.errors):
            progress.unlink(missing_ok=True)
    show_errors(result.errors)
    show(sweep_summary(result, folder))
