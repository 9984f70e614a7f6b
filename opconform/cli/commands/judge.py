"""`opconform judge`."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from opconform.cli.options import (
    DEFAULT_KNOWN,
    PATH,
    known_options,
    known_paths,
    out_option,
    reference_option,
    strict_option,
)
from opconform.cli.saving import show_errors
from opconform.gate.status import exit_status
from opconform.spec.errors import UsageError


@click.command("judge")
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--name", default="device", show_default=True, help="For reports and known faults.")
@click.option("--build", default="", metavar="VERSION", help="The version of what the device ran.")
@click.option(
    "--convention", "conventions", multiple=True, metavar="NAME=VARIANT", help="Hold it to this variant."
)
@click.option(
    "--accumulator",
    default="float32",
    metavar="NAME",
    help="What it sums in: input, tf32, float16 or bfloat16.",
)
@click.option("--specs", multiple=True, type=PATH, metavar="DIR", help="Add the specs in this folder.")
@reference_option
@out_option
@known_options
@click.option("--accept", is_flag=True, help="Record the new findings as known faults.")
@strict_option
@click.option("--exit-zero", is_flag=True, help="Exit 0 even if the device fails, as for a survey.")
def command(
    folder: Path,
    name: str,
    build: str,
    conventions: tuple[str, ...],
    accumulator: str,
    specs: tuple[Path, ...],
    references: tuple[str, ...],
    out: Path,
    known: tuple[Path, ...],
    no_known: bool,
    accept: bool,
    strict: bool,
    exit_zero: bool,
) -> None:
    """Judge what a device wrote for an export.

    Exits 0 if nothing failed beyond the known faults, 1 if something did, and 2 if an output is missing or
    damaged, or nothing was judged.

    \b
      opconform judge phone --name pixel --build 1.4.0
      opconform judge phone --name pixel --accept
    """
    from opconform.cases.library import open_library
    from opconform.cli.progress import ProgressBars
    from opconform.known import add_rules
    from opconform.modes.devices.judging import Device, judge_device
    from opconform.plan import command_line
    from opconform.report.files import write_reports
    from opconform.report.terminal import print_summary
    from opconform.report.wording import plural, printable
    from opconform.spec.dtypes import ACCUMULATORS

    if accumulator not in ACCUMULATORS:
        raise UsageError(f"--accumulator is '{accumulator}', but must be one of {', '.join(ACCUMULATORS)}")
    if not (name := " ".join(name.split())):
        raise UsageError("--name is empty")
    device = Device(
        folder,
        name,
        " ".join(build.split()) or Device.build,
        dict(map(_convention, conventions)),
        accumulator,
    )
    library, target = open_library(specs, references=references), (known or (DEFAULT_KNOWN,))[-1]
    paths = list(known_paths(known, no_known))
    if accept:
        paths = [path for path in (*paths, target) if path != target or path.exists()]
    with ProgressBars() as bars:
        judged = judge_device(device, library, paths, bars)
        if accept and judged.new_rules and not judged.results.errors:
            add_rules(target, library, judged.new_rules)
            click.echo(printable(f"Added {plural(len(judged.new_rules), 'rule')} to {target}"))
            paths = list(dict.fromkeys([*paths, target]))
            judged = judge_device(device, library, paths, bars)
    flags: dict[str, object] = {
        "name": name,
        "build": build or None,
        "convention": conventions,
        "accumulator": None if accumulator == Device.accumulator else accumulator,
        "specs": specs,
    }
    flags |= {"reference": references, "known": paths, "no-known": no_known}
    results = replace(judged.results, command=command_line(["judge", str(folder)], flags))
    out.mkdir(parents=True, exist_ok=True)
    write_reports(results, out, strict=strict)
    show_errors(results.errors or ([] if results.judged else ["no case was judged"]))
    if accept and results.errors:
        click.echo("error: nothing is accepted from incomplete outputs", err=True)
    print_summary(results, out, strict=strict)
    sys.exit(exit_status(results, exit_zero, strict))


def _convention(text: str) -> tuple[str, str]:
    name, equals, variant = text.partition("=")
    if not equals:
        raise UsageError(f"--convention takes NAME=VARIANT, such as tie_gradient=first, not '{text}'")
    return name.strip(), variant.strip()
