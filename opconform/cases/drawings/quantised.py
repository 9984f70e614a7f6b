"""Quantised tensors, with scales and zero points that suit them. Most results then do not saturate.

Large cases have the classes in `SEEDED_CLASSES`. There a tensor comes from `tensor` or `integers` unchanged,
so that a seed can stand for it.
"""

import math
from copy import copy

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.operands import tensor_fitting
from opconform.cases.drawings.tensors import integers, tensor
from opconform.cases.values import SPECIAL_CLASSES
from opconform.reference.primitives.quantisation import spread
from opconform.spec.dtypes import FLOAT_FORMATS, INTEGER_RANGES, NUMPY_DTYPES, Array, Shape
from opconform.spec.tensor import Tensor

SEEDED_CLASSES = ("normal", "positive", "whole", "sparse")
# Scales are powers of two, so that arithmetic on them is exact and its ties are judged.
TIE_CLASSES = ("ties", "halves", "whole", "large_whole", "zeros", "far_above", "edge")
# Levels lie within a few steps of the zero point. Their sums are short numbers, and many of those are ties.
NARROW_CLASSES = ("ties", "halves", "small", "zeros")
NARROW_WIDTH = 6
# Levels lie at the ends of the range, where two products overflow 16 bits.
END_CLASSES = ("positive", "negative", "far_above", "far_below", "huge", "edge")
# By class, the power of two by which scales differ from the usual. float16 has no room for it.
SCALE_EXPONENTS = {"tiny": -20, "huge": 16, "moderate": 4, "large_whole": 6}
# The real numbers that the levels usually span.
USUAL_SPAN = 4
# An output's range over the reach of its results. One in six is too narrow, so that results saturate.
HEADROOMS = (1.3, 1.3, 1.3, 1.3, 1.6, 0.7)
LEAST_FLOAT16_SCALE = 2.0**-13


def _typed(draw: Draw, array: Array) -> Tensor:
    return Tensor(draw.dtype, np.asarray(array).astype(NUMPY_DTYPES[draw.dtype]))


def _numbers(x: Tensor) -> Array:
    return x.data.astype(np.float64)


def _count(dtype: str) -> int:
    """How many steps of 1 its range spans."""
    if dtype in FLOAT_FORMATS:
        return int(2 * FLOAT_FORMATS[dtype].largest)
    first, last = INTEGER_RANGES[dtype]
    return last - first + 1


