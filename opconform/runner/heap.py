"""A worker's heap, whose new memory holds junk so that a kernel which reads it is not right by luck."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager

# From glibc's malloc.h. Other C libraries go without.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_PERTURB = -1, -3, -6
_mallopt = getattr(ctypes.CDLL(None), "mallopt", lambda option, value: 0)
_JUNK_VARIABLE = "MALLOC_PERTURB_"
KEPT_BYTES = 64 << 20


def heap_variables(junk: int) -> dict[str, str]:
    """glibc fills each allocation with the complement of the byte that it is given."""
    return {_JUNK_VARIABLE: str(0xFF ^ junk)} if junk else {}


def set_up_heap(junk: int) -> None:
    """For this process, and those that a kernel starts."""
    os.environ.update(heap_variables(junk))
    _use_junk()
    # Or each long tensor's memory would go back to the system, and be faulted in again.
    _mallopt(M_MMAP_THRESHOLD, KEPT_BYTES // 4)
    _mallopt(M_TRIM_THRESHOLD, KEPT_BYTES)


@contextmanager
def without_junk() -> Iterator[None]:
    """For our own long arrays, and never around a kernel."""
    _mallopt(M_PERTURB, 0)
    try:
        yield
    finally:
        _use_junk()


def _use_junk() -> None:
    _mallopt(M_PERTURB, int(os.environ.get(_JUNK_VARIABLE) or 0))
