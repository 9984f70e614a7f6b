import numpy as np
import pytest

from opconform.modes.sweep.number_line import NumberLine
from opconform.modes.sweep.selection import Selection


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_the_calls_of_a_whole_sweep_hold_every_bit_pattern_once_in_ascending_order(dtype):
    selection = Selection("exp", dtype, {}, range(1 << 16), length=100)
    calls = [call for chunk in selection.chunks for call in selection.calls(chunk)]
    values = np.concatenate(
        [selection.line.values(piece) for call in calls for piece in selection.pieces(call)]
    )
    assert sorted(values.view(np.uint16).tolist()) == list(range(1 << 16))
    with np.errstate(invalid="ignore"):
        values, numbers = values.astype(np.float64), selection.line.numbers
    assert np.flatnonzero(~np.isnan(values)).tolist() == list(numbers)
    assert (np.diff(values[numbers.start : numbers.stop]) >= 0).all()


def test_the_calls_of_float32_leave_no_gap():
    selection = Selection("exp", "float32", {}, range(1 << 32))
    calls = [call for chunk in selection.chunks for call in selection.calls(chunk)]
    assert [call.start for call in calls] == [0, *(call.stop for call in calls[:-1])]
    assert calls[-1].stop == 1 << 32


@pytest.mark.parametrize("number", [-np.inf, -3.5, -1e-45, -0.0, 0.0, 0.1, 3e38, np.inf])
def test_a_position_leads_back_to_its_value(number):
    line = NumberLine("float32")
    position = line.position(number)
    assert line.values(range(position, position + 1)).tobytes() == np.float32(number).tobytes()
    assert line.is_subnormal(position) == (abs(number) < 1e-38)
