"""`opconform export`."""

from pathlib import Path

import click

from opconform.cli.options import PATH, reference_option
from opconform.results.checks import DEVICE_CHECKS


@click.command("export")
@click.option("--op", "ops", multiple=True, metavar="GLOB", help="Only these ops.")
@click.option(
    "--check",
    "checks",
    multiple=True,
    default=["forward"],
    show_default=True,
    type=click.Choice(DEVICE_CHECKS),
    help="These checks.",
)
@click.option(
    "--dtype",
    "dtypes",
    multiple=True,
    metavar="DTYPE",
    help="These, in place of float32. A combination is written uint8+int8.",
)
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="GLOB",
    help="Give cases these options of their ops, such as bias. By default they have none.",
)
@click.option("--specs", multiple=True, type=PATH, metavar="DIR", help="Add the specs in this folder.")
@reference_option
@click.option("--cases", type=click.IntRange(1), metavar="N", help="Cases for each op, check and dtype.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="S", help="Draw other cases.")
@click.option(
    "--out", type=PATH, default="opconform-cases", show_default=True, metavar="DIR", help="A new folder."
)
def command(
    ops: tuple[str, ...],
    checks: tuple[str, ...],
    dtypes: tuple[str, ...],
    options: tuple[str, ...],
    specs: tuple[Path, ...],
    references: tuple[str, ...],
    cases: int | None,
    seed: int,
    out: Path,
) -> None:
    """Write cases as .npy files, for a device that runs no Python.

    The device writes the output files that manifest.json names, and a line 'ID ok' for each case into
    outputs/log.txt. Then `opconform judge DIR` gives the verdicts.

    \b
      opconform export --op softmax --op 'reduce_*' --out phone
      opconform export --op matmul --check forward --check gradient --dtype float16
    """
    from opconform.cli.progress import ProgressBars
    from opconform.modes.devices.export import Export, export
    from opconform.modes.devices.manifest import LOG, MANIFEST
    from opconform.report.wording import plural, printable

    with ProgressBars() as bars:
        entries = export(
            Export(ops, checks, dtypes, specs, references, cases or Export.cases, seed, options), out, bars
        ).entries
    written = f"{plural(len(entries), 'case')} of {plural(len({entry['op'] for entry in entries}), 'op')}"
    click.echo(printable(f"{written}: {out / MANIFEST}"))
    click.echo(printable(f"Have the device write their outputs and {out / LOG}, then run `opconform judge`."))
