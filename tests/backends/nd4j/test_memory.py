"""The adapter's own memory, with planted stray writes. The probes share one child with a JVM."""

import json
import subprocess
import sys

import pytest

PROBES = """
import ctypes, json, os, sys
from types import SimpleNamespace

import numpy as np

from opconform.backends import registry
from opconform.backends.nd4j.arrays import Arena, places, read_array
from opconform.backends.nd4j.jvm import bridge
from opconform.backends.jvm.objects import java
from opconform.backends.protocol import CorruptedError, Setup

backend = registry.start("nd4j", Setup(), SimpleNamespace(replaced=()))


def damage(offset=None, sizes=(5,)):
    try:
        with Arena("c") as arena:
            first, *_ = [arena.input(np.ones(size, np.float32)) for size in sizes]
            if offset is not None:
                ctypes.memset(places(bridge("Arena").locate(first))[0][1] + offset, 1, 1)
    except CorruptedError as error:
        return str(error)


def comes_back(layout, value):
    with Arena(layout) as arena:
        back = read_array(arena.input(value))
    return back.shape == value.shape and back.tobytes() == value.tobytes()


def eden_in_use():
    pools = java("java.lang.management.ManagementFactory").getMemoryPoolMXBeans()
    usage = next(pool.getUsage() for pool in pools if pool.getName() == "Eden Space")
    return usage.getUsed() / usage.getCommitted()


def eden_after_a_fork():
    while eden_in_use() < 0.6:
        java("java.nio.ByteBuffer").allocate(1 << 20)
    if not (child := os.fork()):
        os._exit(0)
    os.waitpid(child, 0)
    return eden_in_use()


LONG = 1 << 20
bits = np.random.default_rng(0).integers(0, 1 << 32, (3, LONG // 2), np.uint32).view(np.float32)
answers = {
    "strays": [[damage(offset), damage(), damage()] for offset in (-32768, -1, 0, 19, 20, 20 + 32767)],
    "long strays": [[damage(at, [LONG]), damage(None, [LONG])] for at in (-1, 4 * LONG - 1, 4 * LONG)],
    "other sizes": [damage(None, sizes) for sizes in ([9000, 3], [2], [1, 70000, 1], [LONG, 5], [5, LONG])],
    "far write": [damage(None, [5, 5, 5]), damage(70000), damage(None, [5, 5, 5])],
    "round trips": [
        comes_back(layout, value) for layout in ("c", "f", "view")
        for value in (bits, bits.T, bits[:, 3:9:2])
    ],
    "eden": eden_after_a_fork(),
}
with open(sys.argv[1], "w") as file:
    json.dump(answers, file)
os._exit(0)
"""
OUTSIDE, CHANGED = "ND4J wrote outside an array", "ND4J changed an input"


@pytest.fixture(scope="module")
def answers(describe, tmp_path_factory):
    describe("nd4j")
    path = tmp_path_factory.mktemp("memory") / "answers.json"
    done = subprocess.run([sys.executable, "-c", PROBES, path], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads(path.read_text())


def test_a_stray_write_is_charged_to_its_own_call_alone(answers):
    expected = (OUTSIDE, OUTSIDE, CHANGED, CHANGED, OUTSIDE, OUTSIDE)
    assert answers["strays"] == [[damage, None, None] for damage in expected]
    assert answers["long strays"] == [[damage, None] for damage in (OUTSIDE, CHANGED, OUTSIDE)]


def test_an_earlier_call_leaves_nothing_in_the_guards(answers):
    assert answers["other sizes"] == [None] * 5


def test_a_write_past_every_guard_is_not_charged_to_a_later_call(answers):
    assert answers["far write"] == [None] * 3


def test_long_and_strided_tensors_come_back_bit_for_bit(answers):
    assert answers["round trips"] == [True] * 9


def test_a_fork_is_given_room_to_allocate(answers):
    assert answers["eden"] < 0.5
