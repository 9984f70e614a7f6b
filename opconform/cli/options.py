"""Options that several commands share."""

import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from opconform.cli.backend_options import setup_from
from opconform.results.checks import CHECKS

if TYPE_CHECKING:
    from opconform.plan import Request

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


def _shard(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    given = re.fullmatch(r"\s*(\d{1,4})\s*/\s*(\d{1,4})\s*", text)
    if not (given and 1 <= int(given[1]) <= int(given[2])):
        raise click.BadParameter(f"{text!r} is not I/N, such as 2/4, with 1 <= I <= N <= 9999")
    return int(given[1]), int(given[2])


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


# A command with this option also gets those that backends declare.
library_options = click.option("--offline", is_flag=True, help="Download nothing.")
backend_option = click.option(
    "--backend", "backends", multiple=True, metavar="B", help="A name from `opconform backends`, or a file."
)
specs_option = click.option(
    "--specs", multiple=True, type=PATH, metavar="DIR", help="Add the specs in this folder."
)
workload_option = click.option(
    "--workload",
    "workloads",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="Run the calls of this YAML file or ONNX model, in place of drawn shapes.",
)
timeout_option = click.option("--timeout", type=SECONDS, metavar="SECONDS", help="For one kernel call.")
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
shard_option = click.option(
    "--shard", callback=_shard, metavar="I/N", help="Do only part I of N, for `opconform merge`."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the kernels on the Dask cluster that has this scheduler."
)
known_options = _together(
    click.option("--known", multiple=True, type=PATH, help=f"Known faults, instead of {DEFAULT_KNOWN}."),
    click.option("--no-known", is_flag=True, help="Ignore all known faults but those of --known."),
)
selection_options = _together(
    backend_option,
    click.option("--op", "ops", multiple=True, metavar="GLOB", help="Only these ops."),
    click.option("--check", "checks", multiple=True, type=click.Choice(CHECKS), help="Only these checks."),
    specs_option,
    reference_option,
    click.option("--cases", type=click.IntRange(1), metavar="N", help="Cases for each op, check and dtype."),
    click.option(
        "--jobs", type=click.IntRange(1), default=_usable_cores, metavar="N", help="Workers at once."
    ),
    timeout_option,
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
    from opconform.plan import Request

    return Request.of(
        options,
        setup=setup_from(options["offline"]),
        known=known_paths(options["known"], options["no_known"]),
        shipped_known=not options["no_known"],
        cluster_jobs=options["jobs"] if is_flag_given("jobs") else None,
    )
