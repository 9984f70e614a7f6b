"""Class labels."""

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.tensors import integers
from opconform.cases.seeded import MOST_LISTED
from opconform.spec.dtypes import Shape
from opconform.spec.tensor import Tensor

IGNORED_SHARES = (0.3, 0.3, 0.3, 0.7, 0.0)


@drawing
def any_labels(draw: Draw, shape: Shape, classes: int, ignore_index: int | None = None) -> Tensor:
    """A class for each sample. With `ignore_index`, some samples have that instead."""
    labels = integers(draw, shape, 0, classes - 1)
    # A large tensor must stay as its seed gives it. There, only an index that is a class occurs.
    if ignore_index is None or labels.data.size > MOST_LISTED:
        return labels
    is_ignored = draw.filler.rng.random(shape) < draw.pick(IGNORED_SHARES)
    data = np.where(is_ignored, ignore_index, labels.data)
    # Otherwise the last element of the gradient would seldom be other than zero.
    if data.size > 1 and draw.pick((True, True, True, False)):
        data.flat[-1] = classes - 1
    return Tensor(labels.dtype, data)
