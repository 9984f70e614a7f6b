"""A worker's heap, whose new memory is poisoned so that a kernel which reads it is not right by luck."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager

# From glibc's malloc.h. Other C libraries go without.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_MMAP_MAX, M_PERTURB = -1, -3, -4, -6
_mallopt = getattr(ctypes.CDLL(None), "mallopt", lambda option, value: 0)
_POISON_VARIABLE = "MALLOC_PERTURB_"
# Freed memory that is kept, which is about what the reference of a large case takes.
KEPT_BYTES = 256 << 20
MAPPED_FROM_BYTES = 16 << 20
KEPT_FOR_HUGE_BYTES = (2 << 30) - 1


def set_up_heap(poison: int) -> None:
    """For this process, and those that a kernel starts."""
    if poison:
        # glibc fills each allocation with the complement of the byte that it is given.
        os.environ[_POISON_VARIABLE] = str(0xFF ^ poison)
    _use_poison()
    # Or each long tensor's memory would go back to the system, and be faulted in again.
    _mallopt(M_MMAP_THRESHOLD, MAPPED_FROM_BYTES)
    _mallopt(M_TRIM_THRESHOLD, KEPT_BYTES)


def reuse_huge_blocks() -> None:
    """From a huge case on. Faulting in its arrays afresh would take longer than computing with them."""
    _mallopt(M_MMAP_MAX, 0)
    _mallopt(M_TRIM_THRESHOLD, KEPT_FOR_HUGE_BYTES)


@contextmanager
def without_poison() -> Iterator[None]:
    """For our own long arrays, and never around a kernel."""
    _mallopt(M_PERTURB, 0)
    try:
        yield
    finally:
        _use_poison()


def _use_poison() -> None:
    _mallopt(M_PERTURB, int(os.environ.get(_POISON_VARIABLE) or 0))
