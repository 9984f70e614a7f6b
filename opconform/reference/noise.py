"""Rounding noise, which takes the place of intervals in a deep graph.

An interval grows with every step, since it allows for all errors pointing the same way. A disturbed run
instead moves each inexact step by a random amount of the size of its rounding. The spread of a few such runs
around a clean one is how far a correct kernel's result may be expected to lie.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.spec.dtypes import Array


@dataclass
class Noise:
    """Of one run."""

    # None for the clean run.
    rng: np.random.Generator | None = None
    # Runs come in pairs, of 1 and -1, which decide every close call in opposite ways.
    lean: int = 0
    # A factor on the size of every error.
    gain: float = 1.0
    # Whether a step has been inexact. If none is, all runs give the same.
    met: bool = False

    def disturbed(self, data: Array, size: Any) -> Array:
        """Moved by up to `size`, uniformly. What is not finite stays."""
        assert self.rng
        error = self.rng.uniform(-self.gain, self.gain, data.shape)
        error *= size
        if not np.isfinite(error.sum()):
            error = np.where(np.isfinite(error), error, 0.0)
        return np.asarray(data + error)

    def sides(self, shape: tuple[int, ...]) -> Array:
        """For each element a number from 0.5 to 1 in size, with the opposite sign in the other of a pair."""
        pattern = np.random.default_rng(0).uniform(-0.5, 0.5, shape)
        return np.asarray(self.lean * (pattern + np.copysign(0.5, pattern)))


def noises(count: int) -> list[Noise]:
    """The clean run, and so many disturbed ones."""
    return [Noise(), *(Noise(np.random.default_rng(run), (-1) ** run) for run in range(count))]
