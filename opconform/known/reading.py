"""Reading a known-faults file."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from opconform.backends.names import is_file
from opconform.backends.protocol import CONVERSION
from opconform.cases.files import read_case, read_graph
from opconform.cases.graph_cases import graph_of
from opconform.cases.graph_names import pattern_condition
from opconform.cases.names import condition_on
from opconform.cases.size import check_computable
from opconform.judge.error_size import LARGEST
from opconform.known.baseline_text import JUDGED_KEY
from opconform.known.graph_matching import GraphMatcher
from opconform.known.matching import Matcher
from opconform.known.rule import KNOWN_FORMAT, ErrorSize, FaultRule
from opconform.results.checks import CHECK_TRAITS, CHECKS
from opconform.results.instruction_sets import ISA_NAMES
from opconform.results.severity import SEVERITIES, Severity
from opconform.results.verdicts import FAILURES, Verdict
from opconform.spec.attributes import read_bool
from opconform.spec.condition import ALWAYS
from opconform.spec.inference import DTYPE_ALLOWED, DTYPES_MATCH, INPUT_COUNT
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import EmptyFileError, YamlNode, read_yaml

CAUSE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}")
REQUIRED = ("backend", "op", "check", "verdicts", "reason")
OPTIONAL = (
    "versions",
    "route",
    "breaks",
    "parts",
    "when",
    "unstable",
    "narrow_sums",
    "error",
    "share",
    "isa",
    "severity",
    "cause",
    "source",
    "link",
    "case",
)


def known_entries(path: Path) -> dict[str, YamlNode]:
    """The top level of the file."""
    try:
        node = read_yaml(path)
    except EmptyFileError:
        return {}
    version = node.entries().get("format")
    if version and version.text() not in map(str, range(1, KNOWN_FORMAT + 1)):
        raise version.error(
            f"this opconform reads known faults up to format {KNOWN_FORMAT}, not '{version.text()}'"
        )
    return node.fields(["faults"], ["format", JUDGED_KEY])


def fault_nodes(entries: Mapping[str, YamlNode]) -> list[YamlNode]:
    return entries["faults"].items() if entries else []


def read_rules(path: Path, library: SpecLibrary, backends: Collection[str]) -> list[FaultRule]:
    return rules_in(known_entries(path), library, backends)


def rules_in(
    entries: Mapping[str, YamlNode],
    library: SpecLibrary,
    backends: Collection[str],
    without: Collection[str] = (),
    tested: bool = False,
) -> list[FaultRule]:
    """Those for these backends, and not about the ops in `without`. Others may name ops that it lacks.

    A graph's rule is checked against its own case, which takes the reference, unless the file is `tested`.
    """
    rules = []
    for node in fault_nodes(entries):
        fields = node.fields(REQUIRED, OPTIONAL)
        rule = _plain_rule(node, fields)
        if without and not _ops_named(fields).isdisjoint(without):
            continue
        if name := _backend_named(rule.backend, backends):
            spec = library[fields["op"].choice("op", library)]
            rule = replace(rule, backend=name)
            if "#" in rule.when:
                raise fields["when"].error(
                    "a comment inside 'when' would swallow the rest of it: put it above the key"
                )
            of_graphs = CHECK_TRAITS[rule.check].of_graphs
            rule = _for_graphs(rule, node, library) if of_graphs else _for_spec(rule, fields, spec)
            if rule.case and not (of_graphs and tested):
                if of_graphs and not GraphMatcher(library, rule.case).found(rule):
                    raise fields["case"].key_error(
                        "this case does not meet the rule's 'when': change one of them"
                    )
                check_computable(fields["case"], library, rule.case, rule.check)
            rules.append(rule)
    return rules


def _ops_named(fields: Mapping[str, YamlNode]) -> set[str]:
    """A rule's own, and those of its graph."""
    case = fields["case"].entries() if "case" in fields else {}
    nodes = case["nodes"].items() if "nodes" in case else []
    return {fields["op"].text(), *(node.entries()["op"].text() for node in nodes)}


def _backend_named(written: str, backends: Collection[str]) -> str | None:
    """A rule gives a backend's name or its file. Letter case matters only between two that differ in it."""
    name = Path(written).stem if is_file(written) and written not in backends else written
    if name in backends:
        return name
    return next((each for each in backends if each.casefold() == name.casefold()), None)


def part_names(spec: Spec, check: str) -> list[str]:
    return [f"d{name}" for name in spec.all_inputs] if CHECK_TRAITS[check].of_gradient else list(spec.outputs)


