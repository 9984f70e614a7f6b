"""A finding as the page holds it: a headline for lists, and the evidence for its own view."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from opconform.report import wording
from opconform.report.bug_report import bug_report
from opconform.report.html.plain import plain
from opconform.results.model import Finding, Results, TensorData
from opconform.results.severity import SEVERITIES
from opconform.results.verdicts import GOOD

MAX_HEADLINE = 240


@dataclass(frozen=True)
class Listed:
    # What follows `#finding/` in its address.
    key: str
    status: str
    backend: str
    finding: Finding
    results: Results


def listed(
    results: Results,
    groups: Iterable[tuple[str, Sequence[Finding]]],
    names: Mapping[str, str] | None = None,
    prefix: str = "",
) -> list[Listed]:
    """`groups` has the findings of each status. `names` renames backends."""
    items: dict[str, Listed] = {}
    for status, findings in groups:
        for finding in findings:
            key = wording.printable(prefix + finding.id)
            if not finding.id or key in items:
                key = f"{key}~{len(items) + 1}"
            backend = (names or {}).get(finding.backend, finding.backend)
            items[key] = Listed(key, status, backend, finding, results)
    return list(items.values())


def headline(item: Listed) -> dict[str, Any]:
    finding = item.finding
    same = ("op", "check", "verdict", "count", "dtypes", "known", "unstable", "when", "reason", "step_of")
    return {
        **{name: getattr(finding, name) for name in same},
        "key": item.key,
        "status": item.status,
        "backend": item.backend,
        "severity": SEVERITIES.index(finding.severity),
        "message": wording.one_line(finding.message, MAX_HEADLINE),
        "routes": finding.routes,
        "verdicts": finding.verdicts,
        "right_on": list(dict.fromkeys(other.backend for other in finding.others if other.verdict in GOOD)),
    }


def evidence(item: Listed) -> dict[str, Any]:
    finding, case, program = item.finding, item.finding.case, item.finding.reproducer
    shown = {
        **{name: getattr(finding, name) for name in ("id", "route", "message", "condition", "link")},
        "op": case.op,
        "breaks": case.breaks,
        "attrs": [
            {"name": name, "value": json.dumps(value, ensure_ascii=False), "omitted": name in case.omitted}
            for name, value in case.attrs.items()
        ],
        "inputs": _tensors([*case.inputs, *case.dy]),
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
        "bug_report": _file(f"{finding.id or 'finding'}.md", bug_report(item.results, finding)),
    }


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
