"""`opconform model`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from opconform.cli.backend_options import setup_from
from opconform.cli.options import (
    PATH,
    backend_option,
    exit_zero_option,
    library_options,
    out_option,
    scheduler_option,
    shard_option,
    timeout_option,
)
from opconform.cli.saving import check_writable, save_and_show
from opconform.gate.status import exit_status


def _by_name(
    kind: Callable[[str, click.Parameter, click.Context], Any],
) -> Callable[[click.Context, click.Parameter, tuple[str, ...]], dict[str, Any]]:
    def parse(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> dict[str, Any]:
        given = {}
        for text in texts:
            name, _, value = text.partition("=")
            if not (name and value):
                raise click.BadParameter(f"{text!r} is not {option.metavar}")
            if name in given:
                raise click.BadParameter(f"{name!r} is given twice")
            given[name] = kind(value, option, context)
        return given

    return parse


@click.command("model")
@click.argument("file", type=PATH, metavar="FILE.onnx")
@backend_option
@click.option(
    "--dim",
    "dims",
    multiple=True,
    callback=_by_name(click.IntRange(0)),
    metavar="NAME=N",
    help="The size of an open dim.",
)
@click.option(
    "--input",
    "inputs",
    multiple=True,
    callback=_by_name(PATH),
    metavar="NAME=FILE.npy",
    help="Feed this, in place of drawn values.",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="S", help="Draw other inputs.")
@out_option
@exit_zero_option
@timeout_option
@shard_option
@scheduler_option
@library_options
def command(
    file: Path, dims: dict[str, int], inputs: dict[str, Path], out: Path, exit_zero: bool, **options: Any
) -> None:
    """Check a whole ONNX model on a runtime.

    Exits 0 if its outputs are right within rounding, 1 if they are wrong, and 2 if nothing could be judged.
    A wrong model gets its wrong nodes named, each with a small ONNX file that shows the fault.

    \b
      opconform model model.onnx --backend mnn
      opconform model model.onnx --backend onnxruntime --dim sequence_length=128
    """
    from opconform.fork_server import ForkServer

    if len(options["backends"]) != 1:
        raise click.UsageError("name one runtime with --backend, such as --backend onnxruntime")
    check_writable(out)
    # First, so that its imports run beside ours.
    with ForkServer() as fork_server:
        from opconform.cli.progress import ProgressBars
        from opconform.modes.model.checking import ModelRequest, check_model
        from opconform.plan import Request
        from opconform.workers import set_up_heap

        # The reference runs in this process, and its arrays come and go as a worker's do.
        set_up_heap(poison=0)
        request = Request.of(options, setup=setup_from(options["offline"]))
        with ProgressBars() as bars:
            results = check_model(ModelRequest(file, dims, inputs), request, bars, fork_server)
    save_and_show(results, out)
    sys.exit(exit_status(results, exit_zero))
