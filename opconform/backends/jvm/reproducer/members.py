"""Take from a Java class just the members that a program uses."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

_DECLARATION = re.compile(r"^(?:static|record) .*?(\w+)(?:\(| =)", re.MULTILINE)
# A call, a method reference, or the name of a record or a constant.
_USE = re.compile(r"(?<![.\w])(\w+)\(|::(\w+)|\b([A-Z]\w+)")
_COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)


@cache
def members_of(source: str) -> Sequence[tuple[str, str]]:
    """Each with its name, which overloads share. Blank lines lie between the members of the class, and
    nowhere inside one.
    """
    _, _, body = source.partition(" {\n")
    blocks = textwrap.dedent(body.rstrip().removesuffix("}")).strip().split("\n\n")
    return [(_DECLARATION.findall(block)[0], block) for block in blocks if block]


def imports_of(source: str) -> list[str]:
    return re.findall(r"^import (.*);$", source, re.MULTILINE)


@cache
def java_file(module_file: str, name: str) -> str:
    """The source of a class that lies beside a module."""
    return Path(module_file).with_name(name).read_text(encoding="ascii")


def used(members: Sequence[tuple[str, str]], code: str) -> list[str]:
    """The members that `code` needs, directly or not, in their own order."""
    needed, found = set[str](), names_in(code)
    while found:
        needed |= found
        found = {each for name, text in members if name in found for each in names_in(text)} - needed
    return [text for name, text in members if name in needed]


def used_imports(imports: Iterable[str], code: str) -> list[str]:
    names = names_in(code) | {"*"}
    needed = {each for each in imports if each.rpartition(".")[2] in names}
    return sorted(needed, key=lambda each: (not each.startswith("static "), each))


def names_in(code: str) -> set[str]:
    return {"".join(groups) for groups in _USE.findall(_COMMENT.sub("", code))}
