import numpy as np

from opconform.backends.nd4j.representation import CHANNELS_LAST, AxisMove, Representation
from opconform.backends.protocol import Inferred


def test_a_move_and_its_inverse():
    move, weights = AxisMove((0, 1), (3, 2)), np.arange(120).reshape(2, 3, 4, 5)
    assert np.array_equal(move.there(weights), np.moveaxis(weights, (0, 1), (3, 2)))
    assert np.array_equal(move.back(move.there(weights)), weights)


def test_a_tensor_of_too_low_a_rank_is_left_for_the_library_to_refuse():
    assert CHANNELS_LAST.there(np.ones(3)).shape == (3,)


def test_an_inferred_shape_is_put_back_in_our_order():
    held = Representation(output=CHANNELS_LAST)
    assert held.inferred_back([Inferred("float32", (1, 4, 5, 3))]) == [Inferred("float32", (1, 3, 4, 5))]


def test_only_the_declared_output_of_indices_is_widened():
    outputs = Representation(narrow_indices=1).outputs_back([np.ones(2, np.int32)] * 2)
    assert [output.dtype for output in outputs] == [np.int32, np.int64]
