import ctypes
import signal
import subprocess
import sys

import numpy as np
import pytest

from opconform.backends.nnacl.guarded import guarded_buffers
from opconform.backends.protocol import CorruptedError, RefusedError


@pytest.mark.parametrize("shape", [(), (0, 3), (2, 3), (960,), (961,), (1024,), (5000,)])
def test_an_input_comes_back_unchanged(shape):
    array = np.random.default_rng(0).normal(size=shape).astype(np.float32)
    with guarded_buffers() as buffers:
        copy = buffers.input("x", array).read()
    assert copy.shape == shape
    assert copy.tobytes() == array.tobytes()


def test_an_unwritten_output_shows_whatever_the_mapping_held_before():
    with guarded_buffers() as buffers:
        first = buffers.updated("y", np.zeros(4, np.float32))
    with guarded_buffers() as buffers:
        second = buffers.output("y", "float32", (4,))
        assert second.address == first.address
        assert (second.read() > 1e16).all()


def test_a_result_outlives_its_buffer():
    with guarded_buffers() as buffers:
        result = buffers.updated("y", np.arange(3)).read()
    with guarded_buffers() as buffers:
        buffers.updated("y", np.full(3, 7))
    assert result.tolist() == [0, 1, 2]


def test_a_changed_input_is_corruption_even_after_a_refusal():
    with pytest.raises(CorruptedError, match="input x was changed"), guarded_buffers() as buffers:
        ctypes.memset(buffers.input("x", np.zeros(2)).address, 1, 1)
        raise RefusedError


def test_a_write_before_the_start_is_corruption():
    with pytest.raises(CorruptedError, match="before the start of y"), guarded_buffers() as buffers:
        ctypes.memset(buffers.output("y", "float32", (2,)).address - 1, 0, 1)


def test_a_read_of_one_byte_past_the_end_kills_the_process():
    script = """
import ctypes
from opconform.backends.nnacl.guarded import Buffers
buffers = Buffers()
address = buffers.output("y", "float32", (3,)).address
print(len(ctypes.string_at(address, 12)), flush=True)
ctypes.string_at(address, 13)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "12\n"
    assert -done.returncode in (signal.SIGSEGV, signal.SIGBUS)
