"""Class labels, for the losses."""

import numpy as np

from opconform.reference.registry import helper
from opconform.reference.structure import moved
from opconform.reference.value import Mode, Value


@helper
def at_labels(mode: Mode, x: Value, labels: Value) -> Value:
    """For each label, the element of `x` that it names along axis 1."""
    return moved(lambda array: np.take_along_axis(array, np.expand_dims(labels.data, 1), 1).squeeze(1), x)
