from dataclasses import replace
from fractions import Fraction
from functools import partial

import ml_dtypes
import numpy as np
import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.cases.given import given_case
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, variants
from opconform.results.verdicts import Verdict


def normal(seed, *shape, dtype=np.float32):
    return np.random.default_rng(seed).standard_normal(shape).astype(dtype)


def test_einsum_is_numpys_on_drawn_equations(library, expect):
    equations = set()
    for index in range(80):
        case = valid_case(library, CaseId(0, "einsum", "forward", "uint64", index))
        expectation, variant = expect("einsum", case.inputs, **case.attrs)
        wanted = np.einsum(case.attrs["equation"], *case.inputs)
        assert np.array_equal(expectation.values(variant)[0].data, wanted), case.attrs
        equations.add(case.attrs["equation"])
    assert len(equations) > 40


def test_einsum_may_store_a_partial_product_in_either_order(judge):
    a, b, c = (normal(seed, 9, 9, dtype=np.float16) for seed in range(3))
    for got in ((a @ b) @ c, a @ (b @ c)):
        assert judge("einsum", [a, b, c], got, equation="ij,jk,kl").verdict == Verdict.PASS
    assert (
        judge("einsum", [a, b, c], (a @ b)[:, 1:] @ c[1:], equation="ij,jk,kl").verdict == Verdict.WRONG_VALUE
    )


def test_gemm_may_start_its_accumulator_with_a_large_bias(library):
    a, b, c = normal(0, 8, 500), normal(1, 500, 8), 10_000 + normal(2, 8)
    got = np.broadcast_to(c, (8, 8))
    for k in range(500):
        got = got + a[:, k, None] * b[k]
    case = replace(given_case(library["gemm"].taking(("c",)), [a, b, c], {}), values="normal")
    judge = partial(judge_values, Expectation(library, case), variants({}, {})[0])
    assert judge([got]).verdict == Verdict.PASS
    assert judge([got - a[:, -1, None] * b[-1]]).verdict == Verdict.WRONG_VALUE


def eliminated(rows):
    """The determinant with no search for a pivot, in the arithmetic of the elements."""
    rows, result = np.array(rows), 1
    for k in range(len(rows)):
        result = result * rows[k, k]
        rows[k + 1 :] -= np.outer(rows[k + 1 :, k] / rows[k, k], rows[k])
    return result


@pytest.mark.parametrize("n", [2, 3, 5, 12])
def test_the_exact_determinant_passes_and_one_a_thousandth_off_does_not(judge, n):
    x = normal(n, n, n, dtype=np.float64)
    exact = np.array(float(eliminated([list(map(Fraction, row)) for row in x])))
    assert judge("det", [x], exact).verdict == Verdict.PASS
    assert judge("det", [x], np.asarray(exact * 1.001)).verdict == Verdict.WRONG_VALUE


def test_a_determinant_needs_pivoting(judge):
    x = np.array([[1e-6, 1, 2], [1, 1.1, 1.3], [1, 2.7, 0.2]], np.float32)
    assert judge("det", [x], np.asarray(np.linalg.det(x))).verdict == Verdict.PASS
    assert judge("det", [x], np.asarray(eliminated(x), np.float32)).verdict == Verdict.WRONG_VALUE


@pytest.mark.parametrize("dtype", [np.float32, ml_dtypes.bfloat16])
def test_a_running_logarithm_passes_and_one_shift_for_the_whole_axis_does_not(judge, dtype):
    x = np.append(normal(0, 3000), 200).astype(dtype)
    wide = x.astype(np.float32)
    running = np.logaddexp.accumulate(wide).astype(dtype)
    with np.errstate(divide="ignore"):
        shifted = (200 + np.log(np.cumsum(np.exp(wide - 200)))).astype(dtype)
    assert judge("cumulative_logsumexp", [x], running).verdict == Verdict.PASS
    assert judge("cumulative_logsumexp", [x], shifted).verdict == Verdict.WRONG_VALUE


def test_a_narrow_accumulator_accounts_for_elimination_in_16_bits_but_not_for_a_wrong_sign(judge):
    x = np.array([[3, 100], [1, 33.5]], ml_dtypes.bfloat16)
    rounded = judge("det", [x], np.asarray(eliminated(x), x.dtype))
    assert (rounded.verdict, rounded.beyond_narrow) == (Verdict.WRONG_VALUE, False)
    assert judge("det", [np.eye(2, dtype=x.dtype)], np.asarray(-1, x.dtype)).beyond_narrow
