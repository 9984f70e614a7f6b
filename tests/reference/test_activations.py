"""The formulas of the smooth activations stay tight far from zero, where textbook ones overflow or cancel."""

import numpy as np
import pytest

from opconform.judge.elements import unjudged
from opconform.reference.engine import forward, gradient
from opconform.reference.value import SPECIAL, Mode

SIZES = [50, 100, 1e3, 1e6, 1e12, 1e18]
X = np.array([*SIZES, *np.negative(SIZES)], np.float32)
RAMP, STEP = np.maximum(X, 0), (X > 0).astype(np.float32)
LIMITS = {
    "sigmoid": (STEP, 0 * STEP),
    **dict.fromkeys(["softplus", "silu", "mish", "gelu", "gelu_tanh"], (RAMP, STEP)),
}


@pytest.mark.parametrize("op", LIMITS)
@pytest.mark.parametrize("approximate", [False, True])
def test_large_inputs_are_judged_tightly_as_ordinary(library, op, approximate):
    mode = Mode({}, approximate)
    (y,) = forward(library, library[op], [X], {}, mode)
    (dx,) = gradient(library, library[op], [X], {}, [np.ones_like(X)], mode)
    for value, limit in zip((y, dx), LIMITS[op], strict=True):
        assert not unjudged(value, [X]).any()
        assert not value.flagged(SPECIAL).any()
        room = 1e-3 * np.maximum(limit, 1)
        assert (value.low >= limit - room).all()
        assert (value.high <= limit + room).all()
