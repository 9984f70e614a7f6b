"""A case in a stack has the reference that it has alone."""

import numpy as np
import pytest

from opconform.cases.generator import CaseId
from opconform.cases.given import given_case
from opconform.cases.library import open_library
from opconform.checks import CHECK_BY_NAME, FORWARD, drawn
from opconform.judge.answers import judge_values
from opconform.judge.demands import demands
from opconform.judge.expectation import variants
from opconform.reference.elementwise import is_elementwise
from opconform.results.verdicts import Verdict

LIBRARY = open_library()
ELEMENTWISE = [
    (op, check)
    for op in LIBRARY
    for check in ("forward", "gradient")
    if CHECK_BY_NAME[check].applies(LIBRARY, LIBRARY[op])
    if is_elementwise(LIBRARY, LIBRARY[op], gradient=check == "gradient")
]
OWN = "op: own\ninputs: {x: {dtype: float32}}\noutputs: {y: {dtype: float32, shape: shape(x)}}\n"


def assert_as_alone(expectation, variant):
    for got, wanted in zip(
        *(demands(e, variant, True) for e in (expectation, expectation.alone)), strict=True
    ):
        for part in ("value", "low", "high", "judged") if wanted else ():
            np.testing.assert_array_equal(getattr(got, part), getattr(wanted, part), strict=True)
    assert expectation.ordinary == expectation.alone.ordinary


def stack_of(library, op, *inputs):
    cases = [given_case(library[op], [np.array(x, np.float32) for x in each], {}) for each in inputs]
    return FORWARD.expectations(library, cases)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("op", "name"), ELEMENTWISE)
def test_drawn_cases_are_bounded_as_they_are_alone(op, name):
    check = CHECK_BY_NAME[name]
    dtypes = check.dtypes_of(LIBRARY[op])
    cases = [drawn(LIBRARY, CaseId(0, op, name, dtypes[len(op) % len(dtypes)], i)) for i in range(20)]
    variant = variants(LIBRARY.conventions(op, gradient=name == "gradient"), {})[-1]
    for expectation in check.expectations(LIBRARY, cases):
        if expectation.alone is not expectation:
            assert_as_alone(expectation, variant)


def test_broadcast_and_empty_cases_share_a_stack():
    stack = stack_of(LIBRARY, "subtract", ([[5], [7]], [1, 2]), ([], 1), (3, 1))
    assert all(each.alone is not each for each in stack)
    assert [each.values(())[0].data.tolist() for each in stack] == [[[4, 3], [6, 5]], [], 2]


def test_a_wrong_element_fails_only_its_own_case():
    stack = stack_of(LIBRARY, "sqrt", [[4, 9]], [[16, 25]])
    right, wrong = (
        judge_values(each, (), [np.float32(y)]) for each, y in zip(stack, ([2, 3], [4, 6]), strict=True)
    )
    assert (right.verdict, wrong.verdict) == (Verdict.PASS, Verdict.WRONG_VALUE)
    assert wrong.message.startswith("y[1] is 6")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_product_that_underflows_in_one_case_leaves_the_zeros_of_another(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN + "define: {y: (x * x * x * 2 + x) * 4}\n")
    for expectation in stack_of(open_library([tmp_path]), "own", [[1e-20]], [[-0.0]]):
        assert_as_alone(expectation, ())


@pytest.mark.parametrize("formula", ["x / size(x)", "x * rank(x)", "softmax(x, 0)", "x * values(x)[0]"])
def test_a_formula_that_looks_beyond_one_element_is_not_stacked(tmp_path, formula):
    (tmp_path / "own.yaml").write_text(OWN + f"define:\n  y: {formula}\n")
    assert all(each.alone is each for each in stack_of(open_library([tmp_path]), "own", [[1, 2]], [[3]]))


def test_a_stack_that_breaks_a_rule_gives_way_to_its_cases(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN + "requires: {matrix: rank(x) == 2}\ndefine: {y: -x}\n")
    stack = stack_of(open_library([tmp_path]), "own", [[[1, 2]]], [[[3]]])
    assert [each.values(())[0].data.tolist() for each in stack] == [[[-1, -2]], [[-3]]]
