"""Ops that gather, scatter, filter or make a tensor."""

from opconform.cases.case import Case
from opconform.spec.dtypes import INTEGER_RANGES
from tests.backends.torch.faults import Fault


def _span_overflows(case: Case) -> bool:
    start, stop, step = (x.item() for x in case.inputs)
    return isinstance(start, int) and abs(stop - start) + abs(step) > INTEGER_RANGES["int64"][1]


FAULTS = tuple(
    Fault("arange_wide_span", "arange", "forward", verdict, _span_overflows)
    for verdict in ("wrong_shape", "rejected")
)
