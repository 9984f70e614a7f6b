"""The reference for one case, computed only at the levels and for the conventions that are asked for."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.judge.elements import unjudged
from opconform.reference.engine import forward, gradient
from opconform.reference.resuming import ScanStates
from opconform.reference.value import SPECIAL, UNJUDGED, Mode, Value
from opconform.spec.dtypes import Array, TensorType
from opconform.spec.inference import declared_types
from opconform.spec.library import SpecLibrary
from opconform.spec.open_dims import without_open_sizes
from opconform.spec.tensor import Tensor

Variant = tuple[tuple[str, str], ...]
ReferenceValues = tuple[Value | None, ...]
# A narrow accumulator travels as one more entry of a variant. No convention can have this name.
ACCUMULATOR = "route.accumulator"
NOT_ORDINARY = SPECIAL | UNJUDGED


class _ReadConventions(dict[str, str]):
    """Notes which conventions an evaluation reads, so that its result can serve the variants that agree."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        self.read: set[tuple[str, str]] = set()

    def __getitem__(self, name: str) -> str:
        self.read.add((name, super().__getitem__(name)))
        return super().__getitem__(name)


def variants(
    conventions: Mapping[str, Mapping[str, str]], declared: Mapping[str, str], accumulator: str = "float32"
) -> list[Variant]:
    """Every choice of conventions that a route may follow."""
    options = [[declared[name]] if name in declared else list(known) for name, known in conventions.items()]
    return [
        summing_in(accumulator, tuple(zip(conventions, choice, strict=True))) for choice in product(*options)
    ]


def summing_in(accumulator: str, variant: Variant) -> Variant:
    return variant if accumulator == "float32" else (*variant, (ACCUMULATOR, accumulator))


def conventions_of(variant: Variant) -> Variant:
    return tuple(entry for entry in variant if entry[0] != ACCUMULATOR)


def _always(judgement: object) -> bool:
    return True


class Expectation:
    def __init__(
        self, library: SpecLibrary, case: Case, of_gradient: bool = False, shown: Array | None = None
    ) -> None:
        """`shown` has the states of scans that a kernel returned, as `ScanStates` holds them."""
        self.library = library
        self.case = case
        self.spec = library[case.op].taking(case.given)
        self.of_gradient = of_gradient
        # Whether the answer comes from running the steps of the op's formula one by one.
        self.by_steps = False
        # Whether the case is a stack of others.
        self.is_stack = False
        self._computed: list[tuple[tuple[bool, str], set[tuple[str, str]], ReferenceValues]] = []
        # Those that were asked for first.
        self.first_values: ReferenceValues = ()
        self._judged: dict[Value, Array] = {}
        # The kinds of floating sum that the evaluations so far have met.
        self.sums_met: set[str] = set()
        self._shown = shown
        # By the `id` of the values of an evaluation, its scans' states, if their intervals grew.
        self._grown: dict[int, ScanStates] = {}
        self._stepwise: Expectation | None = None
        self._ordinary: bool | None = None
        # By variant, the contents of the last answer and what the judge made of it. Routes often agree.
        self.last_judged: dict[Variant, Any] = {}
        # Asked of a wrong value, before two more references tell if a narrow accumulator accounts for it.
        self.narrow_matters: Callable[[Any], bool] = _always

    @property
    def alone(self) -> "Expectation":
        """One whose reference is computed from this case and no other."""
        return self

    @cached_property
    def labels(self) -> list[str]:
        if self.of_gradient:
            return [f"d{name}" for name in self.spec.input_labels(len(self.case.inputs))]
        return self.spec.output_labels(len(self.case.outputs))

    @cached_property
    def predictable(self) -> tuple[TensorType, ...]:
        """What inference can be asked for: the types of the outputs, with ANY_SIZE for each open dim."""
        if not self.spec.has_open_dims:
            return self.case.outputs
        declared = declared_types(self.spec, list(map(Tensor.of, self.case.inputs)), self.case.attrs)
        return tuple(map(without_open_sizes, declared))

    def accumulator(self, variant: Variant) -> str:
        """What the route declares, or else the case's file."""
        return variant[-1][1] if variant and variant[-1][0] == ACCUMULATOR else self.case.accumulator

    def prepare(self, variant: Variant) -> None:
        """Computes what judging will need, and raises what `values` would."""
        self.values(variant)

    def plainly_passes(self, variant: Variant, answer: Sequence[Any]) -> bool:
        """Whether it is known to pass without being judged element by element."""
        return False

    def values(self, variant: Variant, approximate: bool = False) -> ReferenceValues:
        accumulator = self.accumulator(variant)
        for level, read, expected in self._computed:
            if level == (approximate, accumulator) and read.issubset(variant):
                return expected
        conventions, case, states = _ReadConventions(variant), self.case, ScanStates(self._shown)
        mode = Mode(
            conventions,
            approximate,
            accumulator=accumulator,
            drawn=bool(case.values),
            by_steps=self.by_steps,
            stacked=self.is_stack,
            sums_met=self.sums_met,
            scan_states=None if self.of_gradient else states,
        )
        if self.of_gradient:
            expected = gradient(self.library, self.spec, case.inputs, case.attrs, case.dy, mode)
        else:
            expected = forward(self.library, self.spec, case.inputs, case.attrs, mode)
            if states.has_grown:
                self._grown[id(expected)] = states
        self._computed.append(((approximate, accumulator), conventions.read, expected))
        self.first_values = self.first_values or expected
        return expected

    def stepwise(self, variant: Variant, answer: Sequence[Array]) -> "Expectation | None":
        """With each step of a scan starting from the state in this answer, if that may be sharper.

        The answer has the right types.
        """
        if not self._grown:
            return None
        expected = self.values(variant)
        numbers = [None if y is None else y.numbers_in_scan for y in expected]
        if id(expected) not in self._grown or all(each is None for each in numbers):
            return None
        shown, last = self._grown[id(expected)].shown_by(numbers, answer), self._stepwise
        # The routes of a library mostly give the same answer.
        if last is None or last._shown is None or not np.array_equal(last._shown, shown, equal_nan=True):
            self._stepwise = Expectation(self.library, self.case, shown=shown)
            self._stepwise.by_steps = self.by_steps
        return self._stepwise

    @property
    def ordinary(self) -> bool:
        """Whether the case has no empty tensor, NaN or infinity, and no overflowed or undefined result.

        Results are known only if a route has asked for their `values`.
        """
        if self._ordinary is None:
            self._ordinary = self._has_ordinary_input() and self._has_ordinary_results()
        return self._ordinary

    def _has_ordinary_input(self) -> bool:
        for x in self.case.arrays:
            if np.count_nonzero(np.isfinite(x)) < x.size:
                return False
        return not self.case.empty

    def _has_ordinary_results(self) -> bool:
        return not any(y is not None and y.has_flag(NOT_ORDINARY) for y in self.first_values)

    def judged(self, value: Value) -> Array:
        """The elements of one of its strict `values` that have a right answer. Every route asks."""
        if value not in self._judged:
            self._judged[value] = ~unjudged(value, self.case.arrays)
        return self._judged[value]
