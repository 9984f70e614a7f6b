"""The end of a command that checked backends: its reports, its summary and its errors."""

import signal
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from opconform.report.wording import printable
from opconform.results.gaps import problems
from opconform.results.model import Results
from opconform.spec.errors import UsageError

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def check_writable(out: Path) -> None:
    """Find out now, not after the run, if its results cannot be saved."""
    with writing_into(out):
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()


@contextmanager
def writing_into(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot write results into the folder {out}: {error.strerror}") from None


def sweep_folder(out: Path, op: str, dtype: str, of_range: bool) -> Path:
    return out / "sweeps" / f"{op}-{dtype}{'-range' * of_range}"


@contextmanager
def unstoppable() -> Iterator[None]:
    """For the few seconds of saving, which is all that stopping would lead to."""
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in STOP_SIGNALS}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def show_errors(errors: Iterable[str]) -> None:
    for error in errors:
        click.echo(f"error: {printable(error)}", err=True)


def save_and_show(results: Results, out: Path, strict: bool = False) -> None:
    with unstoppable(), writing_into(out):
        from opconform.report.files import write_reports
        from opconform.report.terminal import print_summary

        write_reports(results, out, strict=strict)
    show_errors(problems(results))
    print_summary(results, out, strict=strict)
