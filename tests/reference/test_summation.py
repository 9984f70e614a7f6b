"""Correct sums pass in any order, wrong ones do not, and long ones are judged."""

import numpy as np
import pytest

from opconform.cases.values import FLOAT_CLASSES, Filler
from opconform.judge.answers import judge_values
from opconform.results.verdicts import FAILURES
from opconform.spec.dtypes import FLOATS, NUMPY_DTYPES

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
VOCABULARY = 128_256


def drawn(dtype, *shapes, values="normal", seed=0):
    filler = Filler(np.random.default_rng(seed), 100.0)
    return [filler.fill(values, dtype, shape).astype(NUMPY_DTYPES[dtype]) for shape in shapes]


def wide(x):
    return x if x.dtype == np.float64 else x.astype(np.float32)


# Each order sums over the first axis, in the dtype of its terms.
def sequential(terms):
    return np.add.accumulate(terms)[-1]


def pairwise(terms):
    while len(terms) > 1:
        half = len(terms) // 2
        terms = np.concatenate([terms[:half] + terms[half : 2 * half], terms[2 * half :]])
    return terms[0]


def blocked(terms):
    return sequential(np.stack([sequential(terms[i : i + 64]) for i in range(0, len(terms), 64)]))


def in_lanes(terms):
    return pairwise(np.stack([sequential(terms[lane::8]) for lane in range(8)]))


def kahan(terms):
    total = lost = np.zeros_like(terms[0])
    for term in terms:
        following = total + (term - lost)
        lost, total = np.where(np.isfinite(following), (following - total) - (term - lost), 0), following
    return total


def fused(a, b):
    """One rounding for each product and its addition."""
    total = np.zeros((len(a), b.shape[1]), wide(a).dtype)
    for column, row in zip(*(wide(x).astype(np.longdouble) for x in (a.T, b)), strict=True):
        total = (total + column[:, None] * row).astype(total.dtype)
    return total


def products(a, b):
    return a.T[:, :, None] * b[:, None, :]


def online_softmax(x, block):
    peak, total = np.full(len(x), -np.inf, x.dtype), np.zeros(len(x), x.dtype)
    for start in range(0, x.shape[1], block):
        part = x[:, start : start + block]
        higher = np.maximum(peak, part.max(1))
        shift = np.where(higher == -np.inf, 0, higher)
        total, peak = total * np.exp(peak - shift) + np.exp(part - shift[:, None]).sum(1), higher
    return np.exp(x - peak[:, None]) / total[:, None]


ORDERS = (sequential, pairwise, blocked, in_lanes)


def failures(expectation, answers):
    dtype = expectation[0].case.inputs[0].dtype
    judgements = [judge_values(*expectation, [answer.astype(dtype)]) for answer in answers]
    return [each.message for each in judgements if each.verdict in FAILURES]


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("terms", [9, 40, 300, 4096])
def test_sums_and_products_are_good_in_any_order(expect, dtype, terms):
    for values in FLOAT_CLASSES:
        a, b = drawn(dtype, (3, terms), (terms, 4), values=values)
        orders = (*ORDERS, kahan) if terms < 4096 or values == "normal" else ORDERS
        sums = [order(wide(b)) for order in orders]
        dots = [order(products(wide(a), wide(b))) for order in orders] + [fused(a, b) for _ in orders[4:]]
        assert not failures(expect("reduce_sum", [b], axes=(0,)), sums), values
        assert not failures(expect("matmul", [a, b]), dots), values


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("terms", [40, 300, 4096])
def test_a_declared_narrow_accumulator_is_good_in_any_order(expect, dtype, terms):
    for values in FLOAT_CLASSES:
        a, b = drawn(dtype, (3, terms), (terms, 4), values=values)
        assert not failures(expect("reduce_sum", [b], "input", axes=(0,)), [f(b) for f in ORDERS]), values
        assert not failures(expect("matmul", [a, b], "input"), [f(products(a, b)) for f in ORDERS]), values


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize(("rows", "length", "block"), [(4, 50, 1), (2, 4096, 64), (1, VOCABULARY, 4096)])
def test_softmax_and_layer_norm_are_good_on_long_rows(expect, dtype, rows, length, block):
    for values in FLOAT_CLASSES if length < VOCABULARY else ("normal", "ties", "far_above", "sparse"):
        x, scale, bias = drawn(dtype, (rows, length), (length,), (length,), values=values)
        e = np.exp(wide(x) - wide(x).max(1, keepdims=True))
        stored = wide(e.astype(x.dtype))
        answers = [online_softmax(wide(x), block), stored / pairwise(stored.T)[:, None]]
        answers.append(e / sequential(e.T)[:, None])
        assert not failures(expect("softmax", [x]), answers), values
        answers = []
        for order in (sequential, pairwise):
            centred = wide(x) - order(wide(x).T)[:, None] / length
            deviation = np.sqrt(order(np.square(centred).T)[:, None] / length + 1e-5)
            answers.append(centred / deviation * wide(scale) + wide(bias))
        assert not failures(expect("layer_norm", [x, scale, bias]), answers), values


