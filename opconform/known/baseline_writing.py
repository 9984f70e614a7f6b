"""Rewriting the baseline in known-faults files, with all else in them left as it is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from opconform.backends.declaration import SHIPPED
from opconform.known.baseline import Baseline, baseline_of, joined, outside
from opconform.known.baseline_text import JUDGED_KEY, baseline_lines, read_baseline
from opconform.known.book import known_files
from opconform.known.reading import fault_nodes, known_entries
from opconform.known.writing import editing, end_of, file_for, indent_of, newline_of
from opconform.results.model import Results
from opconform.spec.errors import UsageError

# A comment: after any mix of quoted and other text, a # that starts the line or follows a space.
_COMMENT = re.compile(rb"""(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^"'#]|(?<=\S)#)*+(#[^\r\n]*)""")


def record_baseline(target: Path, others: Sequence[Path], results: Results) -> int | None:
    """Replaces what any of the files say about the scope of the results, and returns the number of cells.

    The shipped rules serve every machine and selection, so they get no baseline, and the answer is None.
    """
    if target.resolve().is_relative_to(SHIPPED.resolve()):
        return None
    fresh, by_file = baseline_of(results), defaultdict[Path, Baseline](dict)
    for place, accepted in fresh.items():
        by_file[file_for(target, place)][place] = accepted
    present = [file.resolve() for file in known_files([path for path in (*others, target) if path.exists()])]
    old = {file: read_baseline(known_entries(file).get(JUDGED_KEY)) for file in present}
    for file in dict.fromkeys([*by_file, *old]):
        before = old.get(file, {})
        after = joined(outside(before, results), by_file[file])
        if baseline_lines(after) != baseline_lines(before):
            _write(file, after)
    return len(fresh)


def _write(path: Path, baseline: Baseline) -> None:
    lines = baseline_lines(baseline)
    with editing(path) as draft:
        rules = len(fault_nodes(known_entries(draft)))
        draft.write_bytes(_with_baseline(draft, lines))
        entries = known_entries(draft)
        if (
            len(fault_nodes(entries)) != rules
            or baseline_lines(read_baseline(entries.get(JUDGED_KEY))) != lines
        ):
            raise UsageError(
                f"{path}: cannot write '{JUDGED_KEY}' into this file; give each key its own line"
            )


def _with_baseline(path: Path, entries: Sequence[str]) -> bytes:
    source, top = path.read_bytes(), known_entries(path)
    lines, newline = source.splitlines(keepends=True), newline_of(source)
    lines[-1] = lines[-1].rstrip(b"\r\n") + newline
    indent = indent_of(lines[top["faults"].key_line - 1])
    if JUDGED_KEY in top:
        start, end = top[JUDGED_KEY].key_line - 1, end_of(JUDGED_KEY, top, lines)
        # Comments after its last entry are about what follows.
        while lines[end - 1].strip()[:1] in (b"", b"#"):
            end -= 1
    else:
        start = end = end_of(max(top, key=lambda key: top[key].key_line), top, lines)
    # Comments among the old entries move to the top of the new ones.
    comments = [b"  " + found[1] for line in lines[start:end] if (found := _COMMENT.match(line))]
    block = [f"{JUDGED_KEY}:".encode(), *comments, *(entry.encode() for entry in entries)]
    return b"".join([*lines[:start], *(indent + line + newline for line in block), *lines[end:]])
