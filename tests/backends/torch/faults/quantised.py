"""Quantisation."""

from functools import partial

import numpy as np

from opconform.cases.case import Case
from opconform.reference.primitives.quantisation import spread
from tests.backends.torch.faults import Fault


def _quotient_reaches(bits: int, case: Case) -> bool:
    x, scale = (each.astype(np.float64) for each in case.inputs[:2])
    return bool((np.abs(x / spread(scale, x.shape, case.attrs.get("axis", 0), 0)) >= 0.99 * 2.0**bits).any())


def _is_large_per_channel(case: Case) -> bool:
    return "axis" in case.attrs and _quotient_reaches(63, case)


def _has_no_channels(case: Case) -> bool:
    return case.inputs[1].size == 0


FAULTS = (
    Fault(
        "quantize_large_quotient", "quantize_linear", "forward", "wrong_value", partial(_quotient_reaches, 31)
    ),
    Fault("quantize_large_quotient", "quantize_linear", "forward", "special", partial(_quotient_reaches, 31)),
    Fault("fake_quantize_large_quotient", "fake_quantize", "forward", "wrong_value", _is_large_per_channel),
    Fault("fake_quantize_large_quotient", "fake_quantize", "forward", "special", _is_large_per_channel),
    Fault("fake_quantize_no_channels", "fake_quantize", "forward", "rejected", _has_no_channels),
    Fault("fake_quantize_no_channels", "fake_quantize", "gradient", "rejected", _has_no_channels),
)