@pytest.mark.parametrize(
    ("dtype", "accumulator", "terms"),
    [("float32", "float32", 40), ("float32", "float32", 128), ("float16", "input", 40)],
)
def test_a_million_correct_sums_keep_well_inside_the_sharper_bound(expect, dtype, accumulator, terms):
    a, b = drawn(dtype, (1024, terms), (terms, 1024))
    total = np.zeros((1024, 1024), a.dtype)
    for column, row in zip(a.T, b, strict=True):
        total += column[:, None] * row
    expectation, variant = expect("matmul", [a, b], accumulator)
    (y,) = expectation.values(variant)
    assert (np.abs(total - y.data) / (y.high - y.data)).max() < 0.4


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("terms", [128, 1024, 4096])
def test_nearly_all_of_a_long_sum_is_judged(expect, dtype, terms):
    for op, shapes, attrs in [
        ("matmul", [(16, terms), (terms, 16)], {}),
        ("conv2d", [(1, terms // 16, 7, 7), (16, terms // 16, 4, 4)], {}),
        ("reduce_sum", [(64, terms)], {"axes": (1,)}),
        ("softmax", [(8, terms)], {}),
        ("layer_norm", [(8, terms), (terms,), (terms,)], {}),
    ]:
        expectation, variant = expect(op, drawn(dtype, *shapes), **attrs)
        (y,) = expectation.values(variant)
        assert expectation.judged(y).mean() >= 0.95, op
        assert (
            judge_values(expectation, variant, [np.zeros(y.shape, NUMPY_DTYPES[dtype])]).verdict
            == "wrong_value"
        )


def cut(x, bits):
    fraction, exponent = np.frexp(x)
    return np.ldexp(np.trunc(fraction * 2**bits) / 2**bits, exponent)


@pytest.mark.parametrize("dtype", FLOATS)
def test_a_dropped_term_and_a_small_excess_are_wrong(judge, dtype):
    a, b = drawn(dtype, (8, 4096), (4096, 8))
    for got in (wide(a)[:, :-1] @ wide(b)[:-1], 1.03 * (wide(a) @ wide(b))):
        judgement = judge("matmul", [a, b], got.astype(a.dtype))
        assert judgement.verdict == "wrong_value"


def test_an_undeclared_narrow_accumulator_is_wrong_and_is_named(judge):
    a, b = drawn("float16", (8, 512), (512, 8))
    got = sequential(products(a, b))
    assert 'declare the accumulator "input"' in judge("matmul", [a, b], got).message
    assert judge("matmul", [a, b], got, accumulator="input").verdict == "pass"
    assert "accumulator" not in judge("matmul", [a, b], -got).message


@pytest.mark.parametrize("accumulator", ["tf32", "float16", "bfloat16"])
def test_computing_in_less_than_float32_must_be_declared(judge, accumulator):
    a, b = drawn("float32", (8, 64), (64, 8))
    left, right = (
        cut(x, 11) if accumulator == "tf32" else wide(x.astype(NUMPY_DTYPES[accumulator])) for x in (a, b)
    )
    assert judge("matmul", [a, b], left @ right).verdict == "wrong_value"
    assert judge("matmul", [a, b], left @ right, accumulator=accumulator).verdict == "pass"
    assert judge("matmul", [a, b], left[:, 8:] @ right[8:], accumulator=accumulator).verdict == "wrong_value"


def test_tf32_may_round_the_largest_floats_to_infinity(judge):
    def verdict(factor):
        a, b = np.float32([[0]]), np.float32([[factor]])
        return judge("matmul", [a, b], np.float32([[np.nan]]), accumulator="tf32").verdict

    assert verdict(np.finfo(np.float32).max) == "skipped"
    assert verdict(3.4e38) == "wrong_value"


@pytest.mark.parametrize("values", ["sparse", "whole"])
def test_a_narrow_accumulators_long_sums_are_judged_on_thin_data(judge, values):
    caught = 0
    for seed in range(12):
        (x,) = drawn("bfloat16", (4096, 4), values=values, seed=seed)
        got = wide(x)[:2048].sum(0).astype(x.dtype)
        caught += judge("reduce_sum", [x], got, accumulator="input", axes=(0,)).verdict == "wrong_value"
    assert caught >= 3


def test_a_running_mean_of_sparse_terms_is_good(judge):
    x, mean = np.zeros((2000, 64), np.float32), np.zeros(64, np.float32)
    (x[0],) = drawn("float32", (64,))
    for count, row in enumerate(x, 1):
        mean += (row - mean) / np.float32(count)
    assert judge("reduce_mean", [x], mean, axes=(0,)).verdict == "pass"
    assert judge("reduce_mean", [x], mean * np.float32(1.001), axes=(0,)).verdict == "wrong_value"


def test_a_float16_softmax_of_a_long_row_is_held_to_a_few_percent(judge):
    (x,) = drawn("float16", (2, 4096))
    y = online_softmax(wide(x), 64)
    assert judge("softmax", [x], y.astype(x.dtype)).verdict == "pass"
    flushed = np.where(y < np.finfo(x.dtype).smallest_normal, 0, y)
    assert judge("softmax", [x], flushed.astype(x.dtype)).verdict == "pass"
    # The small results alone, for which the smallest normal number would be a wide margin.
    assert judge("softmax", [x], np.where(y < 3e-4, 1.1 * y, y).astype(x.dtype)).verdict == "wrong_value"


def test_between_the_two_bounds_only_drawn_data_with_mean_zero_fail(judge):
    a, b = drawn("float32", (8, 4096), (4096, 8))
    assert judge("matmul", [a, b], cut(a, 13) @ b).verdict == "wrong_value"
    assert judge("matmul", [a, b], cut(a, 13) @ b, drawn=False).verdict == "approximate"
    assert judge("matmul", [abs(a), abs(b)], cut(abs(a), 13) @ abs(b)).verdict == "approximate"


def test_a_biased_sum_of_constants_is_approximate_by_a_stated_amount(judge):
    x = np.full((100_000, 1), 0.1, np.float32)
    judgement = judge("reduce_sum", [x], sequential(x), axes=(0,))
    assert judgement.verdict == "approximate"
    assert judgement.message.endswith("off by 1.444 (0.014%)")


@pytest.mark.parametrize(
    ("left", "right"), [((3, 40), (40, 9)), ((2, 9, 40), (40,)), ((40,), (2, 40, 9)), ((9, 40), (2, 40, 2))]
)
def test_a_product_in_parts_has_the_same_interval(expect, monkeypatch, left, right):
    inputs = drawn("float16", left, right, values="edge")

    def interval():
        expectation, variant = expect("matmul", inputs)
        (y,) = expectation.values(variant)
        return [y.low, y.high, expectation.judged(y)]

    whole = interval()
    monkeypatch.setattr("opconform.reference.primitives.contractions.PART_ELEMENTS", 100)
    np.testing.assert_allclose(interval(), whole, rtol=1e-9)


@pytest.mark.parametrize("dtype", FLOATS)
def test_winograds_allowance_hides_no_channel_of_256(judge, expect, dtype):
    x, w = drawn(dtype, (1, 256, 6, 6), (8, 256, 3, 3))
    expectation, variant = expect("conv2d", [x[:, 1:], w[:, 1:]])
    assert (
        judge("conv2d", [x, w], expectation.values(variant)[0].data.astype(x.dtype)).verdict == "wrong_value"
    )


def test_flushed_terms_may_change_the_sign_of_a_sum_only_if_its_terms_have_both(judge):
    least = np.finfo(np.float32).smallest_normal
    a, b = np.float32([least] * 3), np.float32([1.5, -0.8, -0.8])
    assert judge("matmul", [a, b], np.float32(1.5 * least)).verdict == "pass"
    assert judge("matmul", [a, b], np.float32(4 * least)).verdict != "pass"
    assert judge("matmul", [a, -np.abs(b) / 4], np.float32(1.5 * least)).verdict != "pass"
