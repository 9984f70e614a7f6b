import ctypes
import signal
import subprocess
import sys

import numpy as np
import pytest

from opconform.backends.native.guarded import Buffers, Placement
from opconform.backends.protocol import CorruptedError, RefusedError


@pytest.mark.parametrize("shape", [(), (0, 3), (2, 3), (960,), (961,), (1024,), (5000,)])
def test_an_input_comes_back_unchanged(shape):
    array = np.random.default_rng(0).normal(size=shape).astype(np.float32)
    with Buffers() as buffers:
        copy = buffers.input("x", array).read()
    assert copy.shape == shape
    assert copy.tobytes() == array.tobytes()


def test_an_unwritten_output_shows_whatever_the_mapping_held_before():
    with Buffers() as buffers:
        first = buffers.updated("y", np.zeros(4, np.float32))
    with Buffers() as buffers:
        second = buffers.output("y", "float32", (4,))
        assert second.address == first.address
        assert (second.read() > 1e16).all()


def test_a_result_outlives_its_buffer():
    with Buffers() as buffers:
        result = buffers.updated("y", np.arange(3)).read()
    with Buffers() as buffers:
        buffers.updated("y", np.full(3, 7))
    assert result.tolist() == [0, 1, 2]


def test_a_changed_input_is_corruption_even_after_a_refusal():
    with pytest.raises(CorruptedError, match="input x was changed"), Buffers() as buffers:
        ctypes.memset(buffers.input("x", np.zeros(2)).address, 1, 1)
        raise RefusedError


def test_a_write_before_the_start_is_corruption():
    with pytest.raises(CorruptedError, match="before the start of y"), Buffers() as buffers:
        ctypes.memset(buffers.output("y", "float32", (2,)).address - 1, 0, 1)


def test_a_read_of_one_byte_past_the_end_kills_the_process():
    script = """
import ctypes
from opconform.backends.native.guarded import Buffers
buffers = Buffers()
address = buffers.output("y", "float32", (3,)).address
print(len(ctypes.string_at(address, 12)), flush=True)
ctypes.string_at(address, 13)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "12\n"
    assert -done.returncode in (signal.SIGSEGV, signal.SIGBUS)


@pytest.mark.parametrize("length", [0, 1, 15, 16, 1000])
def test_a_buffer_can_be_aligned_and_have_room_to_overread(length):
    with Buffers(Placement(alignment=64, overread=16)) as buffers:
        address = buffers.output("y", "float32", (length,)).address
        assert address % 64 == 0
        assert ctypes.string_at(address + 4 * length, 16) == b"\xa5" * 16


def test_a_write_into_that_room_is_corruption():
    with pytest.raises(CorruptedError, match="after the end of y"), Buffers(Placement(64)) as buffers:
        ctypes.memset(buffers.output("y", "float32", (2,)).address + 8, 0, 1)
