"""The keys of a settings file, and the values that each takes."""

import json
import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from opconform.backends.declaration import Option
from opconform.backends.names import is_file
from opconform.backends.registry import built_in_options, installed_options
from opconform.results.checks import CHECKS
from opconform.spec.errors import UsageError, suggestion

SETTINGS_FORMAT = 1
MAX_TIMEOUT = 1_000_000
LONGEST_SHOWN = 60

# Takes a value as TOML gave it and the folder that paths start from. Returns it as the flag would.
Reader = Callable[[Any, Path], Any]


def _expected(what: str, value: Any, hint: str = "") -> UsageError:
    shown = "a table" if isinstance(value, dict) else json.dumps(value, default=str, ensure_ascii=False)
    return UsageError(f"expected {what}, not {shown[:LONGEST_SHOWN]}{hint}")


def _unquote(value: Any, pattern: str) -> str:
    quoted = isinstance(value, str) and re.fullmatch(pattern, value.strip())
    return "; leave out the quotes" if quoted else ""


def _text(value: Any, folder: Path) -> str:
    if not isinstance(value, str) or not value.strip():
        raise _expected("some text in quotes", value)
    if re.search(r"[\x00-\x1f]", value):
        raise _expected("plain text", value, "; in a path, write / between folders")
    return value.strip()


def _path(value: Any, folder: Path) -> Path:
    # Path.expanduser raises for a name such as "~backup".
    return folder / os.path.expanduser(_text(value, folder))  # noqa: PTH111


def _backend(value: Any, folder: Path) -> str:
    return str(_path(value, folder)) if is_file(text := _text(value, folder)) else text


def _reference(value: Any, folder: Path) -> str:
    return str(_path(value, folder)) if (text := _text(value, folder)).lower().endswith(".py") else text


def _option(option: Option, value: Any, folder: Path) -> str | Path:
    return option.starts_at(folder, _path(value, Path())) if option.files else _text(value, folder)


def _check(value: Any, folder: Path) -> str:
    if (text := _text(value, folder)) not in CHECKS:
        raise UsageError(f"unknown check '{text}'{suggestion(text, CHECKS)}")
    return text


def _whole(least: int, value: Any, folder: Path) -> int:
    if type(value) is not int or value < least:
        raise _expected(f"a whole number from {least} up", value, _unquote(value, r"\d+"))
    return value


def _seconds(value: Any, folder: Path) -> float:
    if type(value) not in (int, float) or not 0 < value <= MAX_TIMEOUT:
        raise _expected(f"seconds, above 0 and up to {MAX_TIMEOUT:,}", value, _unquote(value, r"[\d.]+"))
    return float(value)


def _switch(value: Any, folder: Path) -> bool:
    if not isinstance(value, bool):
        raise _expected("true or false", value, _unquote(value, "true|false"))
    return value


def _format(value: Any, folder: Path) -> int:
    if _whole(1, value, folder) > SETTINGS_FORMAT:
        raise UsageError(f"this opconform reads format {SETTINGS_FORMAT}; upgrade it to read format {value}")
    return value


def _each(read: Reader, value: Any, folder: Path) -> tuple[Any, ...]:
    return tuple(read(item, folder) for item in (value if isinstance(value, list) else [value]))


KEYS: dict[str, Reader] = {
    "format": _format,
    "backend": partial(_each, _backend),
    "op": partial(_each, _text),
    "check": partial(_each, _check),
    "specs": partial(_each, _path),
    "reference": partial(_each, _reference),
    "workload": partial(_each, _path),
    "cases": partial(_whole, 1),
    "seed": partial(_whole, 0),
    "jobs": partial(_whole, 1),
    "timeout": _seconds,
    "out": _path,
    "known": partial(_each, _path),
    "no-known": _switch,
    "strict": _switch,
    "offline": _switch,
}


def stem(spelling: str) -> str:
    return re.sub("[-_ ]", "", spelling.lower()).removesuffix("s")


def key_named(spelling: str) -> tuple[str, Reader]:
    """A key of ours or a backend's option. Letter case, a plural, and _ for - make no difference."""
    if stem(spelling) == "exitzero":
        raise UsageError("--exit-zero is only a flag, so that no file can switch the gate off")
    keys = KEYS | _readers(built_in_options())
    if stem(spelling) not in map(stem, keys):
        keys |= _readers(installed_options(spelling))
    for key, read in keys.items():
        if stem(key) == stem(spelling):
            return key, read
    raise UsageError(f"unknown key '{spelling}'{suggestion(spelling, keys)}")


def _readers(options: Iterable[Option]) -> dict[str, Reader]:
    return {option.key: partial(_option, option) for option in options}
