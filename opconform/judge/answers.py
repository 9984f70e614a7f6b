"""The verdict on a backend's answer: dtypes first, then shapes, then values."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from opconform.backends.protocol import Inferred
from opconform.cases.aimed.calls import HUGE_ELEMENTS
from opconform.cases.records import tensor_data
from opconform.judge.elements import may_be_refused, misses
from opconform.judge.error_size import error_size
from opconform.judge.expectation import Expectation, Variant, summing_in
from opconform.judge.wording import against_bound, largest_error, with_narrow_hint
from opconform.reference.value import Value
from opconform.results.model import TensorData
from opconform.results.verdicts import FAILURES, GOOD, Verdict
from opconform.spec.dtypes import HALF_FLOATS, Array, TensorType, dtype_name
from opconform.spec.open_dims import shape_fits


@dataclass(frozen=True)
class Assessment:
    verdict: Verdict
    # What is wrong, or why nothing was judged.
    message: str = ""
    part: str = ""
    # By name: arrays, Values or types. Turned into data only for the failures that are kept.
    got: Sequence[tuple[str, Any]] = field(default=(), compare=False)
    expected: Sequence[tuple[str, Any]] = field(default=(), compare=False)
    # The other results that have wrong numbers.
    also: tuple["Assessment", ...] = ()
    # For `wrong_value`: the size of the largest error, as `error_size` gives it.
    error: float = 0
    # For `wrong_value`: whether a narrow accumulator would not account for it.
    beyond_narrow: bool = False
    # Each gradient that was due, and whether the route gave it.
    gradients: tuple[tuple[str, bool], ...] = ()


PASSED = Assessment(Verdict.PASS)
NOTHING_JUDGED = Assessment(Verdict.SKIPPED, "no element has a right answer")
ARRAYS = (np.ndarray, np.generic)
# The most elements in a result that is kept, to compare with the next route's.
MOST_REMEMBERED = 1 << 20


@dataclass(slots=True)
class _Judged:
    """An answer, and what was made of it."""

    contents: list[Any] | None
    # None for the expectation that holds this, since a cycle would keep its arrays until the next collection.
    judge: Expectation | None
    judgement: Assessment
    beside_narrow: Assessment | None = None


def evidence(named: Sequence[tuple[str, Any]]) -> list[TensorData]:
    data = []
    for name, item in named:
        if isinstance(item, Value):
            data.append(tensor_data(name, item.data, item.dtype))
        elif isinstance(item, ARRAYS):
            data.append(tensor_data(name, np.asarray(item)))
        elif isinstance(item, Inferred | TensorType):
            data.append(TensorData(name, item.dtype, None if item.shape is None else [*map(int, item.shape)]))
    return data


def judge_values(expectation: Expectation, variant: Variant, answer: Sequence[Any]) -> Assessment:
    if expectation.plainly_passes(variant, answer):
        return PASSED
    contents, last = _contents(answer), expectation.last_judged.get(variant)
    if not (contents and last and last.contents == contents):
        judge, judgement = strictest(expectation, variant, answer)
        last = _Judged(contents, None if judge is expectation else judge, judgement)
        expectation.last_judged[variant] = last
    judge, judgement = last.judge or expectation, last.judgement
    if judgement is PASSED:
        return judgement
    if judgement.verdict == Verdict.WRONG_VALUE and expectation.narrow_matters(judgement):
        judgement = last.beside_narrow = last.beside_narrow or _beside_narrow(
            judgement, judge, variant, answer
        )
    return _with_results(judgement, judge, answer, judge.values(variant))


def _contents(answer: Sequence[Any]) -> list[Any] | None:
    """All that a verdict depends on. None for an answer that is not worth keeping a copy of."""
    contents = []
    for got in answer:
        if got is not None and (type(got) is not np.ndarray or got.size > MOST_REMEMBERED):
            return None
        contents.append(got if got is None else (got.dtype, got.shape, got.tobytes()))
    return contents


def strictest(
    expectation: Expectation, variant: Variant, answer: Sequence[Any]
) -> tuple[Expectation, Assessment]:
    """The verdict, with its expectation. A recurrence that is good as a whole is judged by step too."""
    whole = _judge_values(expectation, variant, answer, expectation.values(variant))
    if whole.verdict in FAILURES and expectation.alone is not expectation:
        return strictest(expectation.alone, variant, answer)
    if whole.verdict in FAILURES or not (stepwise := expectation.stepwise(variant, answer)):
        return expectation, whole
    by_step = _judge_values(stepwise, variant, answer, stepwise.values(variant))
    if by_step.verdict in FAILURES:
        return stepwise, replace(by_step, message=f"{by_step.message}, given its own earlier steps")
    if whole.verdict == Verdict.APPROXIMATE or by_step.verdict == Verdict.SKIPPED:
        return expectation, whole
    return stepwise, by_step


def _beside_narrow(
    judgement: Assessment, expectation: Expectation, variant: Variant, answer: Sequence[Any]
) -> Assessment:
    """A wrong value, with what a narrow accumulator would make of each wrong part."""
    narrow = _narrow_accumulator(expectation, variant)
    # Two more references would take seconds, and the case that it is shrunk to gets the hint.
    if narrow and expectation.case.elements > HUGE_ELEMENTS:
        return judgement
    other = judgement
    if narrow:
        declared = summing_in(narrow, variant)
        other = _judge_values(expectation, declared, answer, expectation.values(declared))
        if other.verdict in GOOD:
            return replace(judgement, message=with_narrow_hint(judgement.message, narrow))
    wrong = {each.part for each in (other, *other.also) if each.verdict == Verdict.WRONG_VALUE}
    first, *rest = (
        replace(each, beyond_narrow=each.verdict == Verdict.WRONG_VALUE and each.part in wrong)
        for each in (judgement, *judgement.also)
    )
    return replace(first, also=tuple(rest))


def _narrow_accumulator(expectation: Expectation, variant: Variant) -> str | None:
    """The declaration that would widen the case's bounds, if the route has made none."""
    if not expectation.sums_met or expectation.accumulator(variant) != "float32":
        return None
    dtypes = {dtype_name(x) for x in expectation.case.inputs}
    if not dtypes.isdisjoint(HALF_FLOATS):
        return "input"
    return "tf32" if "float32" in dtypes and "dot" in expectation.sums_met else None


