"""Adding rules to known-faults files, with all that is already there left as it is."""

import os
import re
import shutil
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from opconform.cases.case_text import case_lines, graph_case_lines, listed_elements, yaml_scalar
from opconform.known.reading import fault_nodes, known_entries
from opconform.known.rule import KNOWN_FORMAT, FaultRule, file_name
from opconform.results.home import without_home
from opconform.results.model import Place
from opconform.spec.condition import ALWAYS
from opconform.spec.errors import SpecError, UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.yaml_nodes import EmptyFileError, YamlNode, read_yaml

# A larger case is one that could not be shrunk, and would drown the file.
MOST_ELEMENTS_KEPT = 6000
NEW_FILE = f"format: {KNOWN_FORMAT}\nfaults: []\n"


def rule_lines(library: SpecLibrary, rule: FaultRule) -> list[str]:
    def listed(items: Sequence[str]) -> str:
        return f"[{', '.join(map(yaml_scalar, items))}]" if items else ""

    values = {
        "backend": yaml_scalar(rule.backend),
        "versions": listed(rule.versions),
        "isa": listed(rule.isa),
        "op": yaml_scalar(rule.op),
        "check": rule.check,
        "route": listed(rule.routes),
        "breaks": rule.breaks and yaml_scalar(rule.breaks),
        "parts": listed(rule.parts),
        "verdicts": listed(rule.verdicts),
        "when": "" if rule.when == ALWAYS else _sentence(rule.when),
        "unstable": "true" if rule.unstable else "",
        "narrow_sums": "true" if rule.narrow_sums else "",
        **_extent_values(rule),
        "severity": rule.severity or "",
        "cause": rule.cause and yaml_scalar(rule.cause),
        "reason": _sentence(without_home(rule.reason)),
        "source": rule.source and _sentence(rule.source),
        "link": rule.link and yaml_scalar(rule.link),
    }
    lines = [f"{key}: {value}" for key, value in values.items() if value]
    if rule.case and rule.pattern:
        lines += ["case:", *(f"  {line}" for line in graph_case_lines(library, rule.case))]
    elif rule.case and listed_elements(rule.case) <= MOST_ELEMENTS_KEPT:
        lines += ["case:", *(f"  {line}" for line in case_lines(library[rule.op], rule.case))]
    return [f"- {lines[0]}", *(f"  {line}" for line in lines[1:])]


def _extent_values(rule: FaultRule) -> dict[str, str]:
    values = (
        {"error": f"{{typical: {rule.error.typical:g}, worst: {rule.error.worst:g}}}"} if rule.error else {}
    )
    return values | ({"share": f"{rule.share:g}"} if rule.share else {})


def _sentence(text: str) -> str:
    """Outside brackets, YAML needs few quotes."""
    plain = re.fullmatch(r"\w[ -~]*(?<![: ])", text, re.ASCII) and ": " not in text and " #" not in text
    return text if plain else yaml_scalar(text)


def add_rules(target: Path, library: SpecLibrary, rules: Sequence[FaultRule]) -> None:
    by_file = defaultdict(list)
    for rule in rules:
        by_file[file_for(target, rule.place)].append(rule_lines(library, rule))
    for path, added in by_file.items():
        with editing(path) as draft:
            count = len(fault_nodes(known_entries(draft)))
            draft.write_bytes(_extended(draft, added))
            if len(fault_nodes(known_entries(draft))) != count + len(added):
                raise UsageError(
                    f"{path}: cannot add to this file; write 'faults' with a '-' before each rule"
                )


