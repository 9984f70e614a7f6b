"""One test case."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np

from opconform.cases.seeded import Seeded
from opconform.graphs.graph import Graph
from opconform.spec.combinations import SEPARATOR
from opconform.spec.dtypes import Array, TensorType, dtype_name
from opconform.spec.model import Spec
from opconform.spec.options import extensions_used, options_given
from opconform.spec.tensor import Tensor

_SIZE = attrgetter("size")


@dataclass(slots=True)
class Case:
    """It is never changed. Freezing it would make it several times as slow to create."""

    op: str
    inputs: tuple[Array, ...]
    # Every attribute, those left to their default included. An optional one is here only if it is given.
    attrs: Mapping[str, Any] = field(default_factory=dict)
    outputs: tuple[TensorType, ...] = ()
    dy: tuple[Array, ...] = ()
    omitted: frozenset[str] = frozenset()
    # The class of values that the inputs were drawn from. With one, their elements count as independent.
    values: str = ""
    # For invalid input: the rule that it breaks, and whether that rule reads the tensors' contents.
    broken: str | None = None
    broken_by_data: bool = False
    # What its large tensors were made from. A tensor that one of them gives is written as that seed.
    seeds: tuple[Seeded, ...] = ()
    # The inputs of a call that is made just before, with the same attributes and in the same memory.
    earlier: tuple[Array, ...] = ()
    # Whether inputs that are equal are passed as one tensor.
    same_tensor: bool = False
    # What a case file says that every route sums in, unless the route says so itself.
    accumulator: str = "float32"
    # The names of the optional inputs, which are the last of `inputs`.
    given: tuple[str, ...] = ()
    # With this, `inputs` are its feeds and `outputs` its outputs. `op` is only what it is filed under.
    graph: Graph | None = None
    # Counted when first asked for.
    _elements: int = field(default=-1, init=False, repr=False, compare=False)

    @property
    def empty(self) -> bool:
        types = self.graph.types.values() if self.graph else self.outputs
        return 0 in map(_SIZE, self.inputs) or any(0 in y.shape for y in types)

    @property
    def arrays(self) -> tuple[Array, ...]:
        """All that the results are computed from."""
        return (*self.inputs, *self.dy, *(self.graph.constants.values() if self.graph else ()))

    @property
    def elements(self) -> int:
        if self._elements < 0:
            self._elements = sum(map(_SIZE, self.arrays))
        return self._elements

    @property
    def elements_with_outputs(self) -> int:
        count = self.elements
        for y in self.outputs:
            count += math.prod(y.shape)
        return count


def input_labels(spec: Spec, case: Case) -> list[str]:
    """For each of its inputs, a label such as "x" or "xs[0]"."""
    if case.graph:
        return list(case.graph.inputs)
    return spec.taking(case.given).input_labels(len(case.inputs))


def input_names(spec: Spec, case: Case) -> list[str]:
    """For each of its inputs, the name in the spec."""
    return spec.taking(case.given).input_names(len(case.inputs))


def options_used(spec: Spec, case: Case) -> list[str]:
    """Those that a route needs, to take it. Invalid input is to be refused in any range."""
    if not spec.options:
        return []
    spec = spec.taking(case.given)
    extensions = [] if case.broken else extensions_used(spec, list(map(Tensor.of, case.inputs)), case.attrs)
    return [*options_given(spec, case.attrs), *extensions]


def earlier_cotangents(dy: Sequence[Array]) -> tuple[Array, ...]:
    """Those of the earlier call. They differ too, since the gradient of a linear op reads nothing else."""
    return tuple(np.asarray(-array) for array in dy)


def originals(inputs: Sequence[Array]) -> list[int]:
    """For each input, the position of the first that is equal to it."""
    contents = [(x.dtype, x.shape, x.tobytes()) for x in inputs]
    return list(map(contents.index, contents))


def has_equal_inputs(case: Case) -> bool:
    return len(set(originals(case.inputs))) < len(case.inputs)


def case_dtype(spec: Spec, case: Case) -> str:
    """The dtype, or the combination of dtypes, that a case is counted under."""
    if case.graph:
        return dtype_name(case.inputs[0])
    bound = bound_by(spec, case)
    if len(spec.types) <= 1:
        return next(iter(bound.values()), dtype_name(case.inputs[0]))
    if len(bound) < len(spec.types):
        # No input has some variable, so any dtype for it will do.
        bound = {**spec.bound([*spec.combinations_with(bound), spec.main_dtype][0]), **bound}
    return SEPARATOR.join(bound[variable] for variable in spec.types)


def bound_by(spec: Spec, case: Case) -> dict[str, str]:
    """For each type variable that an input of the case has, the dtype of the first such input."""
    positions = _first_of_each_variable(spec.taking(case.given), len(case.inputs))
    return {variable: dtype_name(case.inputs[position]) for variable, position in positions.items()}


@lru_cache(maxsize=1024)
def _first_of_each_variable(spec: Spec, inputs: int) -> Mapping[str, int]:
    positions: dict[str, int] = {}
    for position, name in zip(range(inputs), spec.input_names(inputs), strict=True):
        if name in spec.inputs and spec.inputs[name].dtype in spec.types:
            positions.setdefault(spec.inputs[name].dtype, position)
    return positions