def _with_results(
    judgement: Assessment, expectation: Expectation, answer: Sequence[Any], expected: Sequence[Any]
) -> Assessment:
    if judgement is PASSED:
        return judgement
    got, wanted = (list(zip(expectation.labels, results, strict=False)) for results in (answer, expected))
    return replace(judgement, got=got, expected=wanted)


@np.errstate(all="ignore")
def _judge_values(
    expectation: Expectation, variant: Variant, answer: Sequence[Any], expected: Sequence[Value | None]
) -> Assessment:
    if len(answer) != len(expected):
        return _miscounted(len(answer), expectation.labels)
    results, types = [], []
    for position, value in enumerate(expected):
        got = answer[position]
        if value is None or (got is None and expectation.of_gradient):
            continue
        if not isinstance(got, ARRAYS):
            label = expectation.labels[position]
            hint = "; a Python file can name its library in ARRAYS" if hasattr(got, "__dlpack__") else ""
            return Assessment(
                Verdict.WRONG_DTYPE, f"{label} is a {type(got).__name__}, not a NumPy array{hint}", label
            )
        got = np.asarray(got)
        if got.shape != value.shape or dtype_name(got) != value.dtype:
            types.append((expectation.labels[position], Inferred(dtype_name(got), got.shape), value.type))
        results.append((position, got, value))
    if not results and expectation.of_gradient:
        return Assessment(Verdict.SKIPPED, "the route gave none of the gradients")
    if types and (mistyped := _mistyped(types)):
        return mistyped

    any_elements = any_judged = False
    worst, mismatches = PASSED, []
    for position, got, value in results:
        judged = expectation.judged(value)
        any_elements = any_elements or got.size > 0
        any_judged = any_judged or bool(np.count_nonzero(judged))
        missed = misses(got, value, judged, partial(_loose, expectation, variant, position))
        if missed is None:
            continue
        label = expectation.labels[position]
        if np.count_nonzero(missed.ordinary):
            mismatches.append(_mismatch(Verdict.WRONG_VALUE, label, got, value, missed.ordinary))
        elif np.count_nonzero(missed.special):
            mismatches.append(_mismatch(Verdict.SPECIAL, label, got, value, missed.special))
        elif worst is PASSED:
            worst = Assessment(Verdict.APPROXIMATE, largest_error(label, got, value, missed.strict))
    if mismatches:
        first, *others = sorted(mismatches, key=lambda each: each.verdict == Verdict.SPECIAL)
        return replace(first, also=tuple(others)) if others else first
    return worst if any_judged or not any_elements else NOTHING_JUDGED


