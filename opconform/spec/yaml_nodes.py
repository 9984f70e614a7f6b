"""YAML read as text with line numbers.

No scalar is typed here, so `1e-5`, `on` and `no` mean what their place in the file says.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import yaml

from opconform.spec.errors import Location, SpecError, UsageError, suggestion

MAX_BYTES = 1 << 20
MAX_DEPTH = 32
MAX_NODES = 200_000
# The parser's messages do not name these, and an editor does not show them.
INVISIBLE = {
    "\t": "a tab, and YAML is indented with spaces",
    "\N{NO-BREAK SPACE}": "a no-break space, as text copied from a web page may",
}


class EmptyFileError(SpecError):
    """It holds nothing, or only comments."""


@dataclass(frozen=True)
class YamlNode:
    content: "str | list[YamlNode] | dict[str, YamlNode]"
    where: Location
    # Nodes in and below this one with aliases expanded, and how deep they go.
    weight: int = 1
    height: int = 0
    key_line: int = 0

    def error(self, problem: str) -> SpecError:
        return SpecError(self.where, problem)

    def key_error(self, problem: str) -> SpecError:
        return SpecError(Location(self.where.path, self.key_line or self.where.line), problem)

    def text(self) -> str:
        if not isinstance(self.content, str):
            raise self.error("expected a single value here")
        return self.content.strip()

    def items(self) -> "list[YamlNode]":
        if self.content == "":
            return []
        if not isinstance(self.content, list):
            raise self.error("expected a list here")
        return self.content

    def entries(self) -> "dict[str, YamlNode]":
        if self.content == "":
            return {}
        if not isinstance(self.content, dict):
            raise self.error("expected 'key: value' entries here")
        return self.content

    def fields(self, required: Collection[str], optional: Collection[str] = ()) -> "dict[str, YamlNode]":
        entries = self.entries()
        known = dict.fromkeys([*required, *optional])
        for key, node in entries.items():
            if key not in known:
                hint = suggestion(key, known)
                if node.content == "" and key.count(")") > key.count("("):
                    hint = "; inside { }, quote an expression that contains a comma"
                raise node.key_error(f"unknown key '{key}'{hint}")
        for key in required:
            if key not in entries:
                raise self.error(f"missing key '{key}'")
        return entries

    def choice(self, what: str, choices: Collection[str]) -> str:
        if self.text() not in choices:
            raise self.error(f"unknown {what} '{self.text()}'{suggestion(self.text(), choices)}")
        return self.text()


def read_yaml(path: Path) -> YamlNode:
    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    return parse_yaml(source, path)


def parse_yaml(source: bytes, path: Path) -> YamlNode:
    """`path` is for messages."""
    if len(source) > MAX_BYTES:
        raise SpecError(Location(path, 1), f"the file is larger than the limit of {MAX_BYTES} bytes")
    try:
        return _only_document(path, iter(yaml.CBaseLoader(source).get_event, None))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        raise SpecError(Location(path, line + 1), _syntax_problem(error, source, line)) from None
    except yaml.reader.ReaderError as error:
        where = Location(path, source[: error.position].count(b"\n") + 1)
        raise SpecError(where, f"{error.reason}; save the file as UTF-8 text") from None


def _syntax_problem(error: yaml.MarkedYAMLError, source: bytes, line: int) -> str:
    problem = f"not valid YAML: {error.problem}"
    # The parser often stumbles one line after the cause.
    for number, text in list(enumerate(source.splitlines(), 1))[max(line - 1, 0) : line + 1]:
        for stray, cause in INVISIBLE.items():
            if stray.encode() in text:
                return f"{problem}; line {number} has {cause}"
    if "flow" in str(error.context) and "depth" not in problem:
        return f"{problem}; quote an expression that starts with or sits inside [ ] or {{ }}"
    return problem


def _only_document(path: Path, events: Iterator[Any]) -> YamlNode:
    anchors: dict[str, YamlNode] = {}
    on_line = cache(partial(Location, path))

    def build(event: Any, depth: int, key_line: int = 0) -> YamlNode:
        kind, where = type(event), on_line(event.start_mark.line + 1)
        if depth > MAX_DEPTH:
            raise SpecError(where, f"nested deeper than the limit of {MAX_DEPTH} levels")
        if kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise SpecError(where, f"unknown alias '*{event.anchor}'")
            return replace(anchors[event.anchor], key_line=key_line)
        if event.tag is not None:
            raise SpecError(where, f"YAML tags such as '{event.tag}' are not supported")
        if kind is yaml.ScalarEvent:
            node = YamlNode(event.value, where, 1, 0, key_line)
        else:
            children: list[YamlNode] = []
            keyed, weight, height = kind is yaml.MappingStartEvent, 1, 0
            while not isinstance(event_inside := next(events), yaml.CollectionEndEvent):
                line = children[-1].where.line if keyed and len(children) % 2 else 0
                children.append(child := build(event_inside, depth + 1, line))
                weight, height = weight + child.weight, max(height, child.height)
            node = YamlNode(_mapping(children) if keyed else children, where, weight, 1 + height, key_line)
            if node.weight > MAX_NODES or node.height > MAX_DEPTH + 1:
                raise SpecError(where, f"expands past the limit of {MAX_NODES} values or {MAX_DEPTH} levels")
        if event.anchor:
            anchors[event.anchor] = node
        return node

    documents = [build(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    documents = [document for document in documents if document.content != ""]
    if not documents:
        raise EmptyFileError(Location(path, 1), "the file is empty")
    if len(documents) > 1:
        raise documents[1].error("a file holds one YAML document, and a second starts here")
    return documents[0]


def _mapping(children: list[YamlNode]) -> dict[str, YamlNode]:
    entries: dict[str, YamlNode] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        name = key.text()
        if name == "<<":
            raise key.error("YAML's merge key << is not supported: write the entries out")
        if str(key.content).startswith("\N{NO-BREAK SPACE}"):
            # It would pass for a key of the level above.
            raise key.error(
                "this line is indented with a no-break space, as text copied from a web page may be"
            )
        if name in entries:
            raise key.error(f"duplicate key '{name}', first given on line {entries[name].key_line}")
        entries[name] = value
    return entries
