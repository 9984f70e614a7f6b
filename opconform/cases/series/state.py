"""Cases about more than values: a second call with the same shapes, and one tensor as two inputs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, islice

import numpy as np

from opconform.cases.case import Case
from opconform.cases.drawing import USUAL, Draw
from opconform.cases.drawings.shapes import MAX_RANK
from opconform.cases.generator import CaseId
from opconform.cases.given import given_case
from opconform.cases.series.steered import Steering, attempts, short_shape
from opconform.spec.dtypes import FLOATS, Array, Shape, dtype_name
from opconform.spec.errors import UsageError
from opconform.spec.functions import with_item
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor

MAIN_CASES = 12
OTHER_CASES = 6
# One case in so many has one tensor as two inputs, if the op allows that.
SHARING = 3
SHARING_TRIES = 6
_LEVEL_DTYPES = ("uint8", "int8")


class _Ordinary(Steering):
    def __init__(self, square: bool) -> None:
        super().__init__()
        # The tensors that were drawn with no domain, and so may hold any other's values.
        self.unbounded: list[Array] = []
        self.square = square

    def any_shape(self, draw: Draw, min_rank: int = 0, max_rank: int = MAX_RANK, min_size: int = 0) -> Shape:
        return short_shape(draw, min_rank, max(min(max_rank, 4), min_rank), min_size)

    def any_matmul_shapes(self, draw: Draw) -> tuple[Shape, Shape]:
        n = draw.pick((2, 5, 17))
        return ((n, n), (n, n)) if self.square else USUAL["any_matmul_shapes"](draw)

    def tensor(self, draw: Draw, shape: Shape, low: float | None = None, high: float | None = None) -> Tensor:
        drawn: Tensor = USUAL["tensor"](draw, shape, low, high)
        if low is None and high is None:
            self.unbounded.append(drawn.data)
        return drawn


def count(spec: Spec, main: bool) -> int:
    return MAIN_CASES if main else OTHER_CASES


def draw(spec: Spec, which: CaseId) -> Case | None:
    key = f"{which.series} {which.dtype} {which.index}"
    if which.index >= MAIN_CASES:
        key = f"{key} {which.seed}"
    several = len(spec.inputs) > 1 or spec.variadic_input is not None
    # Libraries differ on whose gradient a shared tensor gets.
    may_share = which.series.startswith("forward")
    steering = _Ordinary(square=may_share and several and which.index % SHARING == SHARING - 1)
    cases = (case for case in attempts(spec, which, key, lambda _: steering) if not case.empty)
    case = None
    for case in islice(cases, SHARING_TRIES if steering.square else 1):
        if steering.square and (sharing := _sharing(spec, case, steering.unbounded)):
            return sharing
    return case and replace(case, earlier=earlier_inputs(spec, case))


def earlier_inputs(spec: Spec, case: Case) -> tuple[Array, ...]:
    """Other values in the same shapes, for the call before. Empty if none that are valid differ."""
    changes = [_turned_round, _reversed, _halved]
    if any(dtype_name(x) in _LEVEL_DTYPES for x in case.inputs):
        changes.insert(0, _requantised)
    for change in changes:
        inputs = tuple(np.array(change(x), x.dtype, order="C") for x in case.inputs)
        differs = any(x.tobytes() != y.tobytes() for x, y in zip(inputs, case.inputs, strict=True))
        if differs and (other := with_inputs(spec, case, inputs)) and other.outputs == case.outputs:
            return inputs
    return ()


def _reversed(x: Array) -> Array:
    """Along the first axis only, so that rows of coordinates stay whole."""
    return x[::-1] if x.ndim else x


def _halved(x: Array) -> Array:
    return x / 2 if dtype_name(x) in FLOATS else x


def _requantised(x: Array) -> Array:
    """Other levels, zero points and scales, even where one is a scalar. A scale stays positive."""
    if dtype_name(x) in _LEVEL_DTYPES:
        return np.asarray(np.flip(x) ^ x.dtype.type(21))
    return _halved(_reversed(x))


def _turned_round(x: Array) -> Array:
    """In order, sign and size, since an op may be blind to any one of them."""
    if dtype_name(x) in FLOATS:
        return np.asarray(-np.flip(x) / 2)
    return ~x if x.dtype == bool else _reversed(x)


def _sharing(spec: Spec, case: Case, unbounded: Sequence[Array]) -> Case | None:
    for (_, first), (position, second) in combinations(enumerate(case.inputs), 2):
        if first.dtype == second.dtype and any(second is each for each in unbounded):
            shared = with_inputs(spec, case, with_item(case.inputs, position, first))
            if shared:
                return replace(shared, same_tensor=True)
    return None


def with_inputs(spec: Spec, case: Case, inputs: Sequence[Array]) -> Case | None:
    """None if they break a rule."""
    try:
        attrs = {name: value for name, value in case.attrs.items() if name not in case.omitted}
        other = given_case(spec.taking(case.given), inputs, attrs)
    except UsageError:
        return None
    return None if other.broken else other
