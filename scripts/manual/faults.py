"""A library's faults, from its shipped rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from opconform.api.op_reference import text
from opconform.backends.declaration import SHIPPED
from opconform.cases.case_text import case_lines, graph_case_lines
from opconform.cases.library import open_library
from opconform.checks import CHECK_BY_NAME
from opconform.known import FaultRule, rules_of
from opconform.report.markup import bullets, code, escaped, fenced, page
from opconform.results.severity import SEVERITIES, SEVERITY_MEANINGS, Severity, severity_of
from opconform.spec.condition import ALWAYS
from opconform.spec.library import SpecLibrary

# A longer case is left to the rule's file.
MOST_CHARACTERS = 400


def faults(backend: str) -> str:
    """A section for each severity, and in it one for each root cause."""
    library = open_library()
    by_cause = defaultdict(list)
    for rule in rules_of(library, backend, [SHIPPED / backend]):
        by_cause[rule.cause or f"{rule.op}-{rule.check}"].append((_severity(library, rule), rule))
    sections = defaultdict[Severity, list[str]](list)
    for cause, rated in sorted(by_cause.items()):
        rated.sort(key=lambda pair: (SEVERITIES.index(pair[0]), pair[1].case.elements if pair[1].case else 0))
        sections[rated[0][0]] += _cause(library, cause, [rule for _, rule in rated])
    blocks = []
    for severity in filter(sections.__contains__, SEVERITIES):
        blocks += [
            f"## {severity.capitalize()}",
            f"{SEVERITY_MEANINGS[severity].capitalize()}.",
            *sections[severity],
        ]
    return page(blocks)


def _severity(library: SpecLibrary, rule: FaultRule) -> Severity:
    """As a finding's is, if its rule does not say."""
    if rule.severity:
        return rule.severity
    check = CHECK_BY_NAME[rule.check]
    with np.errstate(all="ignore"):
        ordinary = not rule.case or check.is_ordinary(check.expectation(library, rule.case))
    return severity_of(rule.check, ordinary)


def _cause(library: SpecLibrary, name: str, rules: Sequence[FaultRule]) -> Iterator[str]:
    """The first rule is the example."""
    first = rules[0]
    yield from (f"### {escaped(name)}", text(first.reason))
    facts = {
        "Source": text(first.source),
        "CPUs": _distinct(isa for rule in rules for isa in rule.isa),
        "Seen in": _distinct(f"{rule.op} ({rule.check})" for rule in rules),
        "Verdicts": _distinct(verdict for rule in rules for verdict in rule.verdicts),
        f"In {escaped(first.op)}, only when": code(first.when) if first.when != ALWAYS else "",
    }
    yield bullets(f"**{label}:** {fact}" for label, fact in facts.items() if fact)
    if first.case:
        lines = (
            graph_case_lines(library, first.case)
            if first.pattern
            else case_lines(library[first.op], first.case)
        )
        if len(case := "\n".join(lines)) <= MOST_CHARACTERS:
            yield fenced(f"# {first.op}, on {next(iter(first.routes), 'any route')}\n{case}", "yaml")


def _distinct(items: Iterable[str]) -> str:
    return escaped(", ".join(dict.fromkeys(items)))
