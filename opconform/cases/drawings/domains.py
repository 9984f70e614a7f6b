"""Tensors that stay in a domain for every class of values, NaN and infinity included."""

from copy import copy

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.tensors import tensor
from opconform.cases.values import SPECIAL_CLASSES
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Shape
from opconform.spec.tensor import Tensor


@drawing
def magnitudes(draw: Draw, shape: Shape) -> Tensor:
    """Values that are never negative, such as variances."""
    return Tensor(draw.dtype, np.asarray(np.abs(tensor(draw, shape).data)))


@drawing
def probabilities(draw: Draw, shape: Shape, margin: float = 0.0) -> Tensor:
    """Values from 0 to 1, at least `margin` from both. With none, half of the cases have only 0 and 1."""
    finite = draw
    if draw.values in SPECIAL_CLASSES:
        finite = copy(draw)
        finite.values = "normal"
    sizes = np.abs(tensor(finite, shape).data.astype(np.float64))
    # Small sizes land near 0, and large ones near 1.
    shares, limits = sizes / (1 + sizes), FLOAT_FORMATS[draw.dtype]
    if margin:
        # Twice the margin, so that rounding to the dtype cannot cross it.
        low, high = max(2 * margin, limits.smallest_normal), 1 - max(2 * margin, limits.roundoff)
        shares = np.clip(shares, low, high)
    elif draw.pick((False, True)):
        shares = draw.filler.rng.random(shape) < 0.5
    return Tensor(draw.dtype, np.asarray(shares).astype(NUMPY_DTYPES[draw.dtype]))
