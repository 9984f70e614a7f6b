import numpy as np
import pytest

from opconform.cases.given import given_case
from opconform.judge.answers import judge_refusal, judge_values
from opconform.judge.demands import demands
from opconform.judge.expectation import Expectation, variants

NAN, INF = np.nan, np.inf


@pytest.fixture
def verdict(library):
    def verdict(op, inputs, answer, dtype="float32", dy=None, conventions=(), **attrs):
        def arrays(items):
            return [item if isinstance(item, np.ndarray) else np.array(item, dtype) for item in items]

        case = given_case(library[op], arrays(inputs), attrs, arrays([dy] if dy else []))
        variant = variants(library.conventions(op, bool(dy)), dict(conventions))[0]
        return judge_values(Expectation(library, case, bool(dy)), variant, arrays(answer)).verdict

    return verdict


@pytest.mark.parametrize(
    ("op", "inputs", "answer", "expected"),
    [
        ("add", [1, 2], 3 + 2**-22, "pass"),
        ("add", [1, 2], 3 + 2**-20, "wrong_value"),
        ("maximum", [1, 3], 3 + 2**-22, "wrong_value"),
        ("exp", [1], np.e * (1 + 1e-4), "approximate"),
        ("exp", [1], np.e * (1 + 2e-4), "wrong_value"),
        ("exp", [-30], 0, "wrong_value"),
        ("exp", [-200], 0, "pass"),
        ("exp", [200], INF, "pass"),
        ("exp", [200], 3e38, "special"),
        ("negative", [0], 0, "pass"),
        ("multiply", [1e-39, 1e30], 0, "pass"),
        ("multiply", [1e-39, 1e30], 1e-9, "pass"),
        ("multiply", [1e-39, 1e30], 2e-9, "wrong_value"),
        ("maximum", [[NAN, 1], 0], [0, 1], "special"),
        ("maximum", [[NAN, 1], 0], [0, 0], "wrong_value"),
        ("add", [1, 2], NAN, "wrong_value"),
        ("softmax", [[INF, 1]], [7, 7], "skipped"),
        ("softmax", [[-INF, 1]], [NAN, NAN], "special"),
        ("softmax", [[-3e38, 3e38]], [0, 1], "pass"),
        ("div_neg_square", [1e30, 1e25], 0, "pass"),
        ("div_neg_square", [1e30, 1e25], -1e-20, "pass"),
        ("add", [[], []], [], "pass"),
        ("add", [[1], 2], 3, "wrong_shape"),
        ("add", [[1], 2], np.array(3.0), "wrong_dtype"),
    ],
)
def test_float32_verdicts(verdict, op, inputs, answer, expected):
    assert verdict(op, inputs, [answer]) == expected


@pytest.mark.parametrize(("excess", "expected"), [(1e-13, "approximate"), (1e-8, "wrong_value")])
def test_the_approximate_level_scales_with_the_dtype(verdict, excess, expected):
    assert verdict("exp", [1], [np.e * (1 + excess)], "float64") == expected


def test_only_a_function_that_crosses_zero_has_an_absolute_allowance(verdict):
    assert verdict("tanh", [1e-8], [0]) == "approximate"
    assert verdict("softplus", [-18], [0]) == "wrong_value"


def test_saturating_is_wrong_even_where_the_reference_overflows_too(verdict):
    assert verdict("exp", [1000], [INF], "float64") == "pass"
    assert verdict("exp", [1000], [np.finfo(float).max], "float64") == "special"


def test_integers_are_exact_and_only_signed_overflow_is_unjudged(verdict):
    assert verdict("add", [2**62, 1], [2**62], "int64") == "wrong_value"
    assert verdict("add", [127, 1], [127], "int8") == "skipped"
    assert verdict("add", [255, 1], [255], "uint8") == "wrong_value"
    assert verdict("divide", [[1, 6], [0, 2]], [[9, 3]], "int32") == "pass"
    assert verdict("abs", [-128], [5], "int8") == "skipped"


def test_a_sum_is_judged_in_any_order_but_not_past_overflow(verdict):
    assert verdict("reduce_sum", [[1e8, 1.5, -1e8]], [0], axes=(0,)) == "pass"
    assert verdict("reduce_sum", [[3e38, 3e38, -3e38]], [INF], axes=(0,)) == "skipped"


def test_a_long_sum_of_whole_numbers_shows_one_dropped_term(verdict):
    assert verdict("reduce_sum", [[1] * 5000], [4999], axes=(0,)) == "wrong_value"


def test_every_grouping_of_a_product_passes(verdict):
    a, b, c = np.float32([1e-18, 1e18, 1e-15])
    with np.errstate(all="ignore"):
        groupings = (-a * b / (c * c), -a * (b / (c * c)))
    assert np.isinf(groupings[1])
    for grouping in groupings:
        assert verdict("mul_div_neg_square", [[a, 1], [b, 1], [c, 1]], [[grouping, -1]]) == "pass"


def test_a_tie_follows_the_convention(verdict):
    def tie(variant):
        return verdict("maximum", [[1], [1]], [[0], [4]], dy=[4], conventions={"tie_gradient": variant})

    assert (tie("second"), tie("split")) == ("pass", "wrong_value")


@pytest.mark.parametrize(
    ("op", "inputs", "dy", "expected"),
    [
        ("softmax", [[[0, 1], [-INF, -INF]]], None, "skipped"),
        ("log_softmax", [[INF, 1]], None, "skipped"),
        ("sqrt", [[-1]], [1], "skipped"),
        ("softmax", [[-INF, 1]], None, "rejected"),
        ("softmax", [[NAN, 1]], None, "rejected"),
        ("softmax", [[NAN, -INF]], None, "rejected"),
        ("sqrt", [[-1]], None, "rejected"),
        ("add", [[INF], [-INF]], None, "rejected"),
        ("multiply", [[INF], [2]], [1], "rejected"),
        ("sort", [[NAN, INF, 1]], None, "rejected"),
        ("relu", [[NAN]], [1], "rejected"),
        ("reduce_sum", [[3e38, 3e38, -3e38]], None, "rejected"),
    ],
)
def test_only_input_with_no_right_answer_may_be_refused(library, op, inputs, dy, expected):
    inputs, dy = ([np.array(each, np.float32) for each in arrays] for arrays in (inputs, [dy] if dy else []))
    case = given_case(library[op], inputs, {"axes": (0,)} if op == "reduce_sum" else {}, dy)
    variant = variants(library.conventions(op, bool(dy)), {})[0]
    assert judge_refusal(Expectation(library, case, bool(dy)), variant, "no", True).verdict == expected
    demanded = demands(Expectation(library, case, bool(dy)), variant, computes=True)
    assert any(each.refusable for each in demanded) == (expected == "skipped")
