import math

import numpy as np
import pytest

from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId, valid_case


def walk(library, op, dtype="float32"):
    return [valid_case(library, CaseId(0, op, "forward", dtype, index)) for index in range(WALK)]


@pytest.mark.parametrize("op", ["concat", "stack", "tile", "pad", "take", "gather_nd", "one_hot"])
def test_ops_that_grow_a_tensor_reach_empty_and_large_results_but_no_huge_one(library, op):
    sizes = [math.prod(case.outputs[0].shape) for case in walk(library, op)]
    assert min(sizes) == 0
    assert 4096 < max(sizes) < 25_000


def test_most_slices_select_something_and_some_run_backwards(library):
    cases = [case for case in walk(library, "strided_slice") if 0 not in case.outputs[0].shape]
    assert len(cases) > 0.75 * WALK
    assert any(step < -1 for case in cases for step in case.attrs["steps"])


def test_indices_repeat_and_count_from_the_end_in_some_cases(library):
    indices = [case.inputs[1] for case in walk(library, "take")]
    assert any(np.unique(each).size < each.size for each in indices)
    assert 0 < sum((each < 0).any() for each in indices) < WALK / 2


def test_most_integer_products_fit_their_dtype(library):
    fits = [
        np.abs(case.inputs[0].astype(object).prod(case.attrs["axes"])) <= 127
        for case in walk(library, "reduce_prod", "int8")
    ]
    assert 0.8 * WALK < sum(map(np.all, fits)) < WALK


@pytest.mark.parametrize("dtype", ["float32", "int32"])
def test_an_empty_tensor_is_padded_with_a_constant_other_than_zero(library, dtype):
    filled = [case for case in walk(library, "pad", dtype) if 0 not in case.outputs[0].shape]
    assert any(case.inputs[0].size == 0 and case.attrs["constant_value"] for case in filled)
