"""The sizes of a failing piece."""

import numpy as np
import onnx

from opconform.modes.model.pieces import Piece, Step
from opconform.modes.model.placing import _alike
from opconform.modes.model.shrinking import smallest_sizes


def shrunk(fails, constants=None, **feeds):
    tried = []

    def counted(piece):
        tried.append(piece)
        return bool(fails(**piece.feeds, **piece.constants))

    piece = smallest_sizes(Piece((), (), feeds, constants or {}), counted)
    assert len(tried) < 150
    return {**piece.feeds, **piece.constants}


def test_a_fault_that_needs_mid_range_sizes_is_cut_to_its_thresholds():
    small = shrunk(
        lambda x, w: x.shape[0] > 16 and x.shape[1] > 508, {"w": np.ones((1536, 384))}, x=np.ones((32, 1536))
    )
    assert (small["x"].shape, small["w"].shape) == ((17, 509), (509, 1))


def test_values_that_lie_far_along_and_far_apart_are_kept_alone():
    x = np.zeros((32, 1536))
    x[20, 200], x[29, 1400] = -7, 9
    assert shrunk(lambda x: x.min() == -7 and x.max() == 9, x=x)["x"].tolist() == [[-7, 0], [0, 9]]


def test_an_index_follows_its_row():
    table = np.arange(1000.0)
    small = shrunk(lambda i, table: 777 in table[i], {"table": table}, i=np.array([3, 777, 50]))
    assert small["table"].tolist() == [777]


def test_a_fault_that_needs_the_whole_size_keeps_it():
    assert shrunk(lambda x: len(x) == 300, x=np.ones(300))["x"].shape == (300,)


def test_a_group_of_a_thousand_steps_is_matched():
    tanh = onnx.NodeProto(op_type="Tanh")
    chain = [Step(i, tanh, (f"x{i}",), (f"x{i + 1}",)) for i in range(1002)]
    assert [group[0].position for group in _alike(chain[:1000], chain)] == [999, 1000, 1001]
