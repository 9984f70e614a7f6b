"""Ops that gather, scatter, filter or make a tensor."""

import numpy as np

from opconform.cases.case import Case
from opconform.spec.dtypes import INTEGER_RANGES, dtype_name
from tests.backends.torch.faults import Fault


def _span_overflows(case: Case) -> bool:
    start, stop, step = (x.item() for x in case.inputs)
    return isinstance(start, int) and abs(stop - start) + abs(step) > INTEGER_RANGES["int64"][1]


def _integer_mean_may_wrap(case: Case) -> bool:
    x, _, updates = case.inputs
    if case.attrs.get("reduction") != "mean" or dtype_name(x) not in INTEGER_RANGES:
        return False
    total = np.abs(x.astype(np.float64)).max(initial=0) + np.abs(updates.astype(np.float64)).sum()
    # The number of terms is held in the dtype too.
    return bool(max(total, updates.size + 1) >= INTEGER_RANGES[dtype_name(x)][1])


FAULTS = (
    Fault("arange_wide_span", "arange", "forward", "wrong_shape", _span_overflows),
    Fault("scatter_mean_wraps", "scatter_nd", "forward", "wrong_value", _integer_mean_may_wrap),
    Fault("scatter_mean_wraps", "scatter_elements", "forward", "wrong_value", _integer_mean_may_wrap),
)
