"""The sizes and the contents of recurrent layers."""

from copy import copy
from typing import Any

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.shapes import LENGTHS
from opconform.cases.drawings.tensors import tensor
from opconform.cases.seeded import MOST_LISTED
from opconform.cases.values import SPECIAL_CLASSES
from opconform.spec.dtypes import NUMPY_DTYPES, Shape
from opconform.spec.tensor import Tensor

# The reference takes the steps one by one, so most sequences are short.
STEPS = (1, 2, 2, 3, 3, 3, 4, 4, 5, 9)
SHORT = (1, 2, 2, 3, 3, 4, 5)


def recurrence(steps: int, batch: int, features: int, hidden: int, damped: bool = False) -> dict[str, Any]:
    """`limit` is for the recurrent weights: PyTorch's initial one, unless the layer is `damped`.

    A damped layer's rows of |weights| sum to about 1/2, so that intervals do not grow from step to step. A
    gradient needs that over a long sequence, since a kernel does not show the states that it went through.
    """
    limit = 1 / hidden if damped else hidden**-0.5
    return {"steps": steps, "batch": batch, "features": features, "hidden": hidden, "limit": limit}


@drawing
def any_recurrence(draw: Draw, gates: int = 1) -> dict[str, Any]:
    """A layer's sizes. At most one of the batch, the features and the hidden units is long."""
    if draw.plain:
        steps, batch, features, hidden = draw.random.sample((2, 3, 4, 5), 4)
        return recurrence(steps, batch, features, hidden)
    batch, features, hidden = (draw.random.choice(SHORT) for _ in range(3))
    if draw.pick(range(8)) == 0:
        # The input, the weights and the states then have one shape, which hides a mix-up from shape checks.
        return recurrence(1, gates * hidden, hidden, hidden)
    steps, long, length = draw.pick(STEPS), draw.pick(range(6)), draw.pick(LENGTHS)
    if long == 0:
        batch = length
    elif long == 1:
        features = length
    elif long < 4:
        hidden = length
    return recurrence(steps, batch, features, hidden, damped=steps * hidden > 100)


@drawing
def weights(draw: Draw, shape: Shape, limit: float) -> Tensor:
    """From -limit to limit, and always finite: a kernel may skip their product with a state of zeros."""
    finite = draw
    if draw.values in SPECIAL_CLASSES:
        finite = copy(draw)
        finite.values = "normal"
    return tensor(finite, shape, -limit, limit)


@drawing
def paired_biases(draw: Draw, shape: Shape) -> Tensor:
    """The input's biases and then the state's. Many libraries lack the second, so often they are 0."""
    biases = weights(draw, shape, 1)
    if draw.pick((False, True)) and biases.data.size <= 10 * MOST_LISTED:
        biases.data[..., shape[-1] // 2 :] = 0
    return biases


@drawing
def sequence_lengths(draw: Draw, batch: int, steps: int, least: int = 1) -> Tensor:
    """Mostly one sequence is whole, as in a padded batch. In a large batch it is the last."""
    lengths = draw.filler.rng.integers(least, steps + 1, batch)
    if batch * steps > MOST_LISTED:
        lengths[-1] = steps
    elif batch > 1 and draw.pick((True, True, False)):
        lengths[draw.random.randrange(batch)] = steps
    return Tensor(draw.dtype, np.asarray(lengths, NUMPY_DTYPES[draw.dtype]))


@drawing
def labels_without(draw: Draw, shape: Shape, classes: int, blank: int) -> Tensor:
    """Any classes but the blank."""
    labels = draw.filler.rng.integers(0, classes - 1, shape)
    return Tensor(draw.dtype, np.asarray(labels + (labels >= blank), NUMPY_DTYPES[draw.dtype]))
