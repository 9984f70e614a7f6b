"""The drawing functions of shapes, for a case that has a given dim, or several, long.

Each call of one in a spec's `draw` is a site. One site gets the case's `Goal`, and the others stay short.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from opconform.cases.chooser import NoSuchChoiceError
from opconform.cases.drawing import USUAL, Draw
from opconform.cases.drawings.indices import MANY_INDICES
from opconform.cases.drawings.recurrent import recurrence
from opconform.cases.drawings.shapes import LENGTHS, MAX_RANK, narrowed
from opconform.cases.series import attention, layers
from opconform.cases.series.contents import WHOLE_CLASSES, SeededContents
from opconform.cases.series.recurrences import RECURRENCES, for_dtype
from opconform.cases.series.steered import short_shape
from opconform.spec.dtypes import Shape
from opconform.spec.functions import with_item
from opconform.spec.tensor import Tensor

SizeOption = TypeVar("SizeOption")

# Indices that do not repeat are listed in a case file, so there are no more than this.
MOST_DISTINCT = 2100


@dataclass(frozen=True)
class Site:
    """How many different cases of each kind it has."""

    long: int
    wide: int = 1
    rows: int = 0
    layers: int = 0
    giant: int = 0
    # Which of its long cases has the op work along the long dim.
    along: int = -1


@dataclass(frozen=True)
class Goal:
    site: int
    # One long dim, several at once, a row as long as a vocabulary, a real layer, or one dim past 2^18.
    kind: Literal["long", "wide", "rows", "layers", "giant"]
    # Which of the site's cases of that kind.
    turn: int
    lengths: tuple[int, ...] = ()
    values: str = "normal"
    tail: int = 1
    # Whether every input that can is to have the long dims. Otherwise some are broadcast.
    everywhere: bool = True
    # Whether an input that is broadcast is stretched along the last axis, so that its gradient is a long sum.
    stretched: bool = False
    # Whether the op is to work along a short axis, so that a reduction's result keeps the long one.
    across: bool = False
    # The sizes of the other dims.
    short: tuple[int, ...] = (1, 2, 2, 3)
    # The least and the greatest value of the first large floating tensor, in place of the usual ones.
    span: tuple[float, float] | None = None

    def among(self, options: Sequence[SizeOption]) -> SizeOption:
        return options[self.turn % len(options)]


class LargeShapes(SeededContents):
    def __init__(self, goal: Goal, site_count: int) -> None:
        super().__init__(goal.values, goal.tail, goal.span)
        self.sites: list[Site] = []
        self._goal, self._site_count = goal, site_count
        self._long_shape: Shape = ()

    def _claim(self, site: Site) -> Goal | None:
        self.sites.append(site)
        return self._goal if len(self.sites) - 1 == self._goal.site else None

    def any_shape(self, draw: Draw, min_rank: int = 0, max_rank: int = MAX_RANK, min_size: int = 0) -> Shape:
        places = _places(min_rank, max_rank)
        goal = self._claim(Site(len(places), rows=1, giant=2)) if places else None
        if not goal:
            return short_shape(draw, min_rank, max(min(max_rank, 2), min_rank), min_size)
        if goal.kind == "long":
            rank, axis = goal.among(places)
            shape = [1] * rank
            others = [other for other in range(rank) if other != axis]
            for other in draw.random.sample(others, min(len(others), 1 if goal.short[0] == 1 else rank)):
                shape[other] = max(draw.random.choice(goal.short), 2)
            shape[axis] = goal.lengths[0]
        else:
            lengths = (2, *goal.lengths) if goal.kind == "rows" else goal.lengths
            if goal.kind == "giant":
                lengths = goal.among(((1, *lengths), (*lengths, 2)))
            rank = min(max(len(lengths), min_rank), max_rank)
            lengths = (1,) * (rank - len(lengths)) + lengths
            shape = [*lengths[: rank - 1], math.prod(lengths[rank - 1 :])]
        self._long_shape = tuple([max(size, min_size) for size in shape])
        return self._long_shape

    def any_broadcast(
        self, draw: Draw, count: int = 2, min_rank: int = 0, max_rank: int = MAX_RANK
    ) -> tuple[Shape, ...]:
        shape = self.any_shape(draw, min_rank, max_rank)
        whole = draw.random.randrange(count)
        return tuple(shape if i == whole else self.any_broadcast_source(draw, shape) for i in range(count))

    def any_broadcast_source(self, draw: Draw, shape: Shape) -> Shape:
        if self._goal.stretched and shape:
            return with_item(shape, -1, 1)
        if self._goal.everywhere:
            return shape
        return narrowed(draw, shape, draw.pick(("scalar", "suffix", "stretched", "one_axis")))

    def default_shapes(self, draw: Draw, count: int, attempt: int, drawn: Shape | None) -> list[Shape]:
        if attempt < 4 or attempt % 2 == 0 or count == 1:
            return USUAL["default_shapes"](draw, count, attempt, drawn)
        # The rules tie the inputs together in some other way: each may have the long dims anywhere.
        random, first = draw.random, self.any_shape(draw, 2, 2) if drawn is None else drawn
        short, rank = min((size for size in first if size > 1), default=2), random.choice((2, 2, 3, 4))
        short = short if drawn or short < min(self._goal.lengths, default=0) else 2
        shapes = [[short] * random.choice((1, rank, rank, rank)) for _ in range(count)]
        for length in {*first} - {short, 1}:
            for shape in random.sample(shapes, random.randint(1, count)):
                shape[random.randrange(len(shape))] = length
        return list(map(tuple, shapes))

    def any_length(self, draw: Draw, least: int = 1, most: int | None = None) -> int:
        """The `most` that a spec gives holds here too."""
        goal, length = self._goal, draw.random.choice(self._goal.short[1:])
        if most is None or most > max(LENGTHS):
            self._claim(Site(1, rows=1))
            # Several long dims go to as many sites.
            after = (len(self.sites) - 1 - goal.site) % max(self._site_count, 1)
            if after < len(goal.lengths):
                length = goal.lengths[after] if self._site_count > 1 else math.prod(goal.lengths)
        return max(least, length if most is None else min(length, most))

    def any_axis(self, draw: Draw, x: Tensor | int) -> int:
        axis = self._long_axis(draw, x)
        return USUAL["any_axis"](draw, x) if axis is None else axis

    def any_axes(self, draw: Draw, x: Tensor | int, min_count: int = 0) -> tuple[int, ...]:
        axis = self._long_axis(draw, x) if min_count <= 1 else None
        return USUAL["any_axes"](draw, x, min_count) if axis is None else (axis,)

    def _long_axis(self, draw: Draw, x: Tensor | int) -> int | None:
        """Work along the long axis is what tiles and accumulators are for, so most cases ask for it."""
        shape = self._long_shape if isinstance(x, int) else x.shape
        if not shape or (isinstance(x, int) and x != len(shape)):
            return None
        if self._goal.kind == "giant" or self._goal.lengths[-1:] == (1,):
            # The last axis is the long one, or else a short one that leaves a large result.
            return draw.pick((-1, len(shape) - 1))
        if self._goal.across:
            return shape.index(min(shape)) - draw.pick((0, len(shape)))
        is_for_sums = self._goal.kind == "rows" or self.values in WHOLE_CLASSES
        if not is_for_sums and draw.random.random() < 0.4:
            return None
        return shape.index(max(shape)) - draw.pick((0, len(shape)))

    def any_parts(self, draw: Draw, shape: Shape, axis: int) -> tuple[int, ...]:
        return (shape[axis], shape[axis] + draw.pick((0, 0, 1)))

    def any_index_shape(self, draw: Draw, selected: Shape, most: int = MANY_INDICES) -> Shape:
        if most != MANY_INDICES:
            return (min(most, MOST_DISTINCT),)
        goal = self._claim(Site(3, wide=0))
        if not goal:
            return (2 if math.prod(selected) > MOST_DISTINCT else 5,)
        n = math.prod(goal.lengths)
        return goal.among(((n,), (2, n), (n, 2)))

    def any_attention(self, draw: Draw, causal: bool) -> dict[str, Any]:
        site = Site(len(attention.long_layers(1)), wide=2, rows=1, layers=len(attention.LAYERS))
        goal = self._claim(site)
        if not goal:
            return attention.SHORT
        if goal.kind == "layers":
            is_causal, layer = goal.among(attention.LAYERS)
        elif goal.kind == "wide":
            is_causal, layer = goal.among(attention.wide_layers(goal.lengths[0], math.prod(goal.lengths[1:])))
        else:
            is_causal, layer = goal.among(attention.long_layers(goal.lengths[0]))
        if causal != is_causal:
            raise NoSuchChoiceError
        return layer

    def any_matmul_shapes(self, draw: Draw) -> tuple[Shape, Shape]:
        goal = self._claim(Site(11, wide=3, rows=2, layers=len(layers.PRODUCTS)))
        if not goal:
            return (2, 3), (3, 2)
        if goal.kind == "layers":
            rows, inner, columns = goal.among(layers.PRODUCTS)
            return (rows, inner), (inner, columns)
        n, few = goal.lengths[0], draw.random.choice((3, 4, 5))
        if goal.kind == "wide":
            m = math.prod(goal.lengths[1:])
            return goal.among((((n, m), (m, 2)), ((2, n), (n, m)), ((n, 2), (2, m))))
        if goal.kind == "rows":
            return goal.among((((1, 2), (2, n)), ((1, n), (n, 2))))
        return goal.among(
            (
                ((n, few), (few, 3)),
                ((few, n), (n, 3)),
                ((3, few), (few, n)),
                ((n, 2, 2), (n, 2, 2)),
                ((2, n, few), (2, few, 2)),
                ((2, 2, n), (2, n, 2)),
                ((2, 2, few), (2, few, n)),
                ((1, n, 2, 2), (1, n, 2, 1)),
                ((n,), (n,)),
                ((n, few), (few,)),
                ((n, 1, 2, 2), (n, 1, 2, 1)),
            )
        )

    def any_convolution(self, draw: Draw, axes: int = 2) -> dict[str, Any]:
        real = layers.CONVOLUTIONS[axes]
        # The first has many channels. The last has as many taps, which is far slower.
        goal = self._claim(Site(len(layers.long_convolutions(1, axes)), wide=2, layers=len(real), along=0))
        if not goal:
            return layers.convolution(2, 2, (4,) * axes)
        if goal.kind == "layers":
            return goal.among(real)
        if goal.kind == "wide":
            return goal.among(layers.wide_convolutions(goal.lengths[0], math.prod(goal.lengths[1:]), axes))
        return goal.among(layers.long_convolutions(goal.lengths[0], axes))

    def any_pooling(self, draw: Draw, axes: int = 2) -> dict[str, Any]:
        real = layers.POOLS[axes]
        goal = self._claim(Site(len(layers.long_pools(1, axes)), wide=2, layers=len(real)))
        if not goal:
            return layers.pool((1, 2, *(4,) * axes), 2)
        if goal.kind == "layers":
            return goal.among(real)
        if goal.kind == "wide":
            return goal.among(layers.wide_pools(goal.lengths, axes))
        return goal.among(layers.long_pools(goal.lengths[0], axes))

    def any_recurrence(self, draw: Draw, gates: int = 1) -> dict[str, Any]:
        goal = self._claim(Site(0, wide=0, layers=len(RECURRENCES)))
        if not goal:
            return recurrence(3, 2, 4, 5)
        return for_dtype(goal.among(RECURRENCES), draw.dtype)

    def any_resizing(self, draw: Draw) -> tuple[Shape, Shape]:
        goal = self._claim(Site(6, wide=2))
        if not goal:
            return (1, 2, 3, 3), (4, 5)
        if goal.kind == "wide":
            shape = (1, 1, 1, *goal.lengths)[-4:]
            quarter = (shape[2] // 4, shape[3] // 4)
            return goal.among(((shape, quarter), ((*shape[:2], *quarter), shape[2:])))
        n, axis = goal.lengths[0], goal.among(range(6))
        if axis < 4:
            shape = with_item((1, 1, 2, 2), axis, n)
            return shape, (shape[2] * 3 // 2, shape[3] * 2)
        return (1, 2, 5, 7), with_item((2, 2), axis - 4, n)


def _places(min_rank: int, max_rank: int) -> list[tuple[int, int]]:
    """A rank and an axis: every axis up to rank 4, and of the highest rank those that no lower one has."""
    ranks = [rank for rank in range(max(min_rank, 1), max_rank + 1) if rank <= 4 or rank == max_rank]
    return [
        (rank, axis)
        for rank in ranks
        for axis in range(rank)
        if rank <= 4 or rank == ranks[0] or axis >= 4 or rank - axis > 4
    ]
