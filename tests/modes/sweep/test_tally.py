import numpy as np
import pytest

from opconform.modes.sweep.tally import MOST_STRETCHES, ValueTally, merged, stretches_of
from opconform.results.verdicts import Verdict


def tally_of(positions):
    return ValueTally(stretches=stretches_of(positions, Verdict.WRONG_VALUE, 0, None))


@pytest.mark.parametrize("parts", [2, 7, 100])
def test_scattered_failures_make_the_same_few_true_ranges_however_they_are_cut(parts):
    positions = np.flatnonzero(np.random.default_rng(0).random(50_000) < 0.1)
    stretches = merged([*map(tally_of, np.array_split(positions, parts))]).stretches
    assert stretches == tally_of(positions).stretches
    assert len(stretches) == MOST_STRETCHES
    for each in stretches:
        inside = positions[(positions >= each.first) & (positions <= each.last)]
        assert (inside[0], inside[-1], inside.size) == (each.first, each.last, each.count)


def test_ranges_that_touch_are_joined_unless_they_differ_in_kind():
    known = ValueTally(stretches=stretches_of(np.arange(20, 30), Verdict.WRONG_VALUE, 0, 0))
    stretches = merged([tally_of(np.arange(10)), known, tally_of(np.arange(10, 20))]).stretches
    assert [(each.first, each.last, each.rule) for each in stretches] == [(0, 19, None), (20, 29, 0)]
