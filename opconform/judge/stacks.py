"""One reference for many small cases of an elementwise op.

A NumPy call on a few elements costs as much as one on a thousand. So the inputs of cases that differ only in
their shapes and values are flattened and joined into a stack, which is itself a case of the op. The usual
reference runs once on that, and each case reads its own stretch of the result.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from opconform.cases.case import Case, input_names
from opconform.cases.values import SPECIAL_CLASSES
from opconform.judge.expectation import Expectation, ReferenceValues, Variant
from opconform.reference.elementwise import is_elementwise
from opconform.reference.value import UNSTACKABLE, Value
from opconform.spec.dtypes import Array, Shape
from opconform.spec.errors import UsageError
from opconform.spec.functions import broadcasts_to

# A larger case gains nothing, and would pay for the NaN and the subnormal numbers of the others.
MOST_ELEMENTS = 1000


class _Stack:
    def __init__(self, members: Sequence[Expectation], spans: Sequence[slice]) -> None:
        first, cases = members[0], [each.case for each in members]
        shapes, count = [case.outputs[0].shape for case in cases], len(first.case.inputs)
        columns = zip(*[case.arrays for case in cases], strict=True)
        arrays = tuple(_joined(column, shapes, spans) for column in columns)
        outputs = tuple(replace(y, shape=(spans[-1].stop,)) for y in first.case.outputs)
        case = replace(first.case, inputs=arrays[:count], dy=arrays[count:], outputs=outputs)
        self._whole: Expectation | None = Expectation(first.library, case, first.of_gradient)
        self._whole.by_steps, self._whole.is_stack = first.by_steps, True

    def values(self, variant: Variant, approximate: bool) -> ReferenceValues | None:
        """None if a rule refuses the stack, as one that asks for a scalar does."""
        try:
            return self._whole.values(variant, approximate) if self._whole else None
        except UsageError:
            self._whole = None
            return None


class StackedExpectation(Expectation):
    """That of a case in a stack. A failure is judged again on the case alone, as a replay will judge it."""

    def __init__(self, own: Expectation, stack: _Stack, span: slice) -> None:
        super().__init__(own.library, own.case, own.of_gradient)
        self.by_steps = own.by_steps
        self._own, self._stack, self._span = own, stack, span
        # By the `id` of the stack's values.
        self._parts: dict[int, ReferenceValues] = {}

    @property
    def alone(self) -> Expectation:
        return self._own

    def values(self, variant: Variant, approximate: bool = False) -> ReferenceValues:
        whole = self._stack.values(variant, approximate)
        parts = whole and (self._parts.get(id(whole)) or self._parts_of(whole))
        expected = parts or self._own.values(variant, approximate)
        self.first_values = self.first_values or expected
        return expected

    def _parts_of(self, whole: ReferenceValues) -> ReferenceValues | None:
        """None if they may differ from what the case gives alone."""
        shape = self.case.outputs[0].shape
        parts = tuple([None if y is None else _part(y, self._span, shape) for y in whole])
        for y in parts:
            if y is not None and y.has_flag(UNSTACKABLE):
                return None
        self._parts[id(whole)] = parts
        return parts


def stacked(expectations: Sequence[Expectation]) -> list[Expectation]:
    """The same, with those that can share a stack doing so. They are of one op and check."""
    result = list(expectations)
    if len(result) < 2 or not is_elementwise(result[0].library, result[0].spec, result[0].of_gradient):
        return result
    alike = defaultdict[Hashable, list[int]](list)
    for position, each in enumerate(expectations):
        if _fits_a_stack(each):
            alike[_kind(each.case)].append(position)
    for positions in (each for each in alike.values() if len(each) > 1):
        members = [expectations[position] for position in positions]
        ends = accumulate((math.prod(each.case.outputs[0].shape) for each in members), initial=0)
        spans = [slice(start, stop) for start, stop in pairwise(ends)]
        stack = _Stack(members, spans)
        for position, member, span in zip(positions, members, spans, strict=True):
            result[position] = StackedExpectation(member, stack, span)
    return result


def _fits_a_stack(expectation: Expectation) -> bool:
    case, spec = expectation.case, expectation.spec
    if case.graph or not case.outputs or math.prod(shape := case.outputs[0].shape) > MOST_ELEMENTS:
        return False
    for position, x in enumerate(case.inputs):
        if x.shape != shape:
            # The gradient of an input that is broadcast is a sum.
            is_summed = expectation.of_gradient and input_names(spec, case)[position] in spec.gradient
            if is_summed or not broadcasts_to(x.shape, shape):
                return False
    return all(y.shape == shape for y in case.outputs[1:])


def _kind(case: Case) -> Hashable:
    """What the cases of a stack share. Special values keep to their own, since they slow every step."""
    # Their text tells 0.0 from -0.0.
    attrs = repr(case.attrs) if case.attrs else ""
    return (
        attrs,
        case.given,
        case.accumulator,
        case.values in SPECIAL_CLASSES,
        *[x.dtype for x in case.arrays],
    )


def _joined(arrays: Sequence[Array], shapes: Sequence[Shape], spans: Sequence[slice]) -> Array:
    """Each is broadcast to its shape first."""
    flat = np.empty(spans[-1].stop, arrays[0].dtype)
    for array, shape, span in zip(arrays, shapes, spans, strict=True):
        flat[span].reshape(shape)[...] = array
    return flat


def _part(y: Value, span: slice, shape: Shape) -> Value:
    data, flags = y.data[span].reshape(shape), None if y.flags is None else y.flags[span].reshape(shape)
    if y.exact:
        return Value(y.dtype, data, flags=flags)
    return Value(y.dtype, data, y.low[span].reshape(shape), y.high[span].reshape(shape), flags)
