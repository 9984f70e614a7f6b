"""The case behind an id, and the class that it belongs to."""

from opconform.cases.case import Case
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.invalid import dtype_breaker, rule_breaker
from opconform.runner.messages import INVALID_DTYPES
from opconform.spec.dtypes import FLOATS, dtype_name
from opconform.spec.library import Library


def case_of(library: Library, which: CaseId | Case) -> Case | None:
    """None where no invalid case could be made."""
    if isinstance(which, Case):
        return which
    draw = {"invalid": rule_breaker, INVALID_DTYPES: dtype_breaker}.get(which.check, valid_case)
    return draw(library, which)


def is_empty(case: Case) -> bool:
    return any(array.size == 0 for array in case.inputs) or any(0 in output.shape for output in case.outputs)


def case_class(case: Case) -> str:
    """Cases of one class are likely to crash alike."""
    if case.broken:
        return f"input that breaks {case.broken}"
    if is_empty(case):
        return "empty tensors"
    floating = any(dtype_name(array) in FLOATS for array in case.inputs)
    if not floating and case.values in ("zeros", "sparse", "edge"):
        return "integer zeros and extremes"
    ranks = [array.ndim for array in case.inputs]
    shapes = "" if len({array.shape for array in case.inputs}) == 1 else " in different shapes"
    kind = "floats" if floating else "integers"
    return f"{kind} of rank {max(ranks)}{shapes}{' with a scalar' if max(ranks) > min(ranks) == 0 else ''}"
