"""Memory for native code that makes its mistakes show.

Each buffer ends at an inaccessible page, so an overrun kills the process, and has canary bytes before it.
"""

import ctypes
import math
import mmap
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from opconform.backends.protocol import CorruptedError
from opconform.spec.dtypes import NUMPY_DTYPES, Array, Shape

CANARY = b"\xa5"
CANARY_BYTES = 256
# Reads as 1.5e16 in float32. NaN would let an unwritten element pass where NaN is the right answer.
UNWRITTEN = b"\x5a"
PROT_NONE = 0
PAGE = mmap.PAGESIZE


@dataclass(frozen=True)
class Placement:
    """What kernels may ask of their buffers. Either puts canary bytes between a buffer and its guard page."""

    # The start of each buffer is a multiple of this.
    alignment: int = 1
    # Bytes past the end that may be read, but not written.
    overread: int = 0


TIGHT = Placement()


@dataclass(slots=True)
class GuardedPages:
    """Pages between two inaccessible ones. `end` is an offset into `memory`."""

    memory: mmap.mmap
    address: int
    end: int
    # What those pages hold when no buffer is in them.
    canaries: bytes
    # The idle regions of its size.
    pool: "list[GuardedPages]"


@dataclass(slots=True)
class Buffer:
    label: str
    region: GuardedPages
    start: int
    stop: int
    address: int
    dtype: np.dtype[Any]
    shape: Shape
    # The bytes that it must still hold after the call, if it is read-only.
    original: bytes | None

    def read(self) -> Array:
        """A copy of the content. A boolean is true unless its byte is zero, as in C."""
        if self.dtype.kind == "b":
            return np.ndarray(self.shape, np.uint8, self.region.memory, self.start).astype(np.bool_)
        return np.ndarray(self.shape, self.dtype, self.region.memory, self.start).copy()

    def write(self, array: Array) -> None:
        self.region.memory[self.start : self.stop] = array.tobytes()

    def freeze(self) -> None:
        self.original = self.region.memory[self.start : self.stop]

    def check(self) -> None:
        memory, canaries = self.region.memory, self.region.canaries
        if not canaries.startswith(memory[PAGE : self.start]):
            raise CorruptedError(f"memory before the start of {self.label} was overwritten")
        if self.stop < self.region.end and not canaries.startswith(memory[self.stop : self.region.end]):
            raise CorruptedError(f"memory after the end of {self.label} was overwritten")
        if self.original is not None and memory[self.start : self.stop] != self.original:
            raise CorruptedError(f"the input {self.label} was changed")


def _map_region(pages: int) -> GuardedPages:
    end = (pages + 1) * PAGE
    memory = mmap.mmap(-1, end + PAGE, flags=mmap.MAP_PRIVATE)
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    mprotect = ctypes.CDLL(None, use_errno=True).mprotect
    for guard in (address, address + end):
        if mprotect(ctypes.c_void_p(guard), ctypes.c_size_t(PAGE), PROT_NONE):
            raise OSError(ctypes.get_errno(), "cannot protect a guard page")
    return GuardedPages(memory, address, end, CANARY * (end - PAGE), _idle[pages])


# Idle regions by their number of pages, a power of two. Mapping one costs more than most kernels do.
_idle: defaultdict[int, list[GuardedPages]] = defaultdict(list)


class Buffers:
    """The buffers of one case. Leaving it raises CorruptedError if one was damaged, even after a refusal."""

    def __init__(self, placement: Placement = TIGHT) -> None:
        self.placement = placement
        self.lent: list[Buffer] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for buffer in self.lent:
            buffer.region.pool.append(buffer.region)
        for buffer in self.lent:
            buffer.check()

    def input(self, label: str, array: Array) -> Buffer:
        """A copy of the array that native code must not change."""
        return self._lend(label, array.tobytes(), array.dtype, array.shape, read_only=True)

    def updated(self, label: str, array: Array) -> Buffer:
        """A copy of the array that native code changes in place."""
        return self._lend(label, array.tobytes(), array.dtype, array.shape, read_only=False)

    def output(self, label: str, dtype: str, shape: Shape) -> Buffer:
        """Pre-filled room for a result, or for scratch values."""
        element = NUMPY_DTYPES[dtype]
        content = UNWRITTEN * (math.prod(shape) * element.itemsize)
        return self._lend(label, content, element, shape, read_only=False)

    def struct(self, value: ctypes.Structure) -> Any:
        """A writable copy of the structure, of the same type."""
        buffer = self._lend(type(value).__name__, bytes(value), NUMPY_DTYPES["uint8"], (), read_only=False)
        return type(value).from_address(buffer.address)

    def _lend(
        self, label: str, content: bytes, dtype: np.dtype[Any], shape: Shape, read_only: bool
    ) -> Buffer:
        room = len(content) + self.placement.overread
        room += -room % self.placement.alignment
        pages = 1 << ((room + CANARY_BYTES) // PAGE).bit_length()
        pool = _idle[pages]
        region = pool.pop() if pool else _map_region(pages)
        start = region.end - room
        stop = start + len(content)
        # Every byte is reset, so that a stray read never depends on an earlier case.
        region.memory[PAGE : region.end] = region.canaries
        region.memory[start:stop] = content
        original = content if read_only else None
        buffer = Buffer(label, region, start, stop, region.address + start, dtype, shape, original)
        self.lent.append(buffer)
        return buffer
