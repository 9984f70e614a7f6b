"""Options that several commands share."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from opconform.results.verdicts import CHECKS

if TYPE_CHECKING:
    from opconform.runner.request import Request

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)
MAX_DEFAULT_JOBS = 8
DEFAULT_OUT = "opconform-results"
DEFAULT_KNOWN = Path("opconform-known.yaml")


class _Seconds(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # NaN is outside no range.
        if math.isnan(seconds := super().convert(value, param, ctx)):
            self.fail(f"{value} is not a number", param, ctx)
        return seconds


SECONDS = _Seconds(0, 1_000_000, min_open=True)


def _usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_DEFAULT_JOBS)


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


library_options = _together(
    click.option("--offline", is_flag=True, help="Download nothing."),
    click.option(
        "--nnacl-library", type=PATH, metavar="FILE", help="Test this libnnacl, or the release 2.0.0."
    ),
    click.option("--nd4j-jars", type=PATH, metavar="DIR", help="Test the ND4J jars in this folder."),
)
reference_option = click.option(
    "--reference",
    "references",
    multiple=True,
    metavar="FILE_OR_MODULE",
    help="Load the reference functions that your specs name.",
)
out_option = click.option(
    "--out", type=PATH, default=DEFAULT_OUT, show_default=True, metavar="DIR", help="For reports."
)
strict_option = click.option("--strict/--no-strict", help="Also fail if a known fault no longer shows.")
exit_zero_option = click.option(
    "--exit-zero", is_flag=True, help="Exit 0 even if a library fails, as for a survey."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the kernels on the Dask cluster that has this scheduler."
)
known_options = _together(
    click.option("--known", multiple=True, type=PATH, help=f"Known faults, instead of {DEFAULT_KNOWN}."),
    click.option("--no-known", is_flag=True, help="Ignore all known faults but those of --known."),
)
selection_options = _together(
    click.option(
        "--backend", "backends", multiple=True, metavar="B", help="mnn, nnacl, nd4j, another name, or a file."
    ),
    click.option("--op", "ops", multiple=True, metavar="GLOB", help="Only these ops."),
    click.option("--check", "checks", multiple=True, type=click.Choice(CHECKS), help="Only these checks."),
    click.option("--specs", multiple=True, type=PATH, metavar="DIR", help="Add the specs in this folder."),
    reference_option,
    click.option("--cases", type=click.IntRange(1), metavar="N", help="Cases for each op, check and dtype."),
    click.option(
        "--jobs", type=click.IntRange(1), default=_usable_cores, metavar="N", help="Workers at once."
    ),
    click.option("--timeout", type=SECONDS, metavar="SECONDS", help="For one kernel call."),
)


def is_flag_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE


def known_paths(known: tuple[Path, ...], no_known: bool) -> tuple[Path, ...]:
    """A file that a flag names must exist. The default one, or that of the settings, need not yet."""
    if is_flag_given("known"):
        return known
    return () if no_known else tuple(path for path in known or (DEFAULT_KNOWN,) if os.path.lexists(path))


def request_from(options: dict[str, Any]) -> "Request":
    """For a command with the selection, known-fault and library options."""
    from opconform.backends.protocol import Setup
    from opconform.runner.request import Request

    return Request(
        backends=options["backends"],
        ops=options["ops"],
        checks=options["checks"] or CHECKS,
        specs=options["specs"],
        references=options["references"],
        cases=options["cases"] or Request.cases,
        jobs=options["jobs"],
        timeout=options["timeout"] or Request.timeout,
        setup=Setup(options["offline"], options["nnacl_library"], options["nd4j_jars"]),
        known=known_paths(options["known"], options["no_known"]),
        shipped_known=not options["no_known"],
        scheduler=options.get("scheduler"),
        cluster_jobs=options["jobs"] if is_flag_given("jobs") else None,
    )
