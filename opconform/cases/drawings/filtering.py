"""Tensors for ops that count, pick out or look up elements, and so need zeros and repeats among them."""

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.tensors import tensor
from opconform.spec.dtypes import FLOAT_FORMATS, Array, Shape
from opconform.spec.tensor import Tensor

# None, all, and a few either way: a count that is off by one shows at the ends.
ZERO_SHARES = (0.5, 0.5, 0.5, 0.2, 0.8, 0.97, 0.0, 1.0)
DISTINCT_COUNTS = (1, 2, 3, 3, 5, 8, 30, 1000)


def _without_subnormals(x: Tensor) -> Array:
    """A kernel may read one as zero, which leaves a count in doubt."""
    if x.dtype not in FLOAT_FORMATS:
        return x.data
    sizes = np.abs(x.data.astype(np.float64))
    is_subnormal = (sizes > 0) & (sizes < FLOAT_FORMATS[x.dtype].smallest_normal)
    return np.where(is_subnormal, np.ones_like(x.data), x.data)


@drawing
def tensor_with_zeros(draw: Draw, shape: Shape) -> Tensor:
    """Values of the case's class, of which some, none or all are zero. None is subnormal."""
    data = _without_subnormals(tensor(draw, shape))
    is_zero = draw.filler.rng.random(shape) < draw.pick(ZERO_SHARES)
    kept = np.ones_like(data) if draw.dtype == "bool" else data
    return Tensor(draw.dtype, np.where(is_zero, np.zeros_like(data), kept))


@drawing
def tensor_with_repeats(draw: Draw, shape: Shape, axis: int | None = None) -> Tensor:
    """Values of the case's class, with repeated elements or slices. None is subnormal or NaN."""
    data = _without_subnormals(tensor(draw, shape))
    data = np.where(data != data, np.zeros_like(data), data)
    length = data.size if axis is None else shape[axis]
    if not data.size:
        return Tensor(draw.dtype, data)
    rng = draw.filler.rng
    sources = rng.choice(rng.permutation(length)[: draw.pick(DISTINCT_COUNTS)], length)
    repeated = np.asarray(data.take(sources, axis)).reshape(shape)
    # Slices that differ only in their last element show a comparison that stops early.
    if axis is not None and draw.pick((False, True)):
        repeated.flat[-1] = data.flat[0]
    return Tensor(draw.dtype, repeated)


@drawing
def ascending(draw: Draw, shape: Shape) -> Tensor:
    """Values of the case's class in order along the last axis, often with repeats. None is NaN."""
    drawn = tensor_with_repeats(draw, shape) if draw.pick((False, True)) else tensor(draw, shape)
    data = np.where(drawn.data != drawn.data, np.zeros_like(drawn.data), drawn.data)
    return Tensor(draw.dtype, np.sort(data, -1))


@drawing
def tensor_meeting(draw: Draw, shape: Shape, other: Tensor) -> Tensor:
    """As `tensor`, but about half of the elements are equal to one of `other`."""
    drawn, rng = tensor(draw, shape), draw.filler.rng
    if not other.data.size:
        return drawn
    return Tensor(
        draw.dtype, np.where(rng.random(shape) < 0.5, rng.choice(other.data.ravel(), shape), drawn.data)
    )
