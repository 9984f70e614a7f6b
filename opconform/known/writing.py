"""Adding rules to known-faults files, with all that is already there left as it is."""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from opconform.cases.case_text import case_lines, listed_elements, yaml_scalar
from opconform.known.reading import fault_nodes
from opconform.known.rule import KNOWN_FORMAT, FaultRule
from opconform.results.home import without_home
from opconform.spec.condition import ALWAYS
from opconform.spec.errors import SpecError, UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import EmptyFileError, read_yaml

# A larger case is one that could not be shrunk, and would drown the file.
MOST_ELEMENTS_KEPT = 6000
NEW_FILE = f"format: {KNOWN_FORMAT}\nfaults:\n"


def rule_lines(spec: Spec, rule: FaultRule) -> list[str]:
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
        "reason": _sentence(without_home(rule.reason)),
        "link": rule.link and yaml_scalar(rule.link),
    }
    lines = [f"{key}: {value}" for key, value in values.items() if value]
    if rule.case and listed_elements(rule.case) <= MOST_ELEMENTS_KEPT:
        lines += ["case:", *(f"  {line}" for line in case_lines(spec, rule.case))]
    return [f"- {lines[0]}", *(f"  {line}" for line in lines[1:])]


def _sentence(text: str) -> str:
    """Outside brackets, YAML needs few quotes."""
    plain = re.fullmatch(r"\w[ -~]*(?<![: ])", text, re.ASCII) and ": " not in text and " #" not in text
    return text if plain else yaml_scalar(text)


def add_rules(target: Path, library: SpecLibrary, rules: Sequence[FaultRule]) -> None:
    """A folder gets a file for each backend and op."""
    by_file, is_folder = defaultdict(list), target.is_dir() or not (target.exists() or target.suffix)
    for rule in rules:
        by_file[target / rule.backend / f"{rule.op}.yaml" if is_folder else target].append(rule)
    for path, own in by_file.items():
        _add(path.resolve(), [rule_lines(library[rule.op], rule) for rule in own])


def _add(path: Path, rules: Sequence[list[str]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        if path.exists():
            shutil.copy(path, draft)
        if not _has_list(draft):
            with draft.open("a", encoding="utf-8") as file:
                file.write("\n" * bool(file.tell()) + NEW_FILE)
        count = len(fault_nodes(draft))
        draft.write_bytes(_extended(draft, rules))
        if len(fault_nodes(draft)) != count + len(rules):
            raise UsageError(f"{path}: cannot add to this file; write 'faults' with a '-' before each rule")
        draft.replace(path)
    except SpecError as error:
        hint = "It must be UTF-8, with a '-' before each rule. A folder, as in --known DIR, holds any number."
        raise UsageError(f"{path}: with the new rules it would not open ({error.problem}). {hint}") from None
    finally:
        draft.unlink(missing_ok=True)


def _has_list(path: Path) -> bool:
    try:
        return path.exists() and bool(read_yaml(path))
    except EmptyFileError:
        return False


def _extended(path: Path, rules: Sequence[list[str]]) -> bytes:
    source, top = path.read_bytes(), read_yaml(path).entries()
    lines, faults = source.splitlines(keepends=True), top["faults"]
    newline = b"\r\n" if b"\r\n" in source else b"\n"
    if faults.items():
        opening = lines[faults.where.line - 1]
        indent = opening[: len(opening) - len(opening.lstrip())]
    else:
        lines[faults.key_line - 1] = re.sub(rb"\s*\[\s*\]", b"", lines[faults.key_line - 1], count=1)
        indent = b"  "
    lines[-1] = lines[-1].rstrip(b"\r\n") + newline
    # The list ends at the next key or at the end of the document.
    ends = [node.key_line - 1 for node in top.values() if node.key_line > faults.key_line]
    ends += [n for n, line in enumerate(lines) if n >= faults.key_line and line.startswith((b"...", b"---"))]
    added = [b"".join(indent + line.encode() + newline for line in rule) for rule in rules]
    end = min(ends, default=len(lines))
    return b"".join([*lines[:end], newline * bool(faults.items()), newline.join(added), *lines[end:]])
