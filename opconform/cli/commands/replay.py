"""`opconform replay`."""

import sys
from pathlib import Path

import click

from opconform.cli.options import PATH, SECONDS, library_options, reference_option
from opconform.cli.saving import show_errors
from opconform.gate.status import CLEAN, FAILED, UNUSABLE
from opconform.results.verdicts import FAILURES, NOT_JUDGED


@click.command("replay")
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@click.option("--backend", "backends", multiple=True, metavar="B", help="A name or a file, as for `run`.")
@click.option("--specs", multiple=True, type=PATH, metavar="DIR", help="Add the specs in this folder.")
@reference_option
@click.option("--timeout", type=SECONDS, metavar="SECONDS", help="For one kernel call.")
@library_options
def command(
    files: tuple[Path, ...],
    backends: tuple[str, ...],
    specs: tuple[Path, ...],
    references: tuple[str, ...],
    timeout: float | None,
    offline: bool,
    nnacl_library: Path | None,
    nd4j_jars: Path | None,
) -> None:
    """Run case files, or folders of them, on backends.

    With no --backend, runs those of mnn, nnacl and nd4j that can start. Known faults fail like any other.
    Exits 0 if nothing failed, 1 if a backend did, and 2 on an error or if nothing was judged.

    \b
      echo '{op: softmax, inputs: {x: [1000, 1001]}}' > case.yaml
      opconform replay case.yaml --backend mnn --backend my_kernels.py
    """
    from opconform.backends.protocol import Setup
    from opconform.backends.registry import DEFAULT_BACKENDS
    from opconform.cli.replay_text import replay_text
    from opconform.modes.replay import replay_files
    from opconform.plan import Request

    setup = Setup(offline, nnacl_library, nd4j_jars)
    # A lane for each backend, so that none is started twice.
    request = Request(
        backends,
        specs=specs,
        references=references,
        jobs=len(backends or DEFAULT_BACKENDS),
        timeout=timeout or Request.timeout,
        setup=setup,
    )
    replays = replay_files(files, request)
    click.echo(replay_text(replays))
    judged = [verdict for verdict in replays.verdicts if verdict not in NOT_JUDGED]
    errors = replays.errors or ([] if judged else ["no case was judged"])
    show_errors(errors)
    sys.exit(UNUSABLE if errors else FAILED if any(verdict in FAILURES for verdict in judged) else CLEAN)
