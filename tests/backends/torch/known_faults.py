"""Whether a failure is one of PyTorch's own."""

from opconform.backends.families import families
from opconform.cases.case import Case

FAULTS = tuple(fault for family in families("tests.backends.torch.faults") for fault in family.FAULTS)


def matching_fault(case: Case, check: str, verdict: str) -> str | None:
    """For floating cases."""
    candidates = (f for f in FAULTS if (f.op, f.check, f.verdict) == (case.op, check, verdict))
    return next((fault.name for fault in candidates if fault.applies(case)), None)
