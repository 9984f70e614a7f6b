"""Every small shape: all broadcasts and choices of axes over the sizes 1, 2 and 3, up to rank 2.

Rank 3 has the sizes 1 and 2, and a cube of 3. Equal dims hide a wrong axis from a library's own checks.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, permutations, product
from typing import Any

from opconform.cases.case import Case
from opconform.cases.chooser import DEFAULT_CASES
from opconform.cases.drawing import USUAL, Draw
from opconform.cases.drawings.shapes import MAX_RANK
from opconform.cases.generator import CaseId
from opconform.cases.series.steered import Steering, attempts
from opconform.spec.dtypes import Shape
from opconform.spec.functions import FUNCTIONS, broadcasts_to
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor

LOW_RANKS = [shape for rank in range(3) for shape in product((1, 2, 3), repeat=rank)]
SHAPES = [*LOW_RANKS, *product((1, 2), repeat=3), (3, 3, 3)]
# With rank 3, those where one side is whole and the other has fewer dims.
BROADCASTS = [
    *(pair for pair in product(LOW_RANKS, repeat=2) if FUNCTIONS["broadcastable"](*pair)),
    *(
        pair
        for whole, part in product([(2, 2, 2), (1, 1, 1)], [(2,), (1, 2), (2, 1), (2, 2)])
        for pair in ((whole, part), (part, whole))
    ),
]
PRODUCTS = [
    *(((m, k), (k, n)) for m, k, n in product((1, 2, 3), repeat=3)),
    *(((*a, 2), (*b[:-1], 2, *b[-1:])) for a, b in product([(), (2,), (1, 2), (2, 2), (2, 1, 2)], repeat=2)),
]
# The attempts that keep to the case's own scheme.
FAITHFUL_ATTEMPTS = 6


@dataclass(frozen=True)
class _Scheme:
    shapes: tuple[Shape, ...]
    axes: tuple[int, ...] = ()


class _Survey(Steering):
    """It notes the first call of each drawing function."""

    def __init__(self, calls: dict[str, tuple[tuple[Any, ...], dict[str, Any]]]) -> None:
        super().__init__()
        self._calls = calls

    def __call__(self, usual: Callable[..., Any], draw: Draw, *args: Any, **keywords: Any) -> Any:
        self._calls.setdefault(usual.__name__, (args, keywords))
        return usual(draw, *args, **keywords)


class _SmallShapes(Steering):
    def __init__(self, scheme: _Scheme) -> None:
        super().__init__()
        self._shapes, self._axes = scheme.shapes, scheme.axes

    def any_shape(self, draw: Draw, min_rank: int = 0, max_rank: int = MAX_RANK, min_size: int = 0) -> Shape:
        shape = ((1,) * (min_rank - len(self._shapes[0])) + self._shapes[0])[:max_rank]
        return tuple([max(size, min_size) for size in shape])

    def any_length(self, draw: Draw, least: int = 1, most: int | None = None) -> int:
        return max(least, draw.random.randint(1, min(3, most or 3)))

    def any_broadcast(
        self, draw: Draw, count: int = 2, min_rank: int = 0, max_rank: int = MAX_RANK
    ) -> tuple[Shape, ...]:
        shapes = [*self._shapes[:count]]
        while len(shapes) < count:
            shapes.insert(draw.random.randint(0, len(shapes)), draw.random.choice(((), *self._shapes)))
        return tuple(((1,) * (min_rank - len(shape)) + shape)[:max_rank] for shape in shapes)

    def any_broadcast_source(self, draw: Draw, shape: Shape) -> Shape:
        return self._shapes[-1] if broadcasts_to(self._shapes[-1], shape) else shape

    def any_matmul_shapes(self, draw: Draw) -> tuple[Shape, ...]:
        return self._shapes

    def any_axis(self, draw: Draw, x: Tensor | int) -> int:
        return self._own(draw, x)[0] if self._own(draw, x) else USUAL["any_axis"](draw, x)

    def any_axes(self, draw: Draw, x: Tensor | int, min_count: int = 0) -> tuple[int, ...]:
        axes = self._own(draw, x)
        return axes if len(axes) >= min_count else USUAL["any_axes"](draw, x, min_count)

    def any_permutation(self, draw: Draw, x: Tensor | int) -> tuple[int, ...]:
        axes = self._own(draw, x)
        return axes if len(axes) == _rank(x) else USUAL["any_permutation"](draw, x)

    def _own(self, draw: Draw, x: Tensor | int) -> tuple[int, ...]:
        back = draw.pick((0, _rank(x)))
        return tuple(axis - back for axis in self._axes if axis < _rank(x))


def count(spec: Spec, main: bool) -> int:
    """Shapes are handled alike in every dtype."""
    return len(_schemes(spec)) if main else 0


def draw(spec: Spec, which: CaseId) -> Case | None:
    schemes, key = _schemes(spec), f"{which.series} {which.index}"
    if which.index >= len(schemes):
        key = f"{key} {which.seed}"
    others = _at_random(schemes, key)

    def steering(number: int) -> Steering:
        faithful = number < FAITHFUL_ATTEMPTS and which.index < len(schemes)
        return _SmallShapes(schemes[which.index] if faithful else next(others))

    # An attribute that is left to its default is not the scheme's.
    whole = (case for case in attempts(spec, which, key, steering, FAITHFUL_ATTEMPTS) if not case.omitted)
    return next(chain(whole, attempts(spec, which, key, steering)), None) if schemes else None


def _at_random(schemes: list[_Scheme], key: str) -> Iterator[_Scheme]:
    """Most cases take none, and so do not pay for the seeding."""
    chance = random.Random(key)
    while True:
        yield chance.choice(schemes)


@lru_cache(maxsize=1024)
def _schemes(spec: Spec) -> list[_Scheme]:
    calls: dict[str, tuple[tuple[Any, ...], dict[str, Any]]] = {}
    which = CaseId(0, spec.op, "", spec.main_dtype, 0)
    next(attempts(spec, which, "survey", lambda _: _Survey(calls)), None)
    if "any_matmul_shapes" in calls:
        return [_Scheme(pair) for pair in PRODUCTS]
    if "any_broadcast" in calls:
        return [_Scheme(pair) for pair in BROADCASTS]
    if "any_shape" not in calls:
        return []
    args, keywords = calls["any_shape"]
    least = args[0] if args else keywords.get("min_rank", 0)
    shapes = [shape for shape in SHAPES if len(shape) >= least] or LOW_RANKS
    if "any_broadcast_source" in calls:
        schemes = [_Scheme(pair) for pair in BROADCASTS if broadcasts_to(pair[1], pair[0])]
    elif "any_permutation" in calls:
        schemes = [_Scheme((shape,), axes) for shape in shapes for axes in permutations(range(len(shape)))]
    elif "any_axes" in calls:
        schemes = [
            _Scheme((shape,), axes)
            for shape in shapes
            for number in range(len(shape) + 1)
            for axes in combinations(range(len(shape)), number)
        ]
    elif "any_axis" in calls:
        schemes = [_Scheme((shape,), (axis,)) for shape in shapes for axis in range(max(len(shape), 1))]
    else:
        schemes = [_Scheme((shape,)) for shape in shapes if len(shape) <= max(least, 2)]
    return schemes[:DEFAULT_CASES]


def _rank(x: Tensor | int) -> int:
    return x if isinstance(x, int) else len(x.shape)
