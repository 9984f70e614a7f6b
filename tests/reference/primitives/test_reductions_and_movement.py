import numpy as np

from opconform.reference.primitives.indexing import segment_sum, take
from opconform.reference.primitives.movement import pad, tril
from opconform.reference.primitives.reductions import cumulative_sum, reduce_sum
from opconform.reference.value import NAN_INPUT, UNJUDGED, Mode, Value, from_array

MODE = Mode({})


def tensor(numbers, dtype="float32"):
    return from_array(np.array(numbers, dtype))


def test_terms_that_cannot_be_negative_have_no_negative_sum():
    x = Value("float32", np.zeros((2, 2)), [[0.0, 0.0], [0.0, -1.0]], np.ones((2, 2)))
    low = reduce_sum(MODE, x, (1,), keepdims=False).low
    assert low[0] == 0
    assert low[1] < -1


def test_nan_reaches_only_the_running_sums_that_include_it():
    y = cumulative_sum(MODE, tensor([1, np.nan, 2]), 0, exclusive=True, reverse=True)
    assert y.flagged(NAN_INPUT).tolist() == [True, False, False]


def test_only_the_segment_that_overflows_is_unjudged():
    y = segment_sum(MODE, tensor([100, 100, 100], "int8"), tensor([1, 0, 1], "int64"), 3)
    assert y.flagged(UNJUDGED).tolist() == [False, True, False]


def test_padding_moves_intervals_and_keeps_its_constant_exact():
    y = pad(MODE, Value("float32", [1.0], [0.5], [1.5]), (1, 0), "constant", 7)
    assert (y.low.tolist(), y.high.tolist()) == ([7, 0.5], [7, 1.5])


def test_a_masked_nan_is_zero_but_still_special():
    y = tril(MODE, tensor([[1, np.nan]]), 0)
    assert y.data.tolist() == [[1, 0]]
    assert y.flagged(NAN_INPUT).tolist() == [[False, True]]


def test_an_index_with_no_right_answer_selects_none():
    indices = tensor([0], "int64").with_flag(UNJUDGED, np.array([True]))
    assert take(MODE, tensor([1, 2]), indices, 0).flagged(UNJUDGED).all()