@drawing
def any_levels(draw: Draw, shape: Shape) -> Tensor:
    """A quantised tensor: spread over the dtype's range, within a few steps, or at the ends."""
    if draw.dtype in FLOAT_FORMATS:
        return tensor(draw, shape)
    first, last = INTEGER_RANGES[draw.dtype]
    if draw.values in NARROW_CLASSES:
        low = draw.random.randint(first, last - NARROW_WIDTH)
        return integers(draw, shape, low, low + NARROW_WIDTH)
    if draw.values not in END_CLASSES:
        return integers(draw, shape, first, last)
    end, width = draw.pick(("top", "bottom", "both")), draw.pick((1, _count(draw.dtype) // 8))
    if draw.values == "positive":
        return integers(draw, shape, last - _count(draw.dtype) // 2 + 1, last)
    inward = _numbers(integers(draw, shape, 0, width))
    at_top = draw.filler.rng.random(shape) < {"top": 1, "bottom": 0, "both": 0.5}[end]
    return _typed(draw, np.where(at_top, last - inward, first + inward))


@drawing
def any_zero_points(draw: Draw, shape: Shape, x: Tensor | None = None) -> Tensor:
    """Near the middle of the range, at an end, or anywhere. Those of a narrow `x` lie among its levels."""
    if draw.dtype in FLOAT_FORMATS:
        return integers(draw, shape, 0, 0)
    first, last = INTEGER_RANGES[draw.dtype]
    if x is not None and x.data.size and draw.values in NARROW_CLASSES:
        return integers(draw, shape, int(_numbers(x).min()), int(_numbers(x).max()))
    middle, near = (first + last + 1) // 2, max(_count(draw.dtype) // 32, 1)
    around = (middle - near, middle + near)
    # A long sum shows each of its terms only if they cancel.
    if draw.values == "normal":
        return integers(draw, shape, *around)
    others = ((middle, middle), (first, first), (last - near, last), (first, last))
    return integers(draw, shape, *draw.pick((*(around,) * 3, *others)))


@drawing
def ordinary_tensor(draw: Draw, shape: Shape, low: float, high: float) -> Tensor:
    """Numbers from `low` to `high` in every class of values, as a parameter that is calibrated is."""
    ordinary = copy(draw)
    ordinary.values = "normal"
    return tensor(ordinary, shape, low, high)


def _scales_near(draw: Draw, shape: Shape, size: float) -> Tensor:
    """One scale is within a factor of √2 of `size`. Several differ by more, so that a wrong one shows."""
    size = min(max(size, LEAST_FLOAT16_SCALE), 2.0**12) if draw.dtype == "float16" else size
    count = math.prod(shape)
    if draw.values in TIE_CLASSES and (count == 1 or draw.values not in SEEDED_CLASSES):
        lower = draw.filler.rng.integers(0, 2, shape) if count > 1 else np.zeros(shape)
        return _typed(draw, 2.0 ** (round(math.log2(size)) - lower))
    return ordinary_tensor(draw, shape, size * (0.7 if count == 1 else 0.5), size * 1.4)


@drawing
def any_level_scales(draw: Draw, shape: Shape, levels: Tensor | int) -> Tensor:
    """For a tensor of the dtype of `levels`, or of that many levels."""
    count = levels if isinstance(levels, int) else _count(levels.dtype)
    exponent = 0 if draw.dtype == "float16" else SCALE_EXPONENTS.get(draw.values, 0)
    return _scales_near(draw, shape, 2.0**exponent * USUAL_SPAN / count)


@drawing
def output_scale(draw: Draw, shape: Shape, zero_point: Tensor, reach: float, *scales: Tensor) -> Tensor:
    """One that holds results of up to `reach` times the inputs' `scales`, much as calibration gives."""
    step = math.prod(float(_numbers(each).mean()) for each in scales if each.data.size)
    if draw.values in NARROW_CLASSES:
        # Results are a few times `step`, so a half or a quarter of them are ties.
        return _scales_near(draw, shape, step * max(draw.pick((2, 2, 4)), reach / 64))
    first, last = INTEGER_RANGES[zero_point.dtype]
    room = max(last - _numbers(zero_point).min(), _numbers(zero_point).max() - first)
    return _scales_near(draw, shape, step * max(reach, 1) / room * draw.pick(HEADROOMS))


def _offset_and_size(x: Tensor, zero_point: Tensor) -> tuple[float, float]:
    """In steps: how far the mean level is from the zero point, and how far a typical level is."""
    if not x.data.size or not zero_point.data.size:
        return 0.0, 0.0
    levels = _numbers(x)
    offset = math.sqrt(np.square(levels.mean() - _numbers(zero_point)).mean())
    return offset, math.hypot(offset, levels.std())


@drawing
def reach_of_levels(draw: Draw, x: Tensor, zero_point: Tensor, terms: int = 1) -> float:
    """In steps, the size that few means of so many levels exceed."""
    offset, size = _offset_and_size(x, zero_point)
    return offset + 2 * math.sqrt(max(size**2 - offset**2, 0) / terms)


@drawing
def reach_of_products(
    draw: Draw, a: Tensor, a_zero_point: Tensor, b: Tensor, b_zero_point: Tensor, terms: int = 1
) -> float:
    """The same for sums of so many products."""
    offset, size = np.multiply(_offset_and_size(a, a_zero_point), _offset_and_size(b, b_zero_point))
    return float(terms * offset + 2 * math.sqrt(terms * max(size**2 - offset**2, 0)))


@drawing
def any_reals(
    draw: Draw,
    shape: Shape,
    scale: Tensor,
    zero_point: Tensor,
    axis: int = 0,
    block_size: int = 0,
    ends: tuple[int, int] | None = None,
) -> Tensor:
    """Numbers to quantise: on levels, between them, at ties, and just past the `ends` of the range."""
    x, rng = tensor(draw, shape), draw.filler.rng
    if draw.values in (*SEEDED_CLASSES, "wide"):
        return x
    step, zero = (spread(_numbers(each), shape, axis, block_size) for each in (scale, zero_point))
    if zero_point.dtype in FLOAT_FORMATS:
        return _typed(draw, _numbers(tensor_fitting(draw, shape, zero_point.dtype)) * step)
    first, last = ends or INTEGER_RANGES[zero_point.dtype]
    levels = rng.integers(first - 1, last + 2, shape).astype(np.float64)
    if draw.values in NARROW_CLASSES:
        levels = zero + rng.integers(-NARROW_WIDTH, NARROW_WIDTH, shape)
    elif draw.values in END_CLASSES:
        levels = rng.choice((first, last), shape) + rng.integers(-3, 3, shape)
    fractions = (
        rng.choice((0, 0.25, 0.5, 0.5, 0.75), shape) if draw.values in TIE_CLASSES else rng.random(shape)
    )
    reals = (levels - zero + fractions) * step
    if draw.values not in SPECIAL_CLASSES:
        return _typed(draw, reals)
    return _typed(draw, np.where(np.abs(_numbers(x)) < 10, reals, _numbers(x)))


@drawing
def any_multipliers(draw: Draw, shape: Shape) -> Tensor:
    """Real scales of many sizes: ordinary ones, powers of two, and those that round up to a power of two."""
    if draw.values in SEEDED_CLASSES:
        return tensor(draw, shape, 2.0**-12, draw.pick((0.5, 2)))
    rng = draw.filler.rng
    fractions = rng.uniform(0.5, 1, shape)
    if draw.values in TIE_CLASSES:
        fractions = 1 - 2.0 ** -rng.choice((1, 2, 24, 31, 32, 33, 53), shape)
    return _typed(draw, np.ldexp(fractions, rng.integers(-28, draw.pick((0, 8)), shape)))
