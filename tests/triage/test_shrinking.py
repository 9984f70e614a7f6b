import math
import random

import numpy as np
import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.cases.given import given_case
from opconform.cases.invalid import rule_breaker
from opconform.cases.library import open_library
from opconform.triage.shrink.neighbours import neighbour
from opconform.triage.shrink.reshaping import with_other_length
from opconform.triage.shrink.shrinking import GiveUpError, shrink

LIBRARY = open_library()


def a_large_case(op, check="forward", dtype=None, such_that=lambda case: True):
    ids = (CaseId(1, op, check, dtype or LIBRARY[op].main_dtype, index) for index in range(400))
    cases = (valid_case(LIBRARY, which) for which in ids)
    return next(case for case in cases if 20 < elements(case) < 600 and not case.empty and such_that(case))


def elements(case):
    """An op that makes a tensor from scalars is as large as its result."""
    return case.elements if any(x.ndim for x in case.inputs) else math.prod(case.outputs[0].shape)


def is_valid(case):
    again = given_case(LIBRARY[case.op].taking(case.given), case.inputs, case.attrs)
    return again.broken is None and again.outputs == case.outputs


@pytest.mark.parametrize("op", [op for op in LIBRARY if LIBRARY[op].attrs or len(LIBRARY[op].inputs) > 2])
def test_any_op_shrinks_to_a_few_elements_through_valid_cases(op):
    tried = []
    smallest = shrink(LIBRARY[op], a_large_case(op), lambda case: tried.append(case) is None)
    assert all(map(is_valid, tried))
    assert max(x.size for x in smallest.inputs) < 16


def test_only_what_the_failure_needs_is_left():
    def fails(case):
        return case.attrs["axis"] >= 0 and case.inputs[0].shape[case.attrs["axis"]] >= 5

    smallest = shrink(LIBRARY["softmax"], a_large_case("softmax", dtype="float16", such_that=fails), fails)
    assert (smallest.inputs[0].dtype, smallest.inputs[0].tolist()) == (np.float32, [0] * 5)
    assert smallest.attrs == {"axis": 0}


def test_a_value_that_matters_survives_and_is_rounded():
    x = np.array([[0.3, -7.1, 2.2], [4.9, 1234.567, 0.01]], np.float32)
    smallest = shrink(
        LIBRARY["exp"], given_case(LIBRARY["exp"], [x], {}), lambda c: (c.inputs[0] > 500).any()
    )
    assert smallest.inputs[0].tolist() == 1000


def test_attributes_return_to_their_defaults():
    case = a_large_case("leaky_relu", such_that=lambda case: "alpha" not in case.omitted)
    assert shrink(LIBRARY["leaky_relu"], case, lambda case: True).attrs == {"alpha": 0.01}


def test_dy_follows_the_output():
    def fails(case):
        return case.outputs[0].shape != case.inputs[0].shape and case.dy[0].size > 1

    smallest = shrink(LIBRARY["add"], a_large_case("add", "gradient", such_that=fails), fails)
    assert [x.shape for x in (*smallest.inputs, *smallest.dy)] == [(), (2,), (2,)]


def test_an_invalid_case_keeps_breaking_its_rule():
    case = rule_breaker(LIBRARY, CaseId(0, "matmul", "invalid", "float32", 1))
    smallest = shrink(LIBRARY["matmul"], case, lambda case: True)
    assert smallest.broken == case.broken == given_case(LIBRARY["matmul"], smallest.inputs, {}).broken
    assert smallest.elements < case.elements


def test_giving_up_keeps_the_smallest_so_far():
    accepted = []

    def fails(case):
        if accepted:
            raise GiveUpError
        return accepted.append(case) is None

    assert shrink(LIBRARY["add"], a_large_case("add"), fails) is accepted[0]


@pytest.mark.parametrize("op", ["conv2d", "concat", "take", "pad", "raster", "reduce_sum"])
def test_neighbours_are_valid_and_varied(op):
    case, chance, forms = a_large_case(op), random.Random(0), set()
    for _ in range(40):
        case = neighbour(LIBRARY[op], case, a_large_case(op), chance) or case
        assert is_valid(case)
        forms.add(tuple((x.dtype, x.shape) for x in case.inputs))
    assert len(forms) > 2


def test_dims_that_grow_together_stay_small():
    case = given_case(LIBRARY["exp"], [np.ones((1,) * 6, np.float32)], {})
    assert {inputs[0].size for inputs, _ in with_other_length(case, lambda size: [33])} == {33}
