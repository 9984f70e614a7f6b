"""Spares our own long arrays the junk that a worker fills new memory with."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager

# From glibc's malloc.h.
M_PERTURB = -6
_mallopt = getattr(ctypes.CDLL(None), "mallopt", lambda option, value: 0)


@contextmanager
def without_junk() -> Iterator[None]:
    """Kernels must find junk in new memory, or one could pass with the answer that another left there."""
    _mallopt(M_PERTURB, 0)
    try:
        yield
    finally:
        _mallopt(M_PERTURB, int(os.environ.get("MALLOC_PERTURB_", "0")))
