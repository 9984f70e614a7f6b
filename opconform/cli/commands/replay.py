"""`opconform replay`."""

import sys
from pathlib import Path
from typing import Any

import click

from opconform.cli.backend_options import setup_from
from opconform.cli.options import (
    PATH,
    backend_option,
    library_options,
    reference_option,
    specs_option,
    timeout_option,
)
from opconform.cli.saving import show_errors
from opconform.gate.status import CLEAN, FAILED, UNUSABLE
from opconform.results.gaps import not_started
from opconform.results.verdicts import FAILURES, NOT_JUDGED


@click.command("replay")
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@backend_option
@specs_option
@reference_option
@timeout_option
@library_options
def command(files: tuple[Path, ...], offline: bool, **options: Any) -> None:
    """Run case files, or folders of them, on backends.

    With no --backend, runs the default backends. Known faults fail like any other.
    Exits 0 if nothing failed, 1 if a backend did, and 2 on an error or if nothing was judged.

    \b
      echo '{op: softmax, inputs: {x: [1000, 1001]}}' > case.yaml
      opconform replay case.yaml --backend mnn --backend my_kernels.py
    """
    from opconform.backends.registry import default_backends
    from opconform.cli.replay_text import replay_text
    from opconform.modes.replay import replay_files
    from opconform.plan import Request

    # A lane for each backend, so that none is started twice.
    jobs = len(options["backends"] or default_backends())
    replays = replay_files(files, Request.of(options, jobs=jobs, setup=setup_from(offline)))
    click.echo(replay_text(replays))
    judged = [verdict for verdict in replays.verdicts if verdict not in NOT_JUDGED]
    errors = [*replays.errors, *not_started(replays.unavailable)] or (
        [] if judged else ["no case was judged"]
    )
    show_errors(errors)
    sys.exit(UNUSABLE if errors else FAILED if any(verdict in FAILURES for verdict in judged) else CLEAN)
