"""Dense linear algebra, ops on bits, and AdamW."""

from dataclasses import replace

import numpy as np

from opconform.cases.case import Case
from tests.backends.torch.faults import Fault, core


def _is_stray_axis_of_vectors(case: Case) -> bool:
    return case.broken == "axis_in_range" and all(x.ndim == 1 for x in case.inputs)


def _has_infinite_magnitude(case: Case) -> bool:
    return bool(np.isinf(case.inputs[0]).any())


def _is_maximum_norm_of_nan(case: Case) -> bool:
    return case.attrs.get("p") == np.inf and any(np.isnan(x).any() for x in case.inputs)


FAULTS = (
    Fault("cdist_drops_nan", "cdist", "forward", "special", _is_maximum_norm_of_nan),
    Fault("vecdot_ignores_axis", "vecdot", "invalid", "accepted", _is_stray_axis_of_vectors),
    Fault("copysign_gradient_at_infinity", "copysign", "gradient", "special", _has_infinite_magnitude),
    # One function computes both steps.
    *(replace(fault, op="adamw_step") for fault in core.FAULTS if fault.op == "adam_step"),
)
