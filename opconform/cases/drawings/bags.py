"""Where the bags of a list of indices start."""

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.spec.dtypes import Shape
from opconform.spec.tensor import Tensor


@drawing
def any_offsets(draw: Draw, shape: Shape, total: int) -> Tensor:
    """A vector that rises from 0 to at most `total`. Some bags are empty."""
    offsets = np.sort(draw.filler.rng.integers(0, total + 1, shape))
    offsets[:1] = 0
    return Tensor(draw.dtype, offsets.astype(draw.dtype))
