import numpy as np
import pytest

from opconform.reference.evaluation import caller
from opconform.reference.products import _may_stray
from opconform.reference.value import Mode, constant, from_array
from opconform.spec.errors import InvalidInputError

MODE = Mode({})


def numbers(shape, dtype="float32"):
    return from_array(np.random.default_rng(0).standard_normal(shape).astype(dtype))


def test_operands_that_both_stretch_broadcast(library):
    assert caller(library, MODE, "float32")("add", [numbers((2, 1)), numbers((3,))], {}).shape == (2, 3)


@pytest.mark.parametrize(
    ("other", "rule"), [(numbers((3,)), "shapes_broadcast"), (numbers((2,), "float16"), "dtypes_match")]
)
def test_an_elementwise_step_refuses_invalid_operands(library, other, rule):
    with pytest.raises(InvalidInputError) as refusal:
        caller(library, MODE, "float32")("add", [numbers((2,)), other], {})
    assert refusal.value.rule == rule


def test_kept_constants_tell_the_zeros_apart():
    assert [np.signbit(constant(zero, "float32").data) for zero in (0.0, -0.0, 0)] == [False, True, False]


def test_no_product_that_leaves_the_normal_range_is_screened_out():
    rng, limit, screened = np.random.default_rng(0), 2.0**14, 0
    for _ in range(500):
        sizes, inverted = 2.0 ** rng.uniform(-10, 10, 3), rng.random(3) < 0.5
        if not _may_stray(zip(sizes[:, None], inverted, strict=True), "float16"):
            screened += 1
            factors = np.where(inverted, 1 / sizes, sizes)
            assert 1 / limit <= np.minimum(factors, 1).prod() <= np.maximum(factors, 1).prod() <= limit
    assert screened > 100
