"""What an output folder holds while a command has no results to put there.

CI publishes the folder however the command ends, and a kill cannot be caught. So the last results make way
before the work starts, and a notice takes the place of each page.
"""

import html
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from opconform.report.folder import LEDGER, OutputFolder
from opconform.report.junit import error_junit
from opconform.report.markup import escaped, fenced, page
from opconform.report.names import PAGES, PREVIOUS, RESULTS
from opconform.report.wording import printable
from opconform.report.writing import encoded
from opconform.results.home import without_home

NOT_ENDED = "It was killed, or it is still running."
# So that a summary stays within what a CI job takes.
MAX_CAUSE = 20_000


@dataclass(frozen=True)
class Outputs:
    """The files that a command is to write. By default, those of a run."""

    command: str
    folder: Path
    pages: Sequence[str] = tuple(PAGES.values())
    # The file that the pages are made from, if the command replaces it.
    data: str | None = RESULTS
    ledger: str = LEDGER

    @property
    def names(self) -> list[str]:
        return [*self.pages, *filter(None, [self.data])]

    def exist(self) -> bool:
        return any(os.path.lexists(self.folder / name) for name in self.names)


def withdraw(outputs: Outputs, cause: str = NOT_ENDED) -> None:
    folder = OutputFolder(outputs.folder, outputs.ledger)
    folder.vacate(outputs.names, PREVIOUS)
    folder.put({name: _notice(name, outputs, cause) for name in outputs.pages}).save()


@contextmanager
def explaining_failure(outputs: Outputs) -> Iterator[None]:
    """Around the work that follows `withdraw`. Results that the work has saved speak for themselves."""
    try:
        yield
    except (Exception, KeyboardInterrupt) as error:
        first = outputs.pages[0]
        with suppress(OSError):
            if (outputs.folder / first).read_bytes() == encoded(_notice(first, outputs, NOT_ENDED)):
                withdraw(outputs, cause_of(error))
        raise


def cause_of(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "It was interrupted."
    # Unlike `str`, click's own method names the option that a message is about.
    message = getattr(error, "format_message", error.__str__)()
    return f"{type(error).__name__}: {message}"


def _notice(name: str, outputs: Outputs, cause: str) -> str:
    title, cause = f"opconform {outputs.command} did not finish", without_home(cause)[:MAX_CAUSE]
    warning = "It has no results. Any others in this folder are from earlier."
    if name.endswith(".xml"):
        return error_junit(f"{title}. {cause}")
    if name.endswith(".html"):
        head = f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>'
        return f"{head}\n<h1>{title}</h1>\n<pre>{html.escape(printable(cause))}</pre>\n<p>{warning}</p>\n"
    return page([f"# {title}", fenced(cause), escaped(warning)])
