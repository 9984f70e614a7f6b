"""Keeps the allocator out of the way of work on long arrays."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_PERTURB = -1, -3, -6
KEPT_BYTES = 32 << 20
_mallopt = getattr(ctypes.CDLL(None), "mallopt", lambda option, value: 0)


def keep_freed_memory() -> None:
    """Memory that goes back to the system costs a page fault for each page of the next array."""
    _mallopt(M_MMAP_THRESHOLD, KEPT_BYTES)
    _mallopt(M_TRIM_THRESHOLD, 2 * KEPT_BYTES)


@contextmanager
def without_junk() -> Iterator[None]:
    """Kernels must find junk in new memory, or one could pass with the answer that another left there."""
    _mallopt(M_PERTURB, 0)
    try:
        yield
    finally:
        _mallopt(M_PERTURB, int(os.environ.get("MALLOC_PERTURB_", "0")))
