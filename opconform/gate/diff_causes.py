"""Whether two findings have one cause, told from what a `results.json` holds and without the spec."""

from pathlib import Path

from opconform.cases.names import names_of_record
from opconform.results.model import Finding
from opconform.spec.condition import compile_condition
from opconform.spec.errors import Location, SpecError


def home_of(finding: Finding) -> tuple[str, str]:
    """Its op and check. A step's fault is filed under a decomposition if its own check was not run."""
    return (finding.case.op, "forward") if finding.case.op else (finding.op, finding.check)


def routes_of(finding: Finding) -> set[str]:
    return {finding.route, *finding.routes}


def same_cause(one: Finding, other: Finding, any_route: bool = False) -> bool:
    """For findings of one backend, op and check."""
    if not (any_route or routes_of(one) & routes_of(other)):
        return False
    if not {one.verdict, *one.verdicts} & {other.verdict, *other.verdicts}:
        return False
    if one.case.breaks != other.case.breaks:
        return False
    if one.case.graph or other.case.graph:
        return sorted(one.ops) == sorted(other.ops)
    return (
        one.condition == other.condition or may_meet(one, other.condition) or may_meet(other, one.condition)
    )


def may_meet(finding: Finding, condition: str) -> bool:
    """Whether its case meets the condition. True also if there is none, or none that can be evaluated."""
    if not condition or finding.case.graph:
        return True
    try:
        compiled = compile_condition(
            condition, Location(Path("results.json"), 1), names_of_record(finding.case)
        )
        return compiled.holds(names_of_record(finding.case, choices=compiled.compared_with_text))
    except (SpecError, KeyError, ValueError, TypeError, OverflowError):
        return True
