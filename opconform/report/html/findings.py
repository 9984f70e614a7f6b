"""Findings and their causes as the page holds them: headlines for lists, and evidence for their own views."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from opconform.report import wording
from opconform.report.bug_report import cause_report
from opconform.report.html.cells import inputs_of
from opconform.report.html.plain import plain
from opconform.results.causes import RootCause, root_causes
from opconform.results.model import Finding, Results, TensorData
from opconform.results.severity import Severity
from opconform.results.verdicts import GOOD

MAX_HEADLINE = 240


@dataclass(frozen=True)
class ListedCause:
    # What follows `#cause/` in its address.
    key: str
    backend: str
    root: RootCause
    results: Results
    # Whether it is of the old run of a diff.
    old: bool


@dataclass(frozen=True)
class Listed:
    # What follows `#finding/` in its address.
    key: str
    status: str
    finding: Finding
    cause: ListedCause

    @property
    def leads(self) -> bool:
        return self.finding is self.cause.root.lead


def listed(
    results: Results,
    groups: Sequence[tuple[str, Sequence[Finding]]],
    names: Mapping[str, str] | None = None,
    old: bool = False,
) -> list[Listed]:
    """`groups` has the findings of each status. `names` renames backends."""
    prefix = "old/" * old
    cause_of: dict[int, ListedCause] = {}
    for root in root_causes(finding for _, findings in groups for finding in findings):
        backend = (names or {}).get(root.lead.backend, root.lead.backend)
        cause = ListedCause(wording.printable(f"{prefix}{backend}/{root.name}"), backend, root, results, old)
        cause_of |= {id(finding): cause for finding in root.findings}
    items: dict[str, Listed] = {}
    for status, findings in groups:
        for finding in findings:
            key = wording.printable(prefix + finding.id)
            if not finding.id or key in items:
                key = f"{key}~{len(items) + 1}"
            items[key] = Listed(key, status, finding, cause_of[id(finding)])
    return list(items.values())


def by_cause(items: Iterable[Listed]) -> list[list[Listed]]:
    """Each cause stands where its first finding does."""
    groups = defaultdict(list)
    for item in items:
        groups[item.cause.key].append(item)
    return list(groups.values())


def cause_headline(items: Sequence[Listed]) -> dict[str, Any]:
    """`items` are all the findings of one cause."""
    cause = items[0].cause
    return {
        **{name: getattr(cause, name) for name in ("key", "backend", "old")},
        **{name: getattr(cause.root, name) for name in ("name", "severity", "known")},
        "lead": next(item.key for item in items if item.leads),
    }


def headline(item: Listed) -> dict[str, Any]:
    finding = item.finding
    same = ("op", "check", "verdict", "severity", "count", "dtypes", "known", "unstable", "when", "reason")
    return {
        **{name: getattr(finding, name) for name in (*same, "step_of", "anchors", "routes", "verdicts")},
        "key": item.key,
        "status": item.status,
        "backend": item.cause.backend,
        "cause": item.cause.key,
        # The kinds of input on which it may show. Its own case is of the first.
        "inputs": ["edge"] if finding.severity == Severity.EDGE else inputs_of(finding.check),
        "message": wording.one_line(finding.message, MAX_HEADLINE),
        "right_on": list(dict.fromkeys(other.backend for other in finding.others if other.verdict in GOOD)),
    }


def evidence(item: Listed) -> dict[str, Any]:
    finding, case, program = item.finding, item.finding.case, item.finding.reproducer
    shown = {
        **{
            name: getattr(finding, name) for name in ("id", "route", "message", "condition", "link", "source")
        },
        "op": case.op,
        "breaks": case.breaks,
        "attrs": [
            {"name": name, "value": json.dumps(value, ensure_ascii=False), "omitted": name in case.omitted}
            for name, value in case.attrs.items()
        ],
        "inputs": _tensors([*case.inputs, *case.dy]),
        "constants": _tensors(case.constants),
        "graph": "\n".join(case.graph),
        "got": _tensors(finding.got),
        "expected": _tensors(finding.expected),
        "others": [{**vars(other), "got": _tensors(other.got)} for other in finding.others],
    }
    return {
        **plain(shown),
        "reproducer": program
        and {**_file(program.filename, program.source), "caveat": wording.one_line(program.caveat)},
        "command": program and _file("", program.command),
        "case_file": _file(f"{finding.id or 'case'}.yaml", finding.case_file) if finding.case_file else None,
        "upstream": _upstream_report(item.cause) if item.leads else None,
    }


def _upstream_report(cause: ListedCause) -> dict[str, str]:
    return _file(f"{cause.root.name or 'finding'}.md", cause_report(cause.results, cause.root))


def _tensors(tensors: Iterable[TensorData]) -> list[dict[str, Any]]:
    """Values as text, since JavaScript would round a large integer and drop the sign of a zero."""
    return [
        {**vars(tensor), "values": tensor.values and [str(value).lower() for value in tensor.values]}
        for tensor in tensors
    ]


def _file(name: str, text: str) -> dict[str, str]:
    """What is shown has its control characters spelt out. What is copied or saved is exact."""
    shown = wording.printable(text)
    return {"name": wording.printable(name), "text": shown, **({} if shown == text else {"exact": text})}
