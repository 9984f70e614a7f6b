"""The YAML files under a path. A file that is missed is a check that is not made, so none is passed over."""

import stat
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from opconform.spec.errors import UsageError

SUFFIXES = (".yaml", ".yml")
# What macOS and Emacs leave beside a file, under its name.
_LITTER = ("._", ".#")


def yaml_files(path: Path, hidden: bool = False) -> list[Path]:
    """The path itself, or the files of a folder at any depth, in order. Links are followed.

    Whatever cannot be looked into is an error. With `hidden`, names that start with a dot count too.
    """
    try:
        if not stat.S_ISDIR(_mode(path)):
            return [path]
        return sorted(_walk(path, _LITTER if hidden else (".",)))
    except OSError as error:
        raise UsageError(f"{error.filename}: {error.strerror}") from None


def _walk(top: Path, ignored: tuple[str, ...]) -> Iterator[Path]:
    """Each folder is listed once, so a link back to one does no harm."""
    waiting, seen = deque([top]), {top.resolve()}
    while waiting:
        for entry in sorted(waiting.popleft().iterdir()):
            if entry.name.startswith(ignored):
                continue
            mode = _mode(entry)
            if stat.S_ISDIR(mode):
                if entry.resolve() not in seen:
                    seen.add(entry.resolve())
                    waiting.append(entry)
            elif entry.suffix.lower() in SUFFIXES:
                if not stat.S_ISREG(mode):
                    raise UsageError(f"{entry}: not a regular file")
                yield entry


def _mode(path: Path) -> int:
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        if path.is_symlink():
            raise UsageError(f"{path}: a link to {path.readlink()}, which does not exist") from None
        raise UsageError(f"{path}: no such file or folder") from None
