"""What `--backend` may name. Nothing here loads a library, or NumPy."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from opconform.spec.errors import UsageError, suggestion

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

# Each folder here that has a declaration.
BUILT_IN = tuple(sorted(file.parent.name for file in Path(__file__).parent.glob("*/declaration.py")))
BINDING_SUFFIXES = (".yaml", ".yml")
FILE_SUFFIXES = (".py", *BINDING_SUFFIXES)
ENTRY_POINT_GROUP = "opconform.backends"
# With no dot, so that it is never taken for a file.
INSTALLED_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


@dataclass(frozen=True)
class Installed:
    """A distribution's claim to a backend's name."""

    distribution: str
    entry: "EntryPoint"

    def __str__(self) -> str:
        return f"the entry point '{self.entry.value}' of {self.distribution}"

    @property
    def ignored_because(self) -> str:
        if self.entry.name.lower() in BUILT_IN:
            return "a built-in backend has that name"
        return "" if INSTALLED_NAME.fullmatch(self.entry.name) else "a name has only letters, digits, _ and -"


@cache
def installed() -> tuple[Installed, ...]:
    """This reads the metadata of every distribution, so built-in backends and files never call it."""
    from importlib.metadata import distributions

    found: dict[str, list[Installed]] = {}
    for distribution in distributions():
        try:
            if entries := distribution.entry_points.select(group=ENTRY_POINT_GROUP):
                # Of two copies on the path, the first is the one that gets imported.
                found.setdefault(distribution.name, [Installed(distribution.name, each) for each in entries])
        except (ValueError, TypeError, KeyError):
            # One distribution's damaged metadata must not hide the others.
            continue
    return tuple(each for claims in found.values() for each in claims)


def registered() -> list[str]:
    return [*BUILT_IN, *sorted({each.entry.name for each in installed() if not each.ignored_because})]


def is_file(source: str) -> bool:
    return Path(source).suffix.lower() in FILE_SUFFIXES


def backend_name(source: str) -> str:
    """`source` is a built-in or installed name, or the path of a Python file or a binding."""
    if is_file(source):
        if not Path(source).is_file():
            raise UsageError(f"{source}: no such file")
        return Path(source).stem
    if source not in BUILT_IN and source not in registered():
        files = [f"{source}{suffix}" for suffix in FILE_SUFFIXES if Path(f"{source}{suffix}").is_file()]
        hint = suggestion(source, files or registered())
        raise UsageError(
            f"unknown backend '{source}'{hint} (the path of a .py file or a .yaml binding is a backend too)"
        )
    return source


def by_name(sources: Iterable[str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for source in sources:
        if named.setdefault(name := backend_name(source), source) != source:
            raise UsageError(f"two backends are named '{name}': {named[name]} and {source}")
    return named
