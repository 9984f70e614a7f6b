"""Text without the user's home folder, which gives away their name.

Whatever is written for others to see goes through `without_home`, which covers every field of the data.
A field that holds a shell command must be named `command`, so that it still runs.
"""

import os
import re
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast
from urllib.parse import quote

Data = TypeVar("Data")

# A path does not start inside a word, a longer path, or one that already has the shorthand.
_STARTS = (
    r"""(?<![\w.~/)\]}-])(?<!\$HOME")(?<!\$HOME"')""",
    r"(?<=file://)",
    # After a compiler's option such as -I, a line break that was spelt out, or a terminal's colour code.
    r"(?<=(?<![\w-])-[A-Z])",
    r"(?<=\\[nrt])",
    r"(?<=\[[mK])|(?<=[\[;]\dm)|(?<=[\[;]\d\dm)",
    # As in "[ERROR]/home/ann/a.c", but not in "sum(x)/root".
    r"(?<=[)\]}])(?=/[\w.-]+/)",
)
_END = r"(?![\w~+@-]|\.[\w-])"
_SHELL_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^'"]""", re.DOTALL)


def without_home(data: Data) -> Data:
    """Text, or dataclasses, lists and dicts of it, with the shell's shorthand for the home folder."""
    folders = _home_folders()
    return cast(Data, _cleaned(data, folders)) if folders else data


def command_without_home(command: str) -> str:
    """A shell command that still runs."""
    # From the end, so that the earlier positions hold.
    for start, end in reversed(_places(command, _home_folders())):
        before, after = command[:start], command[end:]
        opening = _open_quote(before)
        if opening is None:
            command = before + '"$HOME"' + after
        elif before[opening] == '"':
            command = f"{before}$HOME{after}"
        else:
            closed = before[:-1] if opening == start - 1 else f"{before}'"
            command = f"""{closed}"$HOME"'{after}"""
    return command


def with_home(path: str) -> str:
    """A path that was written with the shorthand, for use on this machine."""
    return os.path.expanduser(path) if path.startswith("~/") else path  # noqa: PTH111


def _home_folders() -> tuple[Path, ...]:
    """As the shell has it, and without links. There are none if the user has no home, or has `/` for one."""
    return _folders(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises for a user who has none)


@lru_cache
def _folders(home: str) -> tuple[Path, ...]:
    given, real = Path(home), Path(os.path.realpath(home))
    return tuple(dict.fromkeys([given, real])) if given.is_absolute() and given.name and real.name else ()


def _cleaned(value: Any, folders: tuple[Path, ...], name: str = "") -> Any:
    if type(value) is str:
        if "/" not in value:
            return value
        if name == "command":
            return command_without_home(value)
        for start, end in reversed(_places(value, folders)):
            value = f"{value[:start]}~{value[end:]}"
        return value
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, (list, tuple)):
        items = (item if type(item) in (int, float) else _cleaned(item, folders) for item in value)
        return getattr(value, "_make", type(value))(items)
    if isinstance(value, dict):
        return {_cleaned(key, folders): _cleaned(item, folders) for key, item in value.items()}
    kind: type = type(value)
    if names := _field_names(kind):
        return kind(**{name: _cleaned(getattr(value, name), folders, name) for name in names})
    return value


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind)) if is_dataclass(kind) else ()


def _places(text: str, folders: tuple[Path, ...]) -> list[tuple[int, int]]:
    """Where the text names the home folder."""
    if not folders or not _pattern(folders, whole=False).search(text):
        return []
    found = _pattern(folders, whole=True).finditer(text)
    return [each.span() for each in found if each["home"] or Path(os.path.realpath(each[0])) in folders]


@lru_cache
def _pattern(folders: tuple[Path, ...], whole: bool) -> re.Pattern[str]:
    """Without `whole`, it is a quick test of whether there can be a match."""
    # As it is, in an address, in a Python literal, and between a shell's single quotes.
    spellings = {
        spelling
        for path in map(str, folders)
        for spelling in (path, quote(os.fsencode(path)), ascii(path)[1:-1], path.replace("'", "'\"'\"'"))
    }
    home = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    names = "|".join(re.escape(f"/{folder.name}") for folder in folders)
    if not whole:
        return re.compile(f"{home}|{names}")
    # A path with the same last name may lead there too, through a link or through "..".
    other = rf"(?:\.\.|(?=/))(?:/[\w.-]+){{0,32}}?(?:{names})"
    return re.compile(f"(?:{'|'.join(_STARTS)})(?:(?P<home>{home})|{other}){_END}")


def _open_quote(start_of_command: str) -> int | None:
    """The position of the quote that is not yet closed."""
    position = 0
    while piece := _SHELL_QUOTED.match(start_of_command, position):
        position = piece.end()
    return position if position < len(start_of_command) else None
