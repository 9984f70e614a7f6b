"""Every class of values in each of some shapes, for elementwise ops.

A kernel's vector body, its scalar tail and its paths for broadcasts are separate code, and each may go wrong
on other values. The first series gives a class only a few shapes, so it leaves most of these pairs untried.

An elementwise op may have its elements in any shape. So one case of long vectors is drawn, and is then cut
into a **group** of cases. Their broadcasts are drawn once, for all ops, dtypes and classes.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from types import EllipsisType
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.chooser import Chooser, NoSuchChoiceError
from opconform.cases.drawing import USUAL, Draw
from opconform.cases.drawings.shapes import MAX_RANK
from opconform.cases.generator import CaseId
from opconform.cases.series.steered import Steering, attempts
from opconform.cases.values import FLOAT_CLASSES, SPECIAL_CLASSES
from opconform.spec.dtypes import Shape, TensorType, dtype_name
from opconform.spec.errors import InvalidInputError, UsageError
from opconform.spec.inference import output_types
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor

CLASSES = (*SPECIAL_CLASSES, *(name for name in FLOAT_CLASSES if name not in SPECIAL_CLASSES))
# Of the results. Most leave a tail after whole vectors of any width, in their last dim and in all.
SHAPES: tuple[Shape, ...] = (
    *((7,), (31,), (64,), (131,)),
    *((3, 15), (2, 32), (5, 7), (19, 3)),
    *((3, 1, 19), (1, 3, 9), (3, 7, 3)),
    *((1, 5, 3, 3), (2, 8, 2, 2), (1, 7, 1, 5), (3, 1, 1, 17)),
    (1, 3, 1, 3, 3),
)
LENGTH = sum(map(math.prod, SHAPES))
# A lap has a group for each class, and broadcasts of its own.
MAIN_LAPS = 3
OTHER_LAPS = 1
# A `draw` that gives no vectors in so many attempts has fixed its shapes.
MOST_ATTEMPTS = 20
# Up to so many cases are drawn in both of these shapes, to find one in which nothing else depends on it.
PROBES = 8
VECTOR_PROBE, BLOCK_PROBE = (16,), (2, 2, 8)

# For each of SHAPES, the shapes of the inputs.
_Shapes = tuple[tuple[Shape, ...], ...]
# Where the elements of one input lie in its vector, and its shape.
_Piece = tuple[slice | EllipsisType, Shape]


class _InShape(Steering):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._shape = shape

    def any_shape(self, draw: Draw, min_rank: int = 0, max_rank: int = MAX_RANK, min_size: int = 0) -> Shape:
        # What `draw` never gives, a kernel need not take.
        if min_rank > 1 or max_rank < max(map(len, SHAPES)) or min_size > 1:
            raise NoSuchChoiceError
        return self._shape


class _Alike(_InShape):
    """It gives every input the one shape."""

    def any_broadcast(
        self, draw: Draw, count: int = 2, min_rank: int = 0, max_rank: int = MAX_RANK
    ) -> tuple[Shape, ...]:
        return (self.any_shape(draw, min_rank, max_rank),) * count

    def any_broadcast_source(self, draw: Draw, shape: Shape) -> Shape:
        return shape

    def default_shapes(self, draw: Draw, count: int, attempt: int, drawn: Shape | None) -> list[Shape]:
        return list(self.any_broadcast(draw, count))


class _Vectors(_Alike):
    def __init__(self, values: str, mixed: bool) -> None:
        """Unless `mixed`, every input is of the class."""
        super().__init__((LENGTH,))
        self.values, self._mixed = values, mixed
        # Those that `draw` lets broadcast against each other. They are equal, and are told apart by identity.
        self._broadcast: tuple[Shape, ...] = ()
        self._used: set[int] = set()

    def __call__(self, usual: Callable[..., Any], draw: Draw, *args: Any, **keywords: Any) -> Any:
        draw.filler.thins = False
        if not self._mixed:
            draw.tensors_drawn = 0
        self._used.update(id(shape) for shape in self._broadcast if args and args[0] is shape)
        return super().__call__(usual, draw, *args, **keywords)

    def any_broadcast(
        self, draw: Draw, count: int = 2, min_rank: int = 0, max_rank: int = MAX_RANK
    ) -> tuple[Shape, ...]:
        shapes = super().any_broadcast(draw, count, min_rank, max_rank)
        self._broadcast, self._used = tuple((*shape,) for shape in shapes), set()
        return self._broadcast

    def broadcasts(self, inputs: int) -> bool:
        """Whether each input has a shape of its own from one broadcast."""
        return inputs > 1 and len(self._broadcast) == len(self._used) == inputs


def count(spec: Spec, main: bool) -> int:
    """For an elementwise op."""
    if not _can_be_cut(spec):
        return 0
    return (MAIN_LAPS if main else OTHER_LAPS) * len(CLASSES) * len(SHAPES)


def draw(spec: Spec, which: CaseId) -> Case | None:
    number, position = divmod(which.index, len(SHAPES))
    group = _group(spec, which.seed, which.series, which.dtype, number)
    return group[position] if group else None


@lru_cache(maxsize=1024)
def _can_be_cut(spec: Spec) -> bool:
    """Not if a rule reads the elements, or if `draw` or a rule allows only some ranks or sizes."""
    if not (spec.inferred_from_types and _group(spec, 0, "survey", spec.main_dtype, 0)):
        return False
    return any(_takes_its_shape_as_given(spec, number) for number in range(PROBES))


def _takes_its_shape_as_given(spec: Spec, number: int) -> bool:
    """A `draw` may work out a size or an attribute from its shape, which would not fit a cut case."""
    which = CaseId(0, spec.op, "survey", spec.main_dtype, number)

    def drawn_in(shape: Shape) -> Case | None:
        return next(attempts(spec, which, f"probe {number}", lambda _: _Alike(shape), MOST_ATTEMPTS), None)

    vectors, blocks = drawn_in(VECTOR_PROBE), drawn_in(BLOCK_PROBE)
    if not (vectors and blocks and vectors.attrs == blocks.attrs):
        return False
    wanted = [BLOCK_PROBE if x.shape == VECTOR_PROBE else x.shape for x in vectors.inputs]
    return [x.shape for x in blocks.inputs] == wanted


@lru_cache(maxsize=64)
def _group(spec: Spec, seed: int, series: str, dtype: str, number: int) -> list[Case]:
    lap, values = number // len(CLASSES), CLASSES[number % len(CLASSES)]
    which, key = CaseId(seed, spec.op, series, dtype, number), f"{series} {number}"
    steering = _Vectors(values, mixed=lap > 0)
    for case in attempts(spec, which, key, lambda _: steering, MOST_ATTEMPTS):
        if {x.shape for x in case.inputs} - {()} == {(LENGTH,)}:
            count = len(case.inputs)
            try:
                shapes = _shapes(count, lap if steering.broadcasts(count) else None)
                return list(_cut(spec.taking(case.given), case, shapes))
            except UsageError:
                break
    return []


def _cut(spec: Spec, vectors: Case, shapes: _Shapes) -> Iterator[Case]:
    """Inputs start at the same place in their vectors, so elements that were drawn to meet still do."""
    op, attrs, omitted, values, given = spec.op, vectors.attrs, vectors.omitted, vectors.values, vectors.given
    types = tuple([(dtype_name(x), x.ndim) for x in vectors.inputs])
    for pieces, outputs in _cuts(spec, types, tuple(attrs.items()), shapes):
        inputs = [x[span].reshape(shape) for x, (span, shape) in zip(vectors.inputs, pieces, strict=True)]
        yield Case(op, tuple(inputs), attrs, outputs, (), omitted, values, given=given)


@lru_cache(maxsize=64)
def _cuts(
    spec: Spec, types: tuple[tuple[str, int], ...], attrs: tuple[tuple[str, Any], ...], wanted: _Shapes
) -> list[tuple[list[_Piece], tuple[TensorType, ...]]]:
    """For each case, the piece of each input, and the outputs. An input that is a scalar stays one."""

    def cut(shapes: Sequence[Shape], start: int) -> tuple[list[_Piece], tuple[TensorType, ...]]:
        pieces, inputs = list[_Piece](), []
        for (dtype, rank), shape in zip(types, shapes, strict=True):
            pieces.append((slice(start, start + math.prod(shape)), shape) if rank else (..., ()))
            inputs.append(Tensor(dtype, np.empty(pieces[-1][1], bool)))
        return pieces, output_types(spec, inputs, dict(attrs))

    cuts, start = [], 0
    for whole, shapes in zip(SHAPES, wanted, strict=True):
        try:
            cuts.append(cut(shapes, start))
        except InvalidInputError:
            cuts.append(cut([whole] * len(types), start))
        start += math.prod(whole)
    return cuts


@cache
def _shapes(inputs: int, lap: int | None) -> _Shapes:
    """With a lap, they broadcast against each other, and the walk takes the patterns in turn."""
    if lap is None:
        return tuple((shape,) * inputs for shape in SHAPES)
    drawn = []
    for position, shape in enumerate(SHAPES, lap * len(SHAPES)):
        chooser = Chooser(f"broadcast {position}", position)
        state = Draw(chooser, np.random.default_rng(0), "normal", "float32", False)
        state.steering = _InShape(shape)
        drawn.append(USUAL["any_broadcast"](state, inputs))
    return tuple(drawn)
