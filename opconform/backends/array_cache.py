"""NumPy keeps freed buffers under 1 KiB, and `np.empty` hands them out as they are, past the poisoned heap.

They often hold zeros, or even the right answer. Reproducers hold a copy of the function here.
"""

import os
from collections.abc import Iterable

import numpy as np


def poison_array_cache(sizes: Iterable[int]) -> None:
    """Leaves the heap's junk in the buffers that NumPy has kept of these sizes in bytes."""
    junk = 0xFF ^ int(os.environ.get("MALLOC_PERTURB_") or 0xFF)
    for size in sizes:
        if junk and 0 < size < 1024:
            # It keeps up to seven of a size.
            held = [np.full(size, junk, np.uint8) for _ in range(8)]
            del held
