from collections import Counter

import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from opconform.gate.status import exit_status
from opconform.modes.run import run
from opconform.plan import Request

KERNELS = """
import numpy as np
def negative(x): return -x
def abs(x): return np.abs(x)
def square(x): return x * x
def multiply(a, b): return a * b
def divide(a, b): return a / b
def div_neg_square(a, b): return -a / (b * b)
"""
OPS = ["negative", "abs", "square", "multiply", "divide", "div_neg_square"]


def shards(tmp_path, count, ops=OPS):
    (tmp_path / "mine.py").write_text(KERNELS)
    return [
        run(Request([str(tmp_path / "mine.py")], ops, cases=3, shard=(number, count)))
        for number in range(1, count + 1)
    ]


def test_each_cell_is_in_one_shard_and_a_decomposition_stays_with_its_steps(tmp_path):
    parts = shards(tmp_path, 3)
    places = [{(cell.op, cell.check) for cell in part.cells} for part in parts]
    assert set(Counter(place for each in places for place in each).values()) == {1}
    assert all(part.judged for part in parts)
    (together,) = (each for each in places if ("div_neg_square", "decomposed") in each)
    assert ("divide", "forward") in together
    assert len({part.shard.plan for part in parts}) == 1


def test_the_plan_follows_the_files_and_not_their_paths(tmp_path):
    def plan(folder, sign):
        (folder := tmp_path / folder).mkdir()
        (folder / "signs.py").write_text(f"SIGN = {sign}")
        source = "from signs import SIGN\n__version__ = '1'\ndef negative(x): return SIGN * x"
        (folder / "mine.py").write_text(source)
        return run(Request([str(folder / "mine.py")], ["negative"], cases=1, shard=(2, 2))).shard.plan

    assert plan("here", -1) == plan("there", -1) != plan("edited", 1)


def test_a_shard_with_no_work_is_no_failure(tmp_path):
    first, second = shards(tmp_path, 2, ["abs"])
    assert (first.judged, second.judged, exit_status(second)) == (3, 0, 0)


@pytest.mark.parametrize("text", ["0/2", "3/2", "2", "1/0", "a/b", "1/99999"])
def test_a_bad_shard_is_refused(text):
    done = CliRunner().invoke(main, ["run", "--shard", text])
    assert (done.exit_code, "such as 2/4" in done.output) == (2, True)
