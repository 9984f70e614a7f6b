"""Axes, numbers and other attribute values."""

from typing import Any

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.spec.dtypes import FLOATS, INTEGER_RANGES
from opconform.spec.tensor import Tensor


def _rank(x: Tensor | int) -> int:
    return x if isinstance(x, int) else len(x.shape)


def _from_either_end(draw: Draw, axes: list[int], rank: int) -> tuple[int, ...]:
    negative_share = draw.pick((0.0, 0.0, 1.0, 0.5))
    return tuple([axis - rank if draw.random.random() < negative_share else axis for axis in axes])


@drawing
def one_of(draw: Draw, first: Any, *others: Any) -> Any:
    return draw.pick((first, *others))


@drawing
def any_int(draw: Draw, low: int, high: int) -> int:
    """From `low` to `high`, both included."""
    return draw.pick(range(low, high + 1))


@drawing
def any_float(draw: Draw, low: float, high: float) -> float:
    """A number that float32 holds exactly, since many libraries store attributes in it."""
    return float(np.float32(f"{draw.random.uniform(low, high):.3g}"))


@drawing
def any_scalar(draw: Draw, x: Tensor, low: float = -4, high: float = 4) -> float:
    """A small number that the dtype of `x` holds exactly."""
    if x.dtype in FLOATS:
        return draw.pick(range(int(low * 4), int(high * 4) + 1)) / 4
    least, most = INTEGER_RANGES.get(x.dtype, (0, 1))
    return draw.pick(range(max(int(low), least), min(int(high), most) + 1))


@drawing
def any_axis(draw: Draw, x: Tensor | int) -> int:
    """An axis of a tensor, or of that many dims, counted from either end."""
    return draw.pick(range(-_rank(x), _rank(x)))


@drawing
def any_axes(draw: Draw, x: Tensor | int, min_count: int = 0) -> tuple[int, ...]:
    """Distinct axes: none, one, several or all, in any order and counted from either end."""
    rank, random = _rank(x), draw.random
    count = draw.pick((0, 1, 1, 1, 1, 2, 2, random.randint(0, rank), rank))
    axes = random.sample(range(rank), min(max(count, min_count, draw.plain), rank))
    return _from_either_end(draw, sorted(axes) if draw.pick((True, True, False)) else axes, rank)


@drawing
def any_permutation(draw: Draw, x: Tensor | int) -> tuple[int, ...]:
    return _from_either_end(draw, draw.random.sample(range(_rank(x)), _rank(x)), _rank(x))
