"""A disturbed run has no intervals, and spreads about as far as a real kernel errs."""

import numpy as np
import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.graphs.graph import Node
from opconform.judge.expectation import Expectation, variants
from opconform.modes.model.evaluating import Spread, called
from opconform.modes.model.judging import BIASED
from opconform.reference.noise import Bias, noises


def spread_of(library, op, *inputs, **attrs):
    (y,) = called(library, Node(op, (), (), attrs), list(map(Spread, inputs)), noises([Bias.NONE] * 4))
    clean, *disturbed = (each.data for each in y.values())
    return clean, np.sqrt(np.mean([np.square(each - clean) for each in disturbed or [clean]]))


@pytest.mark.parametrize("terms", [8, 512, 8192])
def test_the_noise_of_a_product_is_that_of_a_float32_sum(library, terms):
    a, b = np.random.default_rng(0).standard_normal((2, 16, terms), np.float32)
    clean, noise = spread_of(library, "matmul", a, b.T)
    one_by_one = np.cumsum(a[:, None] * b[None], -1, np.float32)[..., -1]
    assert 0.3 < np.sqrt(np.mean(np.square(one_by_one - clean))) / noise < 2


def test_steps_that_need_no_rounding_get_no_noise(library):
    mask = np.array([0, 1, 1, 1], np.float32)
    assert spread_of(library, "multiply", mask, np.float32(-10000)[...])[1] == 0
    assert spread_of(library, "reduce_sum", mask, axes=(0,), keepdims=False)[1] == 0


@pytest.mark.slow
def test_every_op_has_the_same_clean_result_with_noise_as_with_intervals(library):
    for op in library:
        for index in range(3):
            case = valid_case(library, CaseId(0, op, "forward", library[op].main_dtype, index), plain=True)
            expected = Expectation(library, case).values(variants(library.conventions(op, False), {})[0])
            node = Node(op, (), (), case.attrs, case.given)
            with np.errstate(all="ignore"):
                results = called(
                    library, node, list(map(Spread, case.inputs)), noises([*BIASED.first, Bias.NONE])
                )
            for y, wanted in zip(results, expected, strict=True):
                assert all(run.exact for run in y.values()), op
                np.testing.assert_allclose(
                    y.values()[0].data * 1.0, wanted.data * 1.0, 1e-6, 1e-12, err_msg=op
                )
                for run in y.values()[1:] if wanted.floating and wanted.flags is None else ():
                    room = 4 * (wanted.high - wanted.low) + 1e-12
                    assert (np.abs(run.data - wanted.data) <= room + 1e-6 * np.abs(wanted.data)).all(), op
