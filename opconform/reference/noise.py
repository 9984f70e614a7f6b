"""Rounding noise, which takes the place of intervals in a deep graph.

An interval grows with every step, since it allows for all errors pointing the same way. A disturbed run
instead moves each inexact step by a random amount of the size of its rounding. The spread of a few such runs
around a clean one is how far a correct kernel's result may be expected to lie.

Independent errors grow with the root of the depth. Some errors are not independent, and grow with the depth
itself: a kernel's tanh is one polynomial at every call, and adding one number again and again rounds alike
each time. A biased run has errors of the same sizes, but lets these add up.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np

from opconform.spec.dtypes import Array


class Bias(Enum):
    """Which way the errors of an approximated function point, at every call in a run."""

    NONE = auto()
    # All away from zero, or all towards it. They add up in a product, and through layers that keep a scale.
    OUTWARD = auto()
    # All up, or all down. They add up in a sum of terms of either sign, and a norm does not remove them.
    UPWARD = auto()


@dataclass
class Noise:
    """Of one run."""

    # None for the clean run.
    rng: np.random.Generator | None = None
    # Runs come in pairs, of 1 and -1, which decide every close call in opposite ways.
    lean: int = 0
    bias: Bias = Bias.NONE
    # A factor on the size of every error.
    gain: float = 1.0
    # Whether a step has been inexact. If none is, all runs give the same.
    met: bool = False

    def disturbed(self, data: Array, size: Any) -> Array:
        """Moved by up to `size`, uniformly. What is not finite stays."""
        assert self.rng
        error = self.rng.uniform(-self.gain, self.gain, data.shape)
        error *= size
        return _moved(data, error)

    def approximated(self, data: Array, size: Any) -> Array:
        """Moved as far as by `disturbed`, but to the side of the run's bias. The mean is half of `size`."""
        assert self.rng
        if self.bias is Bias.NONE:
            return self.disturbed(data, size)
        error = np.abs(self.rng.uniform(-self.gain, self.gain, data.shape))
        error *= size
        if self.bias is Bias.OUTWARD:
            error = np.copysign(error, data)
        return _moved(data, self.lean * error)

    def rounded(self, data: Array, nearest: Array, size: Any) -> Array:
        """One of a pair of biased runs really rounds, so its errors repeat wherever a kernel's do."""
        if self.bias is Bias.NONE or self.lean < 0 or self.gain != 1:
            return self.disturbed(data, size)
        return _moved(data, nearest - data)

    def sides(self, shape: tuple[int, ...]) -> Array:
        """For each element a number from 0.5 to 1 in size, with the opposite sign in the other of a pair."""
        pattern = np.random.default_rng(0).uniform(-0.5, 0.5, shape)
        return np.asarray(self.lean * (pattern + np.copysign(0.5, pattern)))


def noises(biases: Sequence[Bias] = ()) -> list[Noise]:
    """The clean run, and a disturbed one with each of these."""
    disturbed = (Noise(np.random.default_rng(run), (-1) ** run, bias) for run, bias in enumerate(biases))
    return [Noise(), *disturbed]


def _moved(data: Array, error: Array) -> Array:
    if not np.isfinite(error.sum()):
        error = np.where(np.isfinite(error), error, 0.0)
    return np.asarray(data + error)
