"""With flush-to-zero, a subnormal number ties with zero, and a kernel may hand on either."""

import numpy as np
import pytest

from opconform import load_specs

SMALL = -1e-38


@pytest.mark.parametrize(
    ("op", "inputs", "attrs", "picked", "beyond"),
    [
        ("maximum", [[SMALL, -1], [0, 0]], {}, [SMALL, 0], [0, SMALL]),
        ("minimum", [[-SMALL, 1], [0, 0]], {}, [-SMALL, 0], [0, -SMALL]),
        ("reduce_max", [[[SMALL, 0], [-1, 0]]], {"axes": [1]}, [SMALL, 0], [0, SMALL]),
        ("sort", [[[0, SMALL], [0, 0]]], {}, [[0, SMALL], [0, 0]], [[SMALL, 0], [SMALL, 0]]),
    ],
)
def test_only_a_subnormal_among_the_candidates_may_be_picked(op, inputs, attrs, picked, beyond):
    def verdict(answer):
        return load_specs()[op].judge(np.float32(answer), *map(np.float32, inputs), **attrs).verdict

    assert (verdict(picked), verdict(beyond)) == ("pass", "wrong_value")
