"""Kernels that are wrong only at a real size or in a real layer. Some default case must show each."""

import numpy as np
import pytest

from opconform.cases.generator import CaseId
from opconform.checks import FORWARD, drawn
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, variants
from opconform.spec.dtypes import NUMPY_DTYPES


def long_inner_size(case, y):
    return y * 5 if case.inputs[0].shape[-1] >= 32 else None


def first_512_terms(case, y):
    a, b = (x.astype(float) for x in case.inputs)
    return a[..., :512] @ b[..., :512, :] if a.shape[-1] > 512 and b.ndim > 1 else None


def first_2048_of_a_row(case, y):
    (x,), axes = case.inputs, case.attrs["axes"]
    if len(axes) == 1 and x.shape[axes[0]] > 2048:
        return x.astype(float).take(range(2048), axes[0]).sum(axes).reshape(y.shape)
    return None


def later_groups(case, y):
    w, groups = case.inputs[1], case.attrs["groups"]
    outputs = w.shape[0] // groups
    if groups > 1 and outputs % 8 == 0 and w.shape[1] < 16:
        return y * (np.arange(y.shape[1]) < outputs)[:, None, None]
    return None


@pytest.mark.parametrize(
    ("op", "dtype", "accumulator", "bug"),
    [
        ("matmul", "bfloat16", "float32", long_inner_size),
        ("matmul", "bfloat16", "input", first_512_terms),
        ("reduce_sum", "bfloat16", "input", first_2048_of_a_row),
        ("conv2d", "float32", "float32", later_groups),
    ],
)
def test_a_large_case_shows_it(library, op, dtype, accumulator, bug):
    variant = variants(library.conventions(op, False), {}, accumulator)[0]
    series = FORWARD.further(library, library[op], list(dict.fromkeys(["float32", dtype])), 200)
    (count,) = [each.systematic for each in series if each[:2] == ("forward_large", dtype)]

    def shows(index):
        expectation = Expectation(library, drawn(library, CaseId(0, op, "forward_large", dtype, index)))
        wrong = bug(expectation.case, expectation.values(variant)[0].data)
        answer = None if wrong is None else [np.asarray(wrong).astype(NUMPY_DTYPES[dtype])]
        return answer and judge_values(expectation, variant, answer).verdict == "wrong_value"

    assert any(map(shows, range(count)))
