"""A worker's watch on its own memory, for libraries that leak or cache without end."""

import resource
import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opconform.backends.emulation.link import Link

# Well short of where allocations would fail, and an innocent case would be refused.
GROWTH_BYTES = 1 << 30
# cuDNN and its like load their kernels as each is first used, long after the first call.
GPU_LIBRARY_BYTES = 2 << 30
# Of a case's inputs and outputs: its copies, and the intervals of each step of its reference.
BYTES_PER_ELEMENT = 128
# Asking costs as much as a small kernel, and little memory can be filled in this time.
LOOK_SECONDS = 0.001
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
# The peak is the process's either way, and Linux then need not add up the times of a JVM's threads.
_WHO = getattr(resource, "RUSAGE_THREAD", resource.RUSAGE_SELF)


class OutgrownError(Exception):
    """The job ends here, so that another process can go on with it."""


class Growth:
    """Of the peak, since the first look: what a library loads on its first call does not count."""

    def __init__(self, link: "Link | None" = None, on_gpu: bool = False) -> None:
        """With the `link` of an emulated backend, its guest counts too."""
        self._link = link
        self._first = 0
        self._room = 0
        self._to_load = GPU_LIBRARY_BYTES if on_gpu else 0
        self._next_look = 0.0

    def make_room(self, elements: int) -> None:
        """For a huge case, which is no leak, and whose kernel must not run into the worker's cap."""
        more = elements * BYTES_PER_ELEMENT - self._room
        if more > 0:
            self._room += more
            soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
            if soft != resource.RLIM_INFINITY == hard:
                resource.setrlimit(resource.RLIMIT_DATA, (soft + more, hard))
            if self._link:
                self._link.make_room(more)

    def too_much_lately(self) -> bool:
        """For asking after every case. It is false if the last look was only just now."""
        if (now := time.monotonic()) < self._next_look:
            return False
        self._next_look = now + LOOK_SECONDS
        return self.too_much()

    def too_much(self) -> bool:
        peak = resource.getrusage(_WHO).ru_maxrss * _MAXRSS_UNIT
        peak += self._link.resident_bytes() if self._link else 0
        self._first = self._first or peak
        return peak > self._first + GROWTH_BYTES + self._room + self._to_load
