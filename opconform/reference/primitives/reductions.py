"""Reductions over a list of axes."""

from functools import partial

import numpy as np

from opconform.reference.registry import primitive
from opconform.reference.structure import selected, summed
from opconform.reference.value import Mode, Value


@primitive
def reduce_sum(mode: Mode, x: Value, axes: tuple[int, ...], keepdims: bool) -> Value:
    return summed(mode, partial(np.add.reduce, axis=axes, keepdims=keepdims), x)


@primitive
def reduce_max(mode: Mode, x: Value, axes: tuple[int, ...], keepdims: bool) -> Value:
    add_up = partial(np.add.reduce, axis=axes, keepdims=keepdims)
    return selected(partial(np.maximum.reduce, axis=axes, keepdims=keepdims), add_up, x)