def _plain_rule(node: YamlNode, fields: dict[str, YamlNode]) -> FaultRule:
    def text(key: str, default: str = "") -> str:
        if key in fields and not fields[key].text():
            raise fields[key].key_error(f"'{key}' is empty")
        return " ".join(fields[key].text().split()) if key in fields else default

    return FaultRule(
        backend=text("backend"),
        op=text("op"),
        check=fields["check"].choice("check", CHECKS),
        verdicts=tuple(Verdict(item.choice("verdict", FAILURES)) for item in _listed(fields, "verdicts")),
        reason=text("reason"),
        when=text("when", ALWAYS),
        versions=tuple(item.text() for item in _listed(fields, "versions")),
        isa=tuple(item.choice("instruction set", ISA_NAMES) for item in _listed(fields, "isa")),
        routes=tuple(item.text() for item in _listed(fields, "route")),
        unstable="unstable" in fields and read_bool(fields["unstable"]),
        narrow_sums="narrow_sums" in fields and read_bool(fields["narrow_sums"]),
        error=_error_size(fields["error"]) if "error" in fields else None,
        share=_up_to(1, fields["share"]) if "share" in fields else None,
        severity=Severity(fields["severity"].choice("severity", SEVERITIES))
        if "severity" in fields
        else None,
        cause=_cause_name(fields["cause"]) if "cause" in fields else "",
        source=text("source"),
        link=text("link"),
        where=node.where,
    )


def _cause_name(node: YamlNode) -> str:
    if not CAUSE_NAME.fullmatch(node.text()):
        raise node.error(
            f"a cause is a name of up to 80 letters, digits, '_' and '-', not '{node.text()}': "
            "put its description in 'reason'"
        )
    return node.text().lower()


def _error_size(node: YamlNode) -> ErrorSize:
    """One number stands for both."""
    if isinstance(node.content, str):
        return ErrorSize(_up_to(LARGEST, node), _up_to(LARGEST, node))
    sizes = node.fields(ErrorSize._fields, ())
    return ErrorSize(*(_up_to(LARGEST, sizes[name]) for name in ErrorSize._fields))


def _up_to(most: float, node: YamlNode) -> float:
    with suppress(ValueError):
        if 0 < (number := float(node.text())) <= most:
            return number
    raise node.error(f"expected a number above 0 and up to {most:g}, not '{node.text()}'")


def _listed(fields: dict[str, YamlNode], key: str) -> list[YamlNode]:
    """One item needs no brackets. An empty list would read as "any", so it is refused."""
    if key not in fields:
        return []
    if not fields[key].content:
        raise fields[key].key_error(f"'{key}' is empty")
    return [fields[key]] if isinstance(fields[key].content, str) else fields[key].items()


def _for_graphs(rule: FaultRule, node: YamlNode, library: SpecLibrary) -> FaultRule:
    fields = node.entries()
    if "case" not in fields:
        raise node.error(f"a rule of the {rule.check} check needs a 'case', whose graph is its pattern")
    if "breaks" in fields:
        raise fields["breaks"].key_error(f"'breaks' has no meaning in the {rule.check} check")
    parts = tuple(item.choice("part", [CONVERSION]) for item in _listed(fields, "parts"))
    case = read_graph(fields["case"], library, rule.op)
    if "when" in fields:
        pattern_condition(library, graph_of(case), rule.when, fields["when"].where)
    return replace(rule, parts=parts, case=case)


def _for_spec(rule: FaultRule, fields: dict[str, YamlNode], spec: Spec) -> FaultRule:
    if "when" in fields:
        condition_on(spec, rule.check, rule.when, fields["when"].where)
    invalid = CHECK_TRAITS[rule.check].of_invalid_input
    for key, allowed in (("breaks", invalid), ("parts", not invalid)):
        if key in fields and not allowed:
            raise fields[key].key_error(f"'{key}' has no meaning in the {rule.check} check")
    breakable = (*spec.requires, INPUT_COUNT, DTYPE_ALLOWED, DTYPES_MATCH)
    parts = [*part_names(spec, rule.check), CONVERSION]
    rule = replace(
        rule,
        parts=tuple(item.choice("part", parts) for item in _listed(fields, "parts")),
        breaks=fields["breaks"].choice("rule", breakable) if "breaks" in fields else "",
        case=read_case(fields["case"], spec, rule.check) if "case" in fields else None,
    )
    if rule.case and not Matcher(spec, rule.check, rule.case).covers(rule, next(iter(rule.routes), "")):
        raise fields["case"].key_error(
            "this case does not meet the rule's 'when' and 'breaks': change or remove it"
        )
    return rule
