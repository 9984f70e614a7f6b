"""The case behind an id, and the trial of a case."""

from collections.abc import Iterable, Iterator

from opconform.cases.case import Case
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.invalid import dtype_breaker, rule_breaker
from opconform.runner.messages import INVALID_DTYPES, Trial
from opconform.spec.library import Library
from opconform.spec.model import Spec

STRETCH_CASES = 16
STRETCH_ELEMENTS = 20_000


def case_of(library: Library, which: CaseId | Case) -> Case | None:
    """None where no invalid case could be made."""
    if isinstance(which, Case):
        return which
    draw = {"invalid": rule_breaker, INVALID_DTYPES: dtype_breaker}.get(which.check, valid_case)
    return draw(library, which)


def stretches(
    library: Library, cases: Iterable[CaseId], alone: bool = False
) -> Iterator[list[tuple[CaseId, Case | None]]]:
    """A few at a time. Doing one kind of work for several cases keeps it in the processor's caches."""
    stretch, elements = [], 0
    for which in cases:
        stretch.append((which, case := case_of(library, which)))
        elements += case.elements if case else 0
        if alone or len(stretch) == STRETCH_CASES or elements > STRETCH_ELEMENTS:
            yield stretch
            stretch, elements = [], 0
    yield stretch


def drawn(library: Library, which: CaseId | Case) -> Case:
    """For one that has been run, and so exists."""
    case = case_of(library, which)
    assert case is not None
    return case


def trial_of(spec: Spec, case: Case, check: str, route: str) -> Trial:
    return Trial(case, INVALID_DTYPES if case.broken and case.broken not in spec.requires else check, route)
