"""A screen passes no answer that the judge would not, and no verdict depends on earlier answers."""

import numpy as np
import pytest

from opconform.cases.generator import CaseId
from opconform.cases.given import given_case
from opconform.cases.library import open_library
from opconform.checks import CHECK_BY_NAME, FORWARD, drawn
from opconform.judge.answers import judge_values
from opconform.judge.expectation import variants
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import NUMPY_DTYPES

LIBRARY = open_library()
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def near_answers(values, rng):
    """The rounded reference, and then some with one element at or past an end of its interval."""
    exact = [None if y is None else y.data.astype(NUMPY_DTYPES[y.dtype]) for y in values]
    yield exact
    for position, y in enumerate(values):
        if y is not None and y.data.size:
            at = rng.integers(y.data.size)
            low, high = y.low.flat[at], y.high.flat[at]
            floats = (high + (high - low), low - (high - low), np.nan, np.inf) if y.floating else ()
            for number in (low, high, 0, 1, *floats):
                changed = exact[position].copy()
                changed.flat[at] = number
                yield [*exact[:position], changed, *exact[position + 1 :]]


@pytest.mark.parametrize(
    ("op", "name", "dtype"),
    [
        ("add", "forward", "float32"),
        ("divide", "forward", "int32"),
        ("tan", "forward", "bfloat16"),
        ("gelu_tanh", "forward", "float16"),
        ("greater", "forward", "float64"),
        ("adam_step", "forward", "float32"),
        ("pow", "gradient", "float32"),
        ("relu", "gradient", "float16"),
    ],
)
def test_verdicts_are_those_of_each_case_alone(op, name, dtype):
    check, rng, screened = CHECK_BY_NAME[name], np.random.default_rng(0), 0
    variant = variants(LIBRARY.conventions(op, gradient=name == "gradient"), {})[0]
    series = "forward_classes" if op == "adam_step" else name
    cases = [drawn(LIBRARY, CaseId(0, op, series, dtype, index)) for index in range(60)]
    for each in check.expectations(LIBRARY, cases):
        each.prepare(variant)
        alone = check.expectation(LIBRARY, each.case)
        for answer in near_answers(alone.values(variant), rng):
            screened += each.plainly_passes(variant, answer)
            alone.last_judged.clear()
            assert judge_values(each, variant, answer) == judge_values(alone, variant, answer)
        assert each.ordinary == alone.ordinary
    assert screened > 10


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ([np.float32([[2, 3]])], Verdict.WRONG_SHAPE),
        ([np.float32([2])], Verdict.WRONG_SHAPE),
        ([np.float32([2, 3]).view(np.int32)], Verdict.WRONG_DTYPE),
        ([[2.0, 3.0]], Verdict.WRONG_DTYPE),
        ([np.float32([2, 3])] * 2, Verdict.WRONG_SHAPE),
        ([np.float32([3, 2])], Verdict.WRONG_VALUE),
        ([np.float32([4, 5])], Verdict.WRONG_VALUE),
    ],
)
@pytest.mark.parametrize("stacked", [False, True])
def test_an_answer_that_only_resembles_a_right_one_fails(answer, verdict, stacked):
    cases = [given_case(LIBRARY["sqrt"], [np.float32(x)], {}) for x in ([4, 9], [16, 25])]
    expectation = FORWARD.expectations(LIBRARY, cases[: 1 + stacked])[0]
    right = [np.float32([2, 3])]
    verdicts = [judge_values(expectation, (), each).verdict for each in (right, answer, answer, right)]
    assert verdicts == [Verdict.PASS, verdict, verdict, Verdict.PASS]
