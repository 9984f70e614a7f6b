"""One reference for many small cases of an elementwise op.

A NumPy call on a few elements costs as much as one on a thousand. So the inputs of cases that differ only in
their shapes and values are flattened and joined into a stack, which is itself a case of the op. The usual
reference runs once on that, and so does most of the judging. Each case reads its own stretch of the result.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from opconform.cases.case import Case, input_names
from opconform.cases.values import SPECIAL_CLASSES
from opconform.judge.expectation import Expectation, ReferenceValues, Variant
from opconform.judge.screening import Screen
from opconform.reference.value import UNSTACKABLE, Value
from opconform.spec.dtypes import Array, Shape, TensorType
from opconform.spec.errors import UsageError
from opconform.spec.functions import broadcasts_to
from opconform.spec.model import Spec

# A larger case gains nothing, and would pay for the NaN and the subnormal numbers of the others.
MOST_ELEMENTS = 1000

Expect = Callable[[Case], Expectation]
_broadcasts_to = lru_cache(maxsize=4096)(broadcasts_to)


class _Stack:
    def __init__(self, cases: Sequence[Case], expect: Expect) -> None:
        first, shapes = cases[0], [case.outputs[0].shape for case in cases]
        self.ends = [*accumulate(map(math.prod, shapes), initial=0)]
        columns = zip(*[case.inputs + case.dy for case in cases], strict=True)
        arrays, count = tuple(_joined(column, shapes) for column in columns), len(first.inputs)
        outputs = tuple(TensorType(y.dtype, (self.ends[-1],)) for y in first.outputs)
        self.expect = expect
        self.whole = expect(replace(first, inputs=arrays[:count], dy=arrays[count:], outputs=outputs))
        self.whole.is_stack = True
        self._is_refused = False
        self._screens: dict[Variant, Screen | None] = {}

    def values(self, variant: Variant, approximate: bool) -> ReferenceValues | None:
        """None if a rule refuses the stack, as one that asks for a scalar does."""
        try:
            return None if self._is_refused else self.whole.values(variant, approximate)
        except UsageError:
            self._is_refused = True
            return None

    def screen(self, variant: Variant) -> Screen | None:
        if variant not in self._screens:
            values = self.values(variant, False)
            self._screens[variant] = Screen(self.whole.case, values, self.ends) if values else None
        return self._screens[variant]


class StackedExpectation(Expectation):
    """That of a case in a stack. A failure is judged again on the case alone, as a replay will judge it."""

    def __init__(self, case: Case, stack: _Stack, position: int) -> None:
        whole = stack.whole
        super().__init__(whole.library, case, whole.of_gradient)
        self.by_steps = whole.by_steps
        self._stack, self._position = stack, position
        self._alone: Expectation | None = None
        # By the `id` of the stack's values.
        self._parts: dict[int, ReferenceValues] = {}

    @property
    def alone(self) -> Expectation:
        self._alone = self._alone or self._stack.expect(self.case)
        return self._alone

    def prepare(self, variant: Variant) -> None:
        screen = self._stack.screen(variant)
        if not (screen and screen.stackable[self._position]):
            self.values(variant)
        elif self._ordinary is None:
            self._ordinary = screen.ordinary[self._position]

    def plainly_passes(self, variant: Variant, answer: Sequence[Any]) -> bool:
        screen = self._stack.screen(variant)
        return screen is not None and screen.passes(self._position, self.case.outputs[0].shape, answer)

    def values(self, variant: Variant, approximate: bool = False) -> ReferenceValues:
        whole = self._stack.values(variant, approximate)
        parts = whole and (self._parts.get(id(whole)) or self._parts_of(whole))
        expected = parts or self.alone.values(variant, approximate)
        self.first_values = self.first_values or expected
        return expected

    def _parts_of(self, whole: ReferenceValues) -> ReferenceValues | None:
        """None if they may differ from what the case gives alone."""
        shape, span = (
            self.case.outputs[0].shape,
            slice(*self._stack.ends[self._position : self._position + 2]),
        )
        parts = tuple([None if y is None else _part(y, span, shape) for y in whole])
        for y in parts:
            if y is not None and y.has_flag(UNSTACKABLE):
                return None
        self._parts[id(whole)] = parts
        return parts


def stacked(spec: Spec, cases: Sequence[Case], of_gradient: bool, expect: Expect) -> list[Expectation]:
    """For cases of one elementwise op. Those that can share a stack do, and `expect` serves the others."""
    alike = defaultdict[Hashable, list[int]](list)
    for position, case in enumerate(cases):
        if _fits_a_stack(spec, case, of_gradient):
            alike[_kind(case)].append(position)
    members: list[Expectation | None] = [None] * len(cases)
    for positions in (each for each in alike.values() if len(each) > 1):
        stack = _Stack([cases[position] for position in positions], expect)
        for place, position in enumerate(positions):
            members[position] = StackedExpectation(cases[position], stack, place)
    return [member or expect(case) for member, case in zip(members, cases, strict=True)]


def _fits_a_stack(spec: Spec, case: Case, of_gradient: bool) -> bool:
    if case.graph or not case.outputs or math.prod(shape := case.outputs[0].shape) > MOST_ELEMENTS:
        return False
    for position, x in enumerate(case.inputs):
        if x.shape != shape:
            # The gradient of an input that is broadcast is a sum.
            is_summed = of_gradient and input_names(spec, case)[position] in spec.gradient
            if is_summed or not _broadcasts_to(x.shape, shape):
                return False
    return len(case.outputs) == 1 or all(y.shape == shape for y in case.outputs)


def _kind(case: Case) -> Hashable:
    """What the cases of a stack share. Special values keep to their own, since they slow every step."""
    # Their text tells 0.0 from -0.0.
    attrs = repr(case.attrs) if case.attrs else ""
    return (
        attrs,
        case.given,
        case.accumulator,
        case.values in SPECIAL_CLASSES,
        *[x.dtype for x in case.inputs],
    )


def _joined(arrays: Sequence[Array], shapes: Sequence[Shape]) -> Array:
    """Each is broadcast to its shape first."""
    pairs = zip(arrays, shapes, strict=True)
    return np.concatenate([x if x.shape == shape else _broadcast(x, shape) for x, shape in pairs], axis=None)


def _broadcast(array: Array, shape: Shape) -> Array:
    # Several times as quick as `np.broadcast_to`.
    whole = np.empty(shape, array.dtype)
    whole[...] = array
    return whole


def _part(y: Value, span: slice, shape: Shape) -> Value:
    data, flags = y.data[span].reshape(shape), None if y.flags is None else y.flags[span].reshape(shape)
    if y.exact:
        return Value(y.dtype, data, flags=flags)
    return Value(y.dtype, data, y.low[span].reshape(shape), y.high[span].reshape(shape), flags)
