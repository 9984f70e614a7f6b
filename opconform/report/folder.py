"""An output folder, which the user's own files may share.

A ledger in it has the hash of each file that we wrote there. Only a file that still has that hash is ours to
replace or remove. Any other is renamed when we need its name.
"""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path

import click

from opconform.report.wording import one_line
from opconform.report.writing import encoded, write_together

LEDGER = ".opconform-files.json"


class OutputFolder:
    """One change to a folder: `put` and `drop` plan it, and `save` makes it."""

    def __init__(self, path: Path, ledger: str = LEDGER) -> None:
        self.path, self._ledger = path, path / ledger
        self._ours = _untouched_files(self._ledger)
        self._new: dict[Path, str | bytes] = {}
        self._in_the_way: list[Path] = []
        self._dropped: set[str] = set()

    def put(self, files: Mapping[str, str | bytes]) -> "OutputFolder":
        for name, text in files.items():
            path, digest = self.path / name, _hash(encoded(text))
            if name not in self._ours and os.path.lexists(path) and _hash_of(path) != digest:
                self._in_the_way.append(path)
            self._new[path], self._ours[name] = text, digest
        return self

    def drop(self, pattern: str) -> "OutputFolder":
        """Our earlier files whose names match."""
        earlier = (name for name in self._ours if self.path / name not in self._new)
        self._dropped |= {name for name in earlier if fnmatchcase(name, pattern)}
        return self

    def vacate(self, names: Collection[str], kept_as: Mapping[str, str]) -> None:
        """Free these names at once, which works on a full disk too. Of our files, `kept_as` renames some."""
        for name in names:
            path = self.path / name
            if name not in self._ours:
                _set_aside(path)
            elif name in kept_as:
                self.vacate([kept_as[name]], {})
                path.rename(self.path / kept_as[name])
                self._ours[kept_as[name]] = self._ours.pop(name)
            else:
                path.unlink(missing_ok=True)
                del self._ours[name]

    def save(self, *inner: "OutputFolder") -> None:
        """With the changes to folders inside it. A full disk leaves all as they were."""
        folders = (*inner, self)

        def make_way() -> None:
            for folder in folders:
                for path in folder._in_the_way:
                    _set_aside(path)

        write_together({path: text for each in folders for path, text in each._files().items()}, make_way)
        for folder in folders:
            folder._tidy()

    def _files(self) -> dict[Path, str | bytes]:
        hashes = {name: self._ours[name] for name in sorted(self._ours.keys() - self._dropped)}
        ledger = json.dumps({"format": 1, "sha256": hashes}, indent=1) + "\n"
        return {**self._new, self._ledger: ledger} if hashes else {}

    def _tidy(self) -> None:
        for name in self._dropped:
            (self.path / name).unlink(missing_ok=True)
        if self._ours.keys() <= self._dropped and self._ledger.exists():
            self._ledger.unlink()
            with suppress(OSError):
                self.path.rmdir()


def _untouched_files(ledger: Path) -> dict[str, str]:
    """Those that we wrote earlier, and that nobody has edited since. A damaged ledger vouches for none."""
    try:
        hashes = dict(json.loads(ledger.read_bytes())["sha256"])
        listed = [path for path in ledger.parent.iterdir() if hashes.get(path.name)]
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return {}
    return {path.name: hashes[path.name] for path in listed if hashes[path.name] == _hash_of(path)}


def _set_aside(path: Path) -> None:
    if not os.path.lexists(path):
        return
    names = (path.with_stem(f"{path.stem}.edited-{number}") for number in count(1))
    free = path.rename(next(name for name in names if not os.path.lexists(name)))
    click.echo(one_line(f"note: {path} may hold work of yours, so it is kept as {free}"), err=True)


def _hash_of(path: Path) -> str | None:
    """None for what we cannot have written, such as a link."""
    try:
        return _hash(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
    except PermissionError:
        return None


def _hash(content: bytes) -> str:
    # A checkout may change the line ends of a page that was committed, and that is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
