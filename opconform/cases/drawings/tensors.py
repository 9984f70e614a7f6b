"""The contents of tensors."""

import math
import operator

import numpy as np

from opconform.cases.chooser import NoSuchChoiceError
from opconform.cases.drawing import Draw, drawing
from opconform.cases.values import ROUND_CLASSES, SPECIAL_CLASSES, confined, round_numbers
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Shape
from opconform.spec.functions import is_shape
from opconform.spec.tensor import Tensor

MAX_ELEMENTS = 1_000_000
MAX_DIMS = 32
EXTREME_CLASSES = (*SPECIAL_CLASSES, "zeros")


def checked_shape(shape: Shape) -> Shape:
    if is_shape(shape) and len(shape) <= MAX_DIMS and math.prod(filter(None, shape)) <= MAX_ELEMENTS:
        return shape
    if not (isinstance(shape, tuple) and all(type(size) is int for size in shape)):
        raise TypeError(f"{shape!r} is not a shape")
    if any(size < 0 for size in shape):
        raise NoSuchChoiceError
    raise OverflowError(f"a drawn tensor is past the limit of {MAX_ELEMENTS} elements or {MAX_DIMS} dims")


@drawing
def tensor(draw: Draw, shape: Shape, low: float | None = None, high: float | None = None) -> Tensor:
    """Values of the case's class. `low` and `high` hold for every class but NaN, infinity and the edges."""
    values = draw.values
    # Now and then a later input is ordinary beside an extreme first one, or the other way round.
    if draw.tensors_drawn and draw.random.random() < (0.5 if values in EXTREME_CLASSES else 0.2):
        values = "normal"
    draw.tensors_drawn += 1
    array = draw.filler.fill(values, draw.dtype, checked_shape(shape))
    if values in ROUND_CLASSES and draw.dtype in FLOAT_FORMATS and (options := round_numbers(low, high)):
        array = draw.filler.among(options, array.size).reshape(array.shape)
    bounded = low is not None or high is not None
    if bounded and draw.dtype != "bool" and not (values in SPECIAL_CLASSES and draw.dtype in FLOAT_FORMATS):
        array = confined(array, low, high, draw.filler.rng)
    return Tensor(draw.dtype, array.astype(NUMPY_DTYPES[draw.dtype]))


@drawing
def uniform(draw: Draw, shape: Shape, low: float, high: float) -> Tensor:
    """Values spread evenly from `low` up to `high`, whatever the case's class."""
    numbers = np.asarray(draw.filler.rng.uniform(low, high, checked_shape(shape)))
    numbers = numbers if draw.dtype in FLOAT_FORMATS else np.floor(numbers)
    return Tensor(draw.dtype, np.asarray(numbers).astype(NUMPY_DTYPES[draw.dtype]))


@drawing
def integers(
    draw: Draw, shape: Shape, low: int, high: int, distinct: bool = False, ascending: bool = False
) -> Tensor:
    """Whole numbers from `low` to `high`, both included, such as indices. They repeat unless `distinct`."""
    count = math.prod(checked_shape(shape))
    if high - low + 1 < (count if distinct else min(count, 1)):
        raise NoSuchChoiceError
    numbers = np.zeros(0, np.int64)
    if count and distinct:
        numbers = low + draw.filler.rng.choice(high - low + 1, count, replace=False)
    elif count:
        numbers = low + draw.filler.rng.integers(0, operator.index(high - low + 1), count)
    ordered = np.sort(numbers) if ascending else numbers
    return Tensor(draw.dtype, ordered.reshape(shape).astype(NUMPY_DTYPES[draw.dtype]))
