from dataclasses import replace

import pytest

from opconform.backends.description import BackendInfo
from opconform.known import FaultRule
from opconform.modes.run import run
from opconform.plan import Request
from opconform.results.model import BackendData
from opconform.results.verdicts import GOOD, Verdict, total
from scripts.rule_cover import Cover

KERNEL = """\
import numpy as np

DTYPES = ["float32"]


def negative(x):
    return np.where(x > 1000, 0, -x).astype(x.dtype)
"""


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    (file := tmp_path_factory.mktemp("cover") / "kernels.py").write_text(KERNEL)
    (cell,) = run(Request([str(file)], ["negative"], ["forward"], cases=60)).cells
    return cell


def cover_of(library, cell, when):
    cover = Cover()
    cover.add(
        library,
        BackendInfo(BackendData("kernels", "1")),
        0,
        cell,
        [FaultRule(*cell.place, (Verdict.WRONG_VALUE, Verdict.SPECIAL), when=when)],
    )
    return cover


def test_a_rule_without_a_condition_covers_all_that_the_run_found_ordinary(library, cell):
    ordinary = total(cell.ordinary["negative"]["float32"], GOOD)
    assert 0 < ordinary < total(cell.counts, GOOD)
    for counted in (cell, replace(cell, ordinary={})):
        assert list(cover_of(library, counted, "true").shares())[-1] == ("in all", ordinary, ordinary, 0.005)


def test_an_exact_rule_covers_no_pass_and_a_narrower_one_leaves_failures(library, cell):
    exact, narrow = (cover_of(library, cell, f"some(x > {least})") for least in ("1000", "1e30"))
    assert (exact.covered.total(), exact.unexplained) == (0, [])
    assert narrow.unexplained
    assert narrow.explained.total() + len(narrow.unexplained) == exact.explained.total()
