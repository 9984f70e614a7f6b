"""`opconform fuzz`."""

import re
import secrets
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from opconform.cli.options import (
    PATH,
    exit_zero_option,
    known_options,
    library_options,
    request_from,
    scheduler_option,
    selection_options,
    strict_option,
)
from opconform.cli.saving import check_writable, save_and_show, unstoppable
from opconform.gate.status import exit_status
from opconform.results.model import Results

# Not the folder of `run`, whose results `accept` and `diff` may still need.
DEFAULT_OUT = "opconform-fuzz"
SECONDS_IN = {"d": 86_400, "h": 3_600, "m": 60, "s": 1}
DURATION = re.compile("".join(rf"(?:([0-9]{{1,9}}(?:\.[0-9]+)?) ?{unit} ?)?" for unit in SECONDS_IN))


def _seconds(context: click.Context, option: click.Parameter, text: str) -> float:
    given = DURATION.fullmatch(text.strip().lower())
    amounts = zip(given.groups("0"), SECONDS_IN.values(), strict=True) if given else ()
    if not (seconds := sum(float(amount) * unit for amount, unit in amounts)):
        raise click.BadParameter(f"{text!r} is not a duration above zero, such as 90s, 10m or 1h30m")
    return seconds


@click.command("fuzz")
@click.option(
    "--for",
    "seconds",
    default="10m",
    show_default=True,
    callback=_seconds,
    metavar="TIME",
    help="Such as 90s or 1h30m.",
)
@click.option("--rounds", type=click.IntRange(1), metavar="N", help="Stop after so many, if that is sooner.")
@selection_options
@click.option("--seed", type=click.IntRange(0), metavar="S", help="Repeat the cases of an earlier time.")
@click.option("--out", type=PATH, default=DEFAULT_OUT, show_default=True, metavar="DIR", help="For finds.")
@known_options
@strict_option
@exit_zero_option
@scheduler_option
@library_options
def command(
    seconds: float,
    rounds: int | None,
    seed: int | None,
    out: Path,
    strict: bool,
    exit_zero: bool,
    **options: Any,
) -> None:
    """Draw fresh cases until the time is up.

    Writes the reports and exits as `run` does. Each new finding also gets a case file in DIR/cases, which
    later runs leave alone.

    \b
      opconform fuzz --for 10m --backend my_kernels.py
      opconform replay opconform-fuzz/cases --backend my_kernels.py
    """
    from opconform.cases.chooser import DEFAULT_CASES
    from opconform.cli.progress import ProgressBars
    from opconform.modes.fuzz.fuzzing import Limits, fuzz
    from opconform.report.kept_cases import KeptCases
    from opconform.report.wording import plural, printable

    seed = secrets.randbelow(10**9) if seed is None else seed
    request = replace(request_from(options), seed=seed, cases=options["cases"] or DEFAULT_CASES)
    kept = KeptCases(out / "cases")
    check_writable(out)
    if kept.folder.exists():
        check_writable(kept.folder)
    click.echo(f"Fuzzing with --seed {seed}")
    with ProgressBars() as bars:

        def finish(results: Results) -> None:
            bars.close()
            with unstoppable():
                files = kept.keep(results.findings)
            if files:
                click.echo(printable(f"Kept {plural(len(files), 'case file')} in {kept.folder}\n"))
            save_and_show(results, out, strict)

        results = fuzz(request, Limits(seconds, rounds), kept.keep, bars, if_stopped=finish)
        finish(results)
    sys.exit(exit_status(results, exit_zero, strict))
