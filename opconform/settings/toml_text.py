"""TOML, with the line of a mistake or of a key."""

import re
import tomllib
from pathlib import Path
from typing import Any

from opconform.spec.errors import Location, SpecError, UsageError

MAX_BYTES = 1 << 20
MAX_DEPTH = 32
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
# tomllib takes time and memory with the square of a key's length.
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{MAX_DEPTH}}}", re.MULTILINE)
# Before Python 3.14, tomllib gives the position only in its message.
_LINE = re.compile(r"\(at line (\d+), column \d+\)$")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None


def parse_toml(source: bytes, path: Path) -> tuple[dict[str, Any], list[str]]:
    """The document and its lines. `path` is for messages."""
    if len(source) > MAX_BYTES:
        raise UsageError(f"{path}: the file is larger than the limit of {MAX_BYTES} bytes")
    try:
        text = re.sub("\r\n?", "\n", source.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        where = Location(path, error.object[: error.start].count(b"\n") + 1)
        raise SpecError(where, f"{error.reason}; save the file as UTF-8 text") from None
    lines = text.split("\n")
    if long_key := _LONG_KEY.search(text):
        where = Location(path, text.count("\n", 0, long_key.end()) + 1)
        raise SpecError(where, f"a key has more than the limit of {MAX_DEPTH} parts")
    try:
        return tomllib.loads(text), lines
    except RecursionError:
        raise UsageError(f"{path}: lists or tables are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        position = _LINE.search(str(error))
        number = int(position[1]) if position else text.rstrip().count("\n") + 1
        # Escaped, so that a no-break space or a curly quote can be seen.
        line = lines[number - 1][:200].encode("ascii", "backslashreplace").decode()
        raise SpecError(Location(path, number), f"not valid TOML: {error}\n    {line}") from None
    except ValueError as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None


def line_of(key: str, lines: list[str], start: int = 1) -> int:
    """Where a key is set or opens a table, from the line `start` on. tomllib keeps no positions."""
    name = rf"""["']?{re.escape(key)}["']?\s*"""
    for pattern in (
        rf"\s*(?:{_KEY_PART}\.\s*)*{name}=|\s*\[+\s*(?:{_KEY_PART}\.\s*)*{name}[.\]]",
        rf"(?:[^#]*[{{,.])?\s*{name}[=.]",
    ):
        for number, line in enumerate(lines[start - 1 :], start):
            if re.match(pattern, line):
                return number
    return start
