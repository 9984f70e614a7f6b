from dataclasses import replace

import numpy as np
import pytest

from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId, valid_case


def walk(library, op, dtype="float32"):
    first = CaseId(0, op, "forward", dtype, 0)
    return [valid_case(library, replace(first, index=index)) for index in range(WALK)]


@pytest.mark.parametrize("op", ["conv2d", "conv2d_transpose"])
def test_the_walk_reaches_each_path_of_a_convolution(library, op):
    layers = [(case.inputs[0].shape, case.inputs[1].shape, case.attrs) for case in walk(library, op)]
    unit = [w for _, w, attrs in layers if attrs["strides"] == attrs["dilations"] == (1, 1)]
    assert any(w[2:] == (3, 3) and min(w[:2]) >= 8 for w in unit)
    assert any(w[2:] == (1, 1) and min(w[:2]) >= 33 for w in unit)
    assert any(attrs["groups"] == x[1] >= 8 for x, _, attrs in layers)
    assert any(1 < attrs["groups"] < x[1] for x, _, attrs in layers)
    assert any(x[0] == 0 for x, _, _ in layers)
    symmetric = sum(attrs["pads"][:2] == attrs["pads"][2:] for _, _, attrs in layers)
    assert WALK / 2 < symmetric < WALK


def test_the_walk_reaches_vectors_batches_and_blocks_of_matmul(library):
    shapes = [[array.shape for array in case.inputs] for case in walk(library, "matmul")]
    assert {(min(len(a), 3), min(len(b), 3)) for a, b in shapes} == {
        (i, j) for i in (1, 2, 3) for j in (1, 2, 3)
    }
    assert any(min(*a, *b) > 32 for a, b in shapes)
    assert any(a[-1] == 0 for a, _ in shapes)


def test_probabilities_come_close_to_both_ends_with_hard_and_soft_targets(library):
    cases = walk(library, "binary_cross_entropy")
    drawn = np.concatenate([case.inputs[0].ravel() for case in cases])
    assert 0 < drawn.min() < 1e-9
    assert 1 - 1e-6 < drawn.max() < 1
    assert {bool(np.isin(case.inputs[1], (0, 1)).all()) for case in cases} == {True, False}
