"""Paths from the home folder, so that a shared report does not give away the user's name."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from opconform.results.home import command_without_home, without_home


def shell_words(words: Iterable[str]) -> str:
    """A path may be a word, an option's value, or an entry of a class path."""
    return command_without_home(shlex.join(words))


def path_literal(path: Path) -> str:
    """A Python expression, for a program that imports `os`."""
    short = without_home(str(path))
    return f"os.path.expanduser({short!r})" if short.startswith("~") else repr(str(path))
