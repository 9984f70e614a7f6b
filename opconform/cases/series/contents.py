"""The values of large cases. Each large tensor comes from a seed."""

import math
from dataclasses import replace

import numpy as np

from opconform.cases.drawing import USUAL, Draw
from opconform.cases.drawings.attention import MOST_PATTERNED, even_gain
from opconform.cases.drawings.tensors import checked_shape
from opconform.cases.seeded import MOST_LISTED, SEEDS, Seeded, ordinary, seed_of, whole_numbers
from opconform.cases.series.steered import Steering
from opconform.cases.values import SPECIAL_CLASSES
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, INTEGER_RANGES, Shape
from opconform.spec.functions import is_shape
from opconform.spec.tensor import Tensor

# How far values reach from the only end of a domain.
SPAN = 4
# The classes of whole numbers. Their sums are exact in float32, and sparse ones in a narrow accumulator too.
WHOLE_CLASSES = ("whole", "sparse")


class SeededContents(Steering):
    def __init__(self, values: str, tail: int, span: tuple[float, float] | None = None) -> None:
        super().__init__()
        self.values, self._tail, self._span = values, tail, span

    def tensor(self, draw: Draw, shape: Shape, low: float | None = None, high: float | None = None) -> Tensor:
        if not _is_large(shape) or self.values in SPECIAL_CLASSES:
            return USUAL["tensor"](draw, shape, low, high)
        usual, floating = ordinary(0, draw.dtype), draw.dtype in FLOAT_FORMATS
        least, most = (0 if self.values == "positive" else usual.low), usual.high
        if self._span and draw.dtype in FLOATS:
            # Weights stay mild, so that results stay in range.
            (least, most), self._span = self._span, None
        if floating and self.values in WHOLE_CLASSES and low is None and high is None:
            # Products of two sparse tensors would nearly all be zero.
            is_sparse = self.values == "sparse" and not any(each.one_in > 1 for each in self.seeds)
            return self._tensor_of(draw, shape, whole_numbers(_any_seed(draw), shape, is_sparse))
        if draw.dtype == "bool" or (low is None and high is None):
            return self._seeded(draw, shape, least, most, self._tail if draw.dtype in FLOATS else 1)
        if low is not None and low > least:
            least, most = low, max(most, low + SPAN)
        if high is not None and high < most:
            least, most = min(least, high - SPAN), high if floating else math.floor(high) + 1
        least = max(least, -math.inf if low is None else low)
        if not floating:
            first, last = INTEGER_RANGES[draw.dtype]
            least, most = max(math.ceil(least), first), min(most, last + 1)
        return self._seeded(draw, shape, least, most)

    def uniform(self, draw: Draw, shape: Shape, low: float, high: float) -> Tensor:
        return self._seeded(draw, shape, low, high)

    def tensor_with(self, draw: Draw, shape: Shape, points: tuple[float, ...]) -> Tensor:
        return self.tensor(draw, shape)

    def tensor_with_zeros(self, draw: Draw, shape: Shape) -> Tensor:
        if not _is_large(shape):
            return USUAL["tensor_with_zeros"](draw, shape)
        return self._whole(draw, shape, draw.pick((2, 2, 3, 100)))

    def tensor_with_repeats(self, draw: Draw, shape: Shape, axis: int | None = None) -> Tensor:
        if not _is_large(shape):
            return USUAL["tensor_with_repeats"](draw, shape, axis)
        return self._whole(draw, shape, draw.pick((2, 7, 100, 600)))

    def tensor_meeting(self, draw: Draw, shape: Shape, other: Tensor) -> Tensor:
        return self.tensor(draw, shape) if _is_large(shape) else USUAL["tensor_meeting"](draw, shape, other)

    def queries_for(self, draw: Draw, shape: Shape, k: Tensor, lead: int | None, limit: float) -> Tensor:
        """The first head's queries come from the keys' own sequence, and so are multiples of keys."""
        keys = seed_of(k.data, self.seeds)
        if lead is None or keys is None or keys.low != -keys.high:
            return self.tensor(draw, shape, -limit, limit)
        length, size = k.shape[2:]
        reach = min(round(keys.high * even_gain(length, size, keys.high**2 / 3), 2), limit)
        aimed = keys.skipping((length - shape[2] + lead) * size)
        return self._tensor_of(draw, shape, replace(aimed, low=-reach, high=reach))

    def key_mask(self, draw: Draw, shape: Shape, queries: int) -> Tensor:
        if math.prod(shape) <= MOST_PATTERNED:
            return USUAL["key_mask"](draw, shape, queries)
        return self.tensor(draw, shape)

    def magnitudes(self, draw: Draw, shape: Shape) -> Tensor:
        # The ends of a domain do not hold for NaN and infinity.
        if self.values in SPECIAL_CLASSES:
            return USUAL["magnitudes"](draw, shape)
        return self.tensor(draw, shape, low=0)

    def probabilities(self, draw: Draw, shape: Shape, margin: float = 0.0) -> Tensor:
        edge = min(max(2 * margin, 1 / 32), 0.5)
        return self._seeded(draw, shape, edge, 1 - edge)

    def filled(self, draw: Draw, shape: Shape, value: float) -> Tensor:
        return self._seeded(draw, shape, value, value)

    def factors(self, draw: Draw, shape: Shape, axes: tuple[int, ...]) -> Tensor:
        """So near to 1 that their product is too."""
        terms = max(math.prod(shape[axis] for axis in axes), 1)
        spread = 2.0 ** -max(terms.bit_length() // 2 - 1, 1)
        if draw.dtype not in FLOAT_FORMATS:
            return self.tensor(draw, shape)
        return self._seeded(draw, shape, 1 - spread, 1 + spread)

    def integers(
        self, draw: Draw, shape: Shape, low: int, high: int, distinct: bool = False, ascending: bool = False
    ) -> Tensor:
        if _is_large(shape) and low <= high and not (distinct or ascending):
            return self._seeded(draw, shape, low, high + 1)
        drawn: Tensor = USUAL["integers"](draw, shape, low, high, distinct, ascending)
        # A few indices into a long axis would seldom reach its end.
        if drawn.data.size and not np.any(drawn.data == high):
            drawn.data.flat[-1] = high
        return drawn

    def any_indices(self, draw: Draw, shape: Shape, size: int) -> Tensor:
        return self.integers(draw, shape, draw.pick((0, 0, 0, -size)), size - 1)

    def _whole(self, draw: Draw, shape: Shape, count: int) -> Tensor:
        """Whole numbers around zero, of at most so many values."""
        least, most = (-2048, 2048) if draw.dtype in FLOAT_FORMATS else INTEGER_RANGES.get(draw.dtype, (0, 1))
        low = max(-(count // 2), least)
        return self._tensor_of(
            draw, shape, Seeded(_any_seed(draw), low, min(low + count, most + 1), whole=True)
        )

    def _seeded(self, draw: Draw, shape: Shape, low: float, high: float, tail: int = 1) -> Tensor:
        return self._tensor_of(draw, shape, Seeded(_any_seed(draw), low, high, tail))

    def _tensor_of(self, draw: Draw, shape: Shape, seeded: Seeded) -> Tensor:
        array = seeded.array(draw.dtype, self._checked(shape))
        if array.size > MOST_LISTED:
            self.seeds.append(seeded)
        return Tensor(draw.dtype, array)

    def _checked(self, shape: Shape) -> Shape:
        return checked_shape(shape)


def _any_seed(draw: Draw) -> int:
    return int(draw.filler.rng.integers(SEEDS))


def _is_large(shape: Shape) -> bool:
    return is_shape(shape) and math.prod(shape) > MOST_LISTED
