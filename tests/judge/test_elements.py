import numpy as np

from opconform.judge.elements import admitted, misses, outside
from opconform.reference.value import NAN_INPUT, Value

TINY = float(np.finfo("float32").smallest_normal)


def around_one(room, flags=None):
    return Value("float32", np.ones(5), np.full(5, 1 - room), np.full(5, 1 + room), flags)


def test_each_element_gets_its_own_verdict():
    strict = around_one(0.01, np.uint8([0, 0, 0, NAN_INPUT, 0]))
    judged = np.array([True, True, True, True, False])
    missed = misses(np.float32([1, 1.05, 2, 2, 2]), strict, judged, lambda: around_one(0.1))
    assert [np.flatnonzero(mask).tolist() for mask in missed] == [[1, 2, 3], [2], [3]]


def test_the_approximate_level_is_not_computed_for_a_pass():
    asked = []
    assert misses(np.ones(5, "float32"), around_one(0.01), np.ones(5, bool), lambda: asked.append(1)) is None
    assert not asked


def test_an_underflowed_result_may_have_either_sign_but_an_exact_zero_may_not():
    expected = Value("float32", [1e-50, 0.0], [0.0, 0.0], [TINY, 0.0])
    assert [end.tolist() for end in admitted(expected)] == [[-TINY, 0], [TINY, 0]]
    assert outside(np.float32([-TINY, -TINY]), expected).tolist() == [False, True]
