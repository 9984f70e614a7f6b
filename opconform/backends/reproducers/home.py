"""Paths from the home folder, so that a shared report does not give away the user's name."""

import re
import shlex
from collections.abc import Iterable
from pathlib import Path


def shell_words(words: Iterable[str]) -> str:
    """A path may be a word, an option's value, or an entry of a class path."""
    home = _home()
    if home is None:
        return shlex.join(words)
    start = re.compile(rf"(?<![^:=]){re.escape(str(home))}(?=/)")
    return " ".join(
        '"$HOME"'.join(part and shlex.quote(part) for part in start.split(word)) or "''" for word in words
    )


def path_literal(path: Path) -> str:
    """A Python expression, for a program that imports `os`."""
    home = _home()
    if home and path.is_relative_to(home):
        return f"os.path.expanduser({f'~/{path.relative_to(home)}'!r})"
    return repr(str(path))


def _home() -> Path | None:
    """None for a user who has no home, or only the root folder, as in many containers."""
    try:
        home = Path.home()
    except RuntimeError:
        return None
    return home if home.is_absolute() and home != home.parent else None
