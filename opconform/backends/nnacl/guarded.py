"""Memory for native code that makes its mistakes show. Nothing here is specific to one library.

Each buffer ends at an inaccessible page, so an overrun kills the process, and has canary bytes before it.
"""

import ctypes
import math
import mmap
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.backends.protocol import CorruptedError
from opconform.spec.dtypes import NUMPY_DTYPES, Array, Shape

CANARY = b"\xa5"
CANARY_BYTES = 256
# Reads as 1.5e16 in float32. NaN would let an unwritten element pass where NaN is the right answer.
UNWRITTEN = b"\x5a"
PROT_NONE = 0


@dataclass(frozen=True)
class Region:
    """Pages between two inaccessible ones. `end` is an offset into `memory`."""

    memory: mmap.mmap
    address: int
    end: int


@dataclass(frozen=True)
class Buffer:
    label: str
    region: Region
    start: int
    dtype: np.dtype[Any]
    shape: Shape
    # The bytes that it must still hold after the call, if it is read-only.
    original: bytes | None

    @property
    def address(self) -> int:
        return self.region.address + self.start

    def read(self) -> Array:
        """A copy of the content. A boolean is true unless its byte is zero, as in C."""
        content = bytearray(self.region.memory[self.start : self.region.end])
        if self.dtype == np.bool_:
            return np.frombuffer(content, np.uint8).astype(np.bool_).reshape(self.shape)
        return np.frombuffer(content, self.dtype).reshape(self.shape)

    def check(self) -> None:
        memory = self.region.memory
        if memory[mmap.PAGESIZE : self.start] != CANARY * (self.start - mmap.PAGESIZE):
            raise CorruptedError(f"memory before the start of {self.label} was overwritten")
        if self.original is not None and memory[self.start : self.region.end] != self.original:
            raise CorruptedError(f"the input {self.label} was changed")


def _map_region(pages: int) -> Region:
    end = (pages + 1) * mmap.PAGESIZE
    memory = mmap.mmap(-1, end + mmap.PAGESIZE, flags=mmap.MAP_PRIVATE)
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    mprotect = ctypes.CDLL(None, use_errno=True).mprotect
    for guard in (address, address + end):
        if mprotect(ctypes.c_void_p(guard), ctypes.c_size_t(mmap.PAGESIZE), PROT_NONE):
            raise OSError(ctypes.get_errno(), "cannot protect a guard page")
    return Region(memory, address, end)


# Idle regions by their number of pages, a power of two. Mapping one costs more than most kernels do.
_idle: defaultdict[int, list[Region]] = defaultdict(list)


class Buffers:
    """The buffers of one case. Get it from `guarded_buffers`."""

    def __init__(self) -> None:
        self.lent: list[Buffer] = []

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
        buffer = self.updated(type(value).__name__, np.frombuffer(bytes(value), np.uint8))
        return type(value).from_address(buffer.address)

    def _lend(
        self, label: str, content: bytes, dtype: np.dtype[Any], shape: Shape, read_only: bool
    ) -> Buffer:
        pages = 1 << ((len(content) + CANARY_BYTES) // mmap.PAGESIZE).bit_length()
        region = _idle[pages].pop() if _idle[pages] else _map_region(pages)
        # Every byte is reset, so that a stray read never depends on an earlier case.
        region.memory[mmap.PAGESIZE : region.end] = content.rjust(pages * mmap.PAGESIZE, CANARY)
        buffer = Buffer(
            label, region, region.end - len(content), dtype, shape, content if read_only else None
        )
        self.lent.append(buffer)
        return buffer


@contextmanager
def guarded_buffers() -> Iterator[Buffers]:
    """Lend buffers, and raise CorruptedError at the end if one was damaged, even after a refusal."""
    buffers = Buffers()
    try:
        yield buffers
    finally:
        for buffer in buffers.lent:
            _idle[buffer.region.end // mmap.PAGESIZE - 1].append(buffer.region)
        for buffer in buffers.lent:
            buffer.check()
