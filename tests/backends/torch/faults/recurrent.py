"""The CTC loss."""

import numpy as np

from opconform.cases.case import Case
from tests.backends.torch.faults import Fault


def _has_a_masked_class(case: Case) -> bool:
    """A log-probability of minus infinity, which logits at both ends of the range give too."""
    logits = case.inputs[0]
    with np.errstate(all="ignore"):
        return bool(np.isneginf(logits - logits.max(2, keepdims=True)).any())


FAULTS = (Fault("ctc_gradient_of_a_masked_class", "ctc_loss", "gradient", "special", _has_a_masked_class),)
