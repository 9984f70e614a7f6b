"""A worker's watch on its own memory, for libraries that leak or cache without end."""

import resource
import sys

# Well short of where allocations would fail, and an innocent case would be refused.
GROWTH_BYTES = 1 << 30
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class OutgrownError(Exception):
    """The job ends here, so that another process can go on with it."""


class Growth:
    """Of the peak, since the first look: what a library loads on its first call does not count."""

    def __init__(self) -> None:
        self._first = 0

    def too_much(self) -> bool:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _MAXRSS_UNIT
        self._first = self._first or peak
        return peak > self._first + GROWTH_BYTES
