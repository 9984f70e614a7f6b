"""One settings file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from opconform.backends.names import backend_name
from opconform.backends.protocol import UnavailableError
from opconform.settings.keys import KEYS, key_named, stem
from opconform.settings.toml_text import line_of, parse_toml, read_bytes
from opconform.spec.errors import Location, SpecError, UsageError

OWN_FILE = "opconform.toml"
SHARED_FILE = "pyproject.toml"
KNOWN_FILE = "opconform-known.yaml"
TABLE = "opconform"


@dataclass(frozen=True)
class Settings:
    """Its paths lead from the working folder."""

    path: Path | None = None
    # By key, as the flag of that name would give them. An empty list is left out.
    values: Mapping[str, Any] = field(default_factory=dict)
    where: Mapping[str, Location] = field(default_factory=dict)

    @property
    def known(self) -> tuple[Path, ...]:
        """They need not exist yet. `accept` writes to the last."""
        return self.values.get("known", ((self.path.parent if self.path else Path()) / KNOWN_FILE,))

    @property
    def backend_options(self) -> dict[str, Any]:
        return {key: value for key, value in self.values.items() if key not in KEYS}

    def verify(self, key: str) -> None:
        """That what a key names is there. Only a command that uses the key asks, as a build may make it."""
        if key not in ("backend", "specs", "reference", "workload"):
            return
        for item in self.values.get(key, ()):
            try:
                if key == "backend":
                    backend_name(item)
                elif (key != "reference" or item.lower().endswith(".py")) and not Path(item).exists():
                    raise UsageError(f"{item}: no such file or folder")
            except UsageError as error:
                raise SpecError(self.where[key], f"{key}: {error}") from None


def read_settings(path: Path) -> Settings:
    if (settings := settings_in(path)) is None:
        raise UsageError(f"{path}: there is no [tool.{TABLE}] table")
    return settings


def settings_in(path: Path) -> Settings | None:
    """None for a pyproject.toml that has none."""
    source, shared = read_bytes(path), path.name == SHARED_FILE
    try:
        document, lines = parse_toml(source, path)
    except UsageError:
        # Then it is some other tool's trouble. The zeros are those of UTF-16.
        if shared and TABLE.encode() not in source.replace(b"\0", b"").lower():
            return None
        raise
    table = _shared_table(document, lines, path) if shared else _own_table(document)
    if table is None:
        return None
    start = line_of(TABLE, lines, _first_header(lines)) if table is not document else 1
    if not isinstance(table, dict):
        raise SpecError(Location(path, start), f"expected one table, written [tool.{TABLE}]")
    return _settings(table, path, lines, start)


def _first_header(lines: list[str]) -> int:
    """A project may also have a script or a dependency of our name, before our table."""
    headers = (n for n, line in enumerate(lines, 1) if line.lstrip().startswith("[") and TABLE in line)
    return next(headers, 1)


def _own_table(document: dict[str, Any]) -> Any:
    """The header may have come along when the table was moved out of pyproject.toml."""
    inner = document["tool"] if list(document) == ["tool"] else document
    return inner[TABLE] if isinstance(inner, dict) and list(inner) == [TABLE] else document


def _shared_table(document: dict[str, Any], lines: list[str], path: Path) -> Any:
    tools = document["tool"] if isinstance(document.get("tool"), dict) else {}
    if TABLE in tools:
        return tools[TABLE]
    # A misspelt header would otherwise leave every setting out, without a word.
    for outer, inner in [("", document), *document.items()]:
        if outer.lower() not in ("", "tool", "tools") or not isinstance(inner, dict):
            continue
        for name in inner:
            if name.lower().startswith("op") and get_close_matches(name.lower(), [TABLE], cutoff=0.85):
                header = ".".join(filter(None, (outer, name)))
                raise SpecError(
                    Location(path, line_of(name, lines)),
                    f"unknown table [{header}]; did you mean [tool.{TABLE}]?",
                )
    return None


def _settings(table: dict[str, Any], path: Path, lines: list[str], start: int) -> Settings:
    values, places = {}, dict[str, Location]()
    # The format goes first, since a later one explains any key that is unknown here.
    for spelling in sorted(table, key=lambda spelling: stem(spelling) != "format"):
        where = Location(path, line_of(spelling, lines, start))
        try:
            key, read = key_named(spelling)
        except UnavailableError:
            # It is an option of a broken backend, which will say so if it is run.
            continue
        except UsageError as error:
            raise SpecError(where, str(error)) from None
        if key in places:
            raise SpecError(where, f"'{spelling}' repeats '{key}', which line {places[key].line} sets")
        try:
            values[key], places[key] = read(table[spelling], path.parent), where
        except UsageError as error:
            raise SpecError(where, f"{spelling}: {error}") from None
    return Settings(path, {key: value for key, value in values.items() if value != ()}, places)
