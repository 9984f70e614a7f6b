"""Long rows in the integer dtypes that get no other large case. Each has vector loops of its own."""

from functools import lru_cache

from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.series.large import LONG, VOCABULARY, case_for, long_rows
from opconform.cases.series.sizes import Goal
from opconform.spec.model import Spec


def count(spec: Spec, main: bool) -> int:
    return len(_goals(spec))


def draw(spec: Spec, which: CaseId) -> Case | None:
    goals = _goals(spec)
    return case_for(spec, which, goals[which.index]) if which.index < len(goals) else None


@lru_cache(maxsize=1024)
def _goals(spec: Spec) -> list[Goal]:
    """The sum of the first is past 16 bits."""
    return long_rows(spec, VOCABULARY, values="positive") + long_rows(spec, LONG)