def add_extents(rules: Sequence[FaultRule]) -> int:
    """Puts each one's error and share into its file, above its reason. Returns how many it could."""
    by_file, done = defaultdict(list), 0
    for rule in rules:
        by_file[rule.where.path.resolve()].append(rule)
    for path, own in by_file.items():
        # Before the format's line may be added, which would move the others.
        positions = [node.where.line for node in fault_nodes(known_entries(path))]
        with editing(path) as draft:
            nodes, source = fault_nodes(known_entries(draft)), draft.read_bytes()
            lines = source.splitlines(keepends=True)
            for rule in sorted(own, key=lambda rule: -rule.where.line):
                node = nodes[positions.index(rule.where.line)]
                at = node.entries()["reason"].key_line - 1
                # A rule that is written in braces is left as it is.
                if re.match(rb" +reason *:", lines[at]) and b"{" not in lines[node.where.line - 1]:
                    added = (f"{key}: {value}".encode() for key, value in _extent_values(rule).items())
                    lines[at:at] = [indent_of(lines[at]) + line + newline_of(source) for line in added]
                    done += 1
            draft.write_bytes(b"".join(lines))
            known_entries(draft)
    return done


def file_for(target: Path, place: Place) -> Path:
    """A folder gets a file for each backend and op, and one for each backend's graphs."""
    is_folder = target.is_dir() or not (target.exists() or target.suffix)
    return (target / place.backend / file_name(place.op, place.check) if is_folder else target).resolve()


@contextmanager
def editing(path: Path) -> Iterator[Path]:
    """A copy of the file, or a new one. It takes the file's place only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        if path.exists():
            shutil.copy(path, draft)
        if not _has_list(draft):
            with draft.open("a", encoding="utf-8") as file:
                file.write("\n" * bool(file.tell()) + NEW_FILE)
        draft.write_bytes(_in_present_format(draft))
        yield draft
        draft.replace(path)
    except SpecError as error:
        hint = "It must be UTF-8, with a '-' before each rule. A folder, as in --known DIR, holds any number."
        raise UsageError(f"{path}: with the additions it would not open ({error.problem}). {hint}") from None
    finally:
        draft.unlink(missing_ok=True)


def newline_of(source: bytes) -> bytes:
    return b"\r\n" if b"\r\n" in source else b"\n"


def indent_of(line: bytes) -> bytes:
    line = line.removeprefix(BOM_UTF8)
    return line[: len(line) - len(line.lstrip())]


def end_of(key: str, top: Mapping[str, YamlNode], lines: Sequence[bytes]) -> int:
    """The index of the line after a top-level entry: the next key, or the end of the document."""
    start = top[key].key_line
    ends = [node.key_line - 1 for node in top.values() if node.key_line > start]
    ends += [n for n, line in enumerate(lines) if n >= start and line.startswith((b"...", b"---"))]
    return min(ends, default=len(lines))


def _in_present_format(path: Path) -> bytes:
    source, top = path.read_bytes(), known_entries(path)
    lines = source.removeprefix(BOM_UTF8).splitlines(keepends=True)
    if "format" in top:
        at = top["format"].where.line - 1
        lines[at] = re.sub(rb"\d+", b"%d" % KNOWN_FORMAT, lines[at], count=1)
    else:
        at = min(node.key_line for node in top.values()) - 1
        lines.insert(at, b"%sformat: %d%s" % (indent_of(lines[at]), KNOWN_FORMAT, newline_of(source)))
    return BOM_UTF8 * source.startswith(BOM_UTF8) + b"".join(lines)


def _has_list(path: Path) -> bool:
    try:
        return path.exists() and bool(read_yaml(path))
    except EmptyFileError:
        return False


def _extended(path: Path, rules: Sequence[list[str]]) -> bytes:
    source, top = path.read_bytes(), read_yaml(path).entries()
    lines, faults = source.splitlines(keepends=True), top["faults"]
    newline = newline_of(source)
    if faults.items():
        indent = indent_of(lines[faults.where.line - 1])
    else:
        lines[faults.key_line - 1] = re.sub(rb"\s*\[\s*\]", b"", lines[faults.key_line - 1], count=1)
        indent = b"  "
    lines[-1] = lines[-1].rstrip(b"\r\n") + newline
    added = [b"".join(indent + line.encode() + newline for line in rule) for rule in rules]
    end = end_of("faults", top, lines)
    return b"".join([*lines[:end], newline * bool(faults.items()), newline.join(added), *lines[end:]])
