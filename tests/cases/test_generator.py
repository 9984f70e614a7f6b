from collections import Counter

import numpy as np
import pytest

from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.invalid import dtype_breaker, rule_breaker
from opconform.cases.library import open_library
from opconform.cases.values import VALUE_CLASSES
from opconform.spec.errors import InvalidInputError, SpecError
from opconform.spec.inference import infer
from opconform.spec.tensor import Tensor


def walk(library, op, check="forward", seed=0, draw=valid_case, count=WALK):
    return [draw(library, CaseId(seed, op, check, "float32", index)) for index in range(count)]


def contents(cases):
    return [array.tobytes() for case in cases for array in case.inputs]


def test_the_seed_changes_the_walks_values_but_not_its_shapes(library):
    first, other = walk(library, "softmax"), walk(library, "softmax", seed=1)
    assert contents(first) == contents(walk(library, "softmax")) != contents(other)
    assert [(c.outputs, c.attrs, c.values) for c in first] == [(c.outputs, c.attrs, c.values) for c in other]


def test_the_walk_reaches_every_class(library):
    cases = walk(library, "reduce_sum")
    tensors = [case.inputs[0] for case in cases]
    assert {x.ndim for x in tensors} == set(range(7))
    assert {case.values for case in cases} == set(VALUE_CLASSES)
    assert {3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33} <= {size for x in tensors for size in x.shape}
    assert min(x.size for x in tensors) == 0
    assert max(x.size for x in tensors) > 4096
    assert set(range(-4, 4)) <= {axis for case in cases for axis in case.attrs["axes"]}
    assert {(case.attrs["keepdims"], bool(case.omitted)) for case in cases} == {
        (True, False),
        (False, False),
        (False, True),
    }


def test_special_values_have_cases_of_their_own(library):
    for case in walk(library, "add"):
        assert all(np.isfinite(x).all() for x in case.inputs) or case.values in ("nan", "infinite")


def test_the_walk_broadcasts_either_side_and_both(library):
    cases = walk(library, "add", "gradient")
    assert len({tuple(x.shape == case.outputs[0].shape for x in case.inputs) for case in cases}) == 4
    assert all(len(np.unique(case.dy[0])) > 1 for case in cases if case.dy[0].size > 1)


@pytest.mark.parametrize(
    "rule",
    [
        "shape(a) == shape(b)",
        "rank(b) == 0",
        "rank(a) == 2 and rank(b) == 2 and shape(a)[1] == shape(b)[0]",
        "shape(b) == [shape(a)[-1]]",
    ],
)
def test_rules_are_met_without_a_draw(tmp_path, rule):
    library = own_library(tmp_path, rule)
    assert len({case.inputs[0].shape for case in walk(library, "own", count=40)}) > 10
    assert all(walk(library, "own", "invalid", draw=rule_breaker, count=3))


def test_a_rule_that_nothing_meets_is_named(tmp_path):
    with pytest.raises(SpecError, match="the rule 'fits' was broken"):
        walk(own_library(tmp_path, "rank(a) > 99"), "own", count=1)


def own_library(folder, rule):
    (folder / "own.yaml").write_text(
        "op: own\ntypes: {T: [float32]}\ninputs: {a: {dtype: T}, b: {dtype: T}}\n"
        f"requires:\n  fits: {rule}\noutputs:\n  y: {{dtype: T, shape: shape(a)}}\ndefine: {{y: -a}}\n"
    )
    return open_library([folder])


@pytest.mark.parametrize("op", ["softmax_grad", "reshape", "raster", "permute_dims"])
@pytest.mark.parametrize("draw", [rule_breaker, dtype_breaker])
def test_invalid_cases_break_the_rule_that_they_name(library, op, draw):
    for case in filter(None, walk(library, op, "invalid", draw=draw, count=15)):
        with pytest.raises(InvalidInputError) as refusal:
            infer(library[op], [Tensor.of(x) for x in case.inputs], case.attrs)
        assert refusal.value.rule == case.broken


def test_invalid_cases_miss_by_the_smallest_margin(library):
    cases = walk(library, "softmax", "invalid", draw=rule_breaker, count=40)
    margins = Counter(axis - x.ndim if axis > 0 else axis + x.ndim for (x,), axis in map(arguments, cases))
    assert set(margins) == {0, -1}


def arguments(case):
    return case.inputs, case.attrs["axis"]
