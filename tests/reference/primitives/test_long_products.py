import numpy as np
import pytest

from opconform.judge.elements import outside
from opconform.reference.primitives.long_products import cumulative_prod, reduce_prod
from opconform.reference.value import UNJUDGED, Mode, Value, from_array

MODE = Mode({})


@pytest.fixture(autouse=True)
def quiet_overflow():
    with np.errstate(all="ignore"):
        yield


def product(numbers, dtype="float32"):
    return reduce_prod(MODE, from_array(np.array(numbers, dtype)), (0,), keepdims=False)


@pytest.mark.parametrize(("dtype", "exponent"), [("float32", 1), ("float32", 15), ("float16", 1.5)])
def test_every_order_of_multiplication_is_within_the_bound(dtype, exponent):
    rng = np.random.default_rng(0)
    x = (rng.choice([-1, 1], (9, 500)) * 10 ** rng.uniform(-exponent, exponent, (9, 500))).astype(dtype)
    expected = product(x, dtype)
    judged = ~expected.flagged(UNJUDGED)
    assert judged.mean() > 0.5
    by_size = np.take_along_axis(x, np.argsort(np.abs(x), 0), 0)
    for ordered in (x, by_size, by_size[::-1], rng.permuted(x, axis=0)):
        assert not (outside(np.multiply.accumulate(ordered)[-1], expected) & judged).any()


def test_a_slightly_wrong_product_is_outside_the_bound():
    assert outside(np.array(24.001, "float32"), product([2, 3, 4]))


@pytest.mark.parametrize("numbers", [[1e30, 1e30, 1e-30], [1e30, 1e30, 0], [1e-30, 1e-30, np.inf]])
def test_a_product_that_depends_on_the_order_is_unjudged(numbers):
    assert product(numbers).flagged(UNJUDGED)


def test_an_overflow_that_only_the_references_own_order_meets_is_unjudged():
    assert product([1.7e308, 2, 0.25], "float64").flagged(UNJUDGED)
    assert not product([1.7e308, 8, 0.25], "float64").flagged(UNJUDGED)
    assert not product([np.inf, 0.25], "float64").flagged(UNJUDGED)


def test_a_product_that_always_overflows_is_infinite():
    expected = product([1e30, -1e30, 2])
    assert not expected.flagged(UNJUDGED)
    assert not outside(np.array(-np.inf), expected)
    assert outside(np.array(np.finfo("float32").min), expected)


def test_an_underflow_on_the_way_may_lose_the_product():
    assert not outside(np.array(0.0), product([1e-30, 1e-30, 1e30]))


def test_a_factor_of_either_sign_gives_a_product_of_either_sign():
    x = Value("float32", [0.5, 2.0], [-1.0, 2.0], [1.0, 3.0])
    expected = reduce_prod(MODE, x, (0,), keepdims=False)
    assert expected.low <= -3 < 3 <= expected.high


def test_only_the_running_products_that_overflow_a_signed_integer_are_unjudged():
    y = cumulative_prod(MODE, from_array(np.array([10, 12, 2], "int8")), 0, exclusive=False, reverse=False)
    assert y.data[:2].tolist() == [10, 120]
    assert y.flagged(UNJUDGED).tolist() == [False, False, True]