def wrong_elements(expectation: Expectation, variant: Variant, position: int, got: Array) -> list[int]:
    """In one result of the right type, the flat indices that make it `wrong_value` or `special`."""
    value = expectation.values(variant)[position]
    if value is None:
        return []
    with np.errstate(all="ignore"):
        missed = misses(
            got, value, expectation.judged(value), partial(_loose, expectation, variant, position)
        )
    return [] if missed is None else np.flatnonzero(missed.ordinary | missed.special).tolist()


def _loose(expectation: Expectation, variant: Variant, position: int) -> Value:
    loose = expectation.values(variant, approximate=True)[position]
    assert loose is not None
    return loose


def judge_inferred(expectation: Expectation, answer: Sequence[Any]) -> Assessment:
    labels, expected = expectation.labels, expectation.predictable
    if len(answer) != len(expected):
        judgement = _miscounted(len(answer), labels)
    else:
        judgement = _mistyped(list(zip(labels, answer, expected, strict=True))) or PASSED
    return _with_results(judgement, expectation, answer, expected)


def judge_refusal(expectation: Expectation, variant: Variant, message: str, computes: bool) -> Assessment:
    """The verdict on refusing valid input."""
    expected = expectation.values(variant) if computes else expectation.case.outputs
    if any(isinstance(y, Value) and may_be_refused(y) for y in expected):
        return Assessment(Verdict.SKIPPED, "refused input that has no right answer")
    return Assessment(
        Verdict.REJECTED, message, expected=list(zip(expectation.labels, expected, strict=True))
    )


def _miscounted(count: int, labels: Sequence[str]) -> Assessment:
    return Assessment(Verdict.WRONG_SHAPE, f"{count} results, expected {len(labels)} ({', '.join(labels)})")


def _mistyped(results: Sequence[tuple[str, Inferred, TensorType]]) -> Assessment | None:
    for label, got, wanted in results:
        if got.dtype not in (None, wanted.dtype):
            return Assessment(Verdict.WRONG_DTYPE, f"{label} is {got.dtype}, expected {wanted.dtype}", label)
    for label, got, wanted in results:
        if got.shape is not None and not shape_fits(got.shape, wanted.shape):
            message = f"{label} has shape {list(got.shape)}, expected {list(wanted.shape)}"
            return Assessment(Verdict.WRONG_SHAPE, message, label)
    return None


def _mismatch(verdict: Verdict, label: str, got: Array, expected: Value, wrong: Array) -> Assessment:
    first = int(wrong.argmax())
    message = against_bound(label, got, expected, first)
    size = error_size(got[wrong], expected.data[wrong]) if verdict == Verdict.WRONG_VALUE else 0
    return Assessment(
        verdict, f"{message} ({np.count_nonzero(wrong)} of {wrong.size} wrong)", label, error=size
    )
