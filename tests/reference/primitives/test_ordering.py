import numpy as np
import pytest

from opconform.reference.primitives.ordering import argmax, argmin, sort, top_k, unsort
from opconform.reference.value import KINK, UNJUDGED, Mode, Value, from_array

FIRST, LAST = Mode({"tie_index": "first"}), Mode({"tie_index": "last"})


def tensor(numbers, dtype="float32"):
    return from_array(np.array(numbers, dtype))


@pytest.mark.parametrize("largest", [False, True])
def test_any_input_within_the_intervals_gives_the_judged_indices_and_values(largest):
    rng = np.random.default_rng(0)
    data = rng.integers(0, 12, (300, 5)).astype(float)
    radius = rng.choice([0, 0, 0, 0.4, 2.5], data.shape)
    values, indices = top_k(FIRST, Value("float32", data, data - radius, data + radius), 3, -1, largest)
    judged = ~indices.flagged(UNJUDGED)
    assert 0.3 < judged.mean() < 1
    for _ in range(20):
        sample = data + radius * rng.uniform(-1, 1, data.shape)
        order = np.argsort(-sample if largest else sample, kind="stable")[:, :3]
        picked = np.take_along_axis(sample, order, -1)
        assert (order == indices.data)[judged].all()
        assert ((values.low <= picked) & (picked <= values.high)).all()


def test_exact_ties_follow_the_convention_at_the_ends_of_an_integer_dtype():
    x = tensor([-128, 127, -128, 127], "int8")
    winners = [pick(mode, x, 0, keepdims=False) for pick in (argmax, argmin) for mode in (FIRST, LAST)]
    assert [int(winner.data) for winner in winners] == [1, 3, 0, 2]
    assert not any(winner.flagged(UNJUDGED) for winner in winners)


@pytest.mark.parametrize("lane", [[1, np.nan], [-0.0, 0.0], [0, 1e-40]])
def test_nan_signed_zeros_and_subnormals_leave_only_their_own_lane_open(lane):
    y = argmax(FIRST, tensor([lane, [1, 2]]), 1, keepdims=False)
    assert y.flagged(UNJUDGED).tolist() == [True, False]


def test_a_sorted_lane_with_nan_is_unjudged():
    y = sort(FIRST, tensor([[2, np.nan], [2, 1]]), 1, descending=False)
    assert y.flagged(UNJUDGED).tolist() == [[True, True], [False, False]]


def test_tied_elements_may_share_their_gradients_with_those_left_out():
    dx = unsort(FIRST, tensor([10, 20]), tensor([5, 9, 5, 1]), 0, descending=True)
    assert (dx.low.tolist(), dx.high.tolist()) == ([0, 10, 0, 0], [20, 10, 20, 0])
    assert dx.flagged(KINK).tolist() == [True, False, True, False]
