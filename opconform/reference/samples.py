"""Inputs that the generator drew. Those with mean zero hold a long sum to its sharper bound."""

import math
from functools import cached_property

import numpy as np

from opconform.spec.dtypes import Array

# Fair signs are further than this from even, in standard deviations, less than once in a million tensors.
SIGN_IMBALANCE = 5


class Sample:
    """The elements of one input, each drawn independently of the others."""

    def __init__(self, data: Array) -> None:
        self.data = data

    @cached_property
    def has_mean_zero(self) -> bool:
        """A class of values that has both signs has them evenly, unless the spec's `draw` confines it."""
        above, below = np.count_nonzero(self.data > 0), np.count_nonzero(self.data < 0)
        return bool(abs(above - below) <= SIGN_IMBALANCE * math.sqrt(above + below))


def terms_cancel(first: Sample | None, second: Sample | None = None) -> bool:
    """Whether the elements of a tensor, or their products with another's, are independent with mean zero."""
    if first and second and np.array_equal(first.data, second.data, equal_nan=True):
        return False
    return any(sample.has_mean_zero for sample in (first, second) if sample)
