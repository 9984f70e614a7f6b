"""The case behind an id."""

from opconform.cases.case import Case
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.invalid import dtype_breaker, rule_breaker
from opconform.runner.messages import INVALID_DTYPES
from opconform.spec.library import Library


def case_of(library: Library, which: CaseId | Case) -> Case | None:
    """None where no invalid case could be made."""
    if isinstance(which, Case):
        return which
    draw = {"invalid": rule_breaker, INVALID_DTYPES: dtype_breaker}.get(which.check, valid_case)
    return draw(library, which)
