"""One inference never stands in for another that would come out otherwise."""

import numpy as np
import pytest

from opconform.cases.library import open_library
from opconform.spec.errors import InvalidInputError
from opconform.spec.inference import infer, infer_named
from opconform.spec.tensor import Tensor

LIBRARY = open_library()
X = Tensor.of(np.zeros((2, 3), np.float32))


def test_the_same_types_with_other_contents_are_checked_again():
    def take(index):
        return infer(LIBRARY["take"], [X, Tensor.of(np.array([index], np.int64))], {"axis": 0})

    assert take(1)[0].shape == (1, 3)
    with pytest.raises(InvalidInputError):
        take(5)


def test_the_same_types_with_other_attributes_are_inferred_again():
    results = [infer(LIBRARY["reduce_sum"], [X], {"axes": (axis,), "keepdims": False}) for axis in (0, 1, 0)]
    assert [outputs[0].shape for outputs in results] == [(3,), (2,), (3,)]


def test_changing_a_result_does_not_change_the_next():
    infer_named(LIBRARY["add"], [X, X], {}).clear()
    assert [*infer_named(LIBRARY["add"], [X, X], {}).values()] == [X.type]


def test_a_rule_that_loops_over_elements_is_checked_again_when_they_change():
    def gather(index):
        return infer(LIBRARY["gather_nd"], [X, Tensor.of(np.array([[index]], np.int64))], {})

    assert gather(1) == gather(1)
    with pytest.raises(InvalidInputError):
        gather(5)


def test_a_loop_name_that_hides_an_input_does_not_hide_what_is_read(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "op: own\ninputs: {x: {dtype: float32}, w: {dtype: float32}}\n"
        "requires:\n  positive: rank(x) > 0 and all(min(values(x)) > 0 for x in [w])\n"
        "outputs: {y: {dtype: float32, shape: shape(x)}}\ndefine: {y: x}\n"
    )
    spec = open_library([tmp_path])["own"]
    assert infer(spec, [X, Tensor.of(np.ones(2, np.float32))], {})
    with pytest.raises(InvalidInputError):
        infer(spec, [X, Tensor.of(np.zeros(2, np.float32))], {})
