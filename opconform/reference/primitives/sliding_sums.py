"""Sums over a window that slides along one axis."""

import numpy as np

from opconform.reference.registry import helper
from opconform.reference.structure import summed
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Array


@helper
def sliding_sum(mode: Mode, x: Value, axis: int, before: int, after: int) -> Value:
    """Each element plus so many of its neighbours before and after it, as far as the axis has them."""

    def add_up(array: Array) -> Array:
        lanes = array.swapaxes(0, axis)
        totals = np.array(lanes)
        for distance in range(1, min(before + 1, len(lanes))):
            totals[distance:] += lanes[:-distance]
        for distance in range(1, min(after + 1, len(lanes))):
            totals[:-distance] += lanes[distance:]
        return totals.swapaxes(0, axis)

    return summed(mode, add_up, x)
