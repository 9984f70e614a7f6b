"""How long triage may spend on one investigation."""

import copy
import os
import time
from collections import Counter
from collections.abc import Callable

# An ordinary investigation takes a few seconds, and one of a hang several time limits.
SECONDS = 120.0
TIME_LIMITS = 12
# The share of that which is left after any number of investigations have run out.
LEAST_SHARE = 1 / 32
MOST_SLOWDOWN = 10


class Budget:
    """Each investigation that runs out halves the time of its backend's later ones, so that a run ends."""

    def __init__(self, timeout: float, share: float = 1) -> None:
        self._seconds = share * max(SECONDS, TIME_LIMITS * timeout)
        self._overruns = Counter[str]()
        self._lent_at = Counter[str]()

    def lend(self) -> "Budget":
        """A copy for one assignment, which `settle` takes back."""
        loan = copy.copy(self)
        loan._overruns, loan._lent_at = self._overruns.copy(), self._overruns.copy()
        return loan

    def settle(self, loan: "Budget") -> None:
        self._overruns.update(loan._overruns - loan._lent_at)

    def start(self, backend: str, count: int = 1) -> Callable[[], bool]:
        """A test of whether the time of so many investigations that start now is spent."""
        used, last, spent = 0.0, time.monotonic(), False

        def is_spent() -> bool:
            nonlocal used, last, spent
            if not spent:
                now = time.monotonic()
                used, last = used + (now - last) / _slowdown(), now
                spent = used >= count * self._seconds * max(0.5 ** self._overruns[backend], LEAST_SHARE)
                self._overruns[backend] += spent
            return spent

        return is_spent


def _slowdown() -> float:
    """Time spent waiting for a core is forgiven."""
    return min(max(os.getloadavg()[0] / (os.cpu_count() or 1), 1), MOST_SLOWDOWN)
