"""Tensors that a seed stands for, so that a large case is a few lines in a file or a reproducer.

Element i, in row-major order, comes from one 32-bit hash of the seed and i. Case files rest on this, and
reproducers restate it in Python, C and Java, so it must never change.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from opconform.spec.dtypes import (
    FLOAT_FORMATS,
    INTEGER_RANGES,
    NUMPY_DTYPES,
    Array,
    Shape,
    dtype_name,
)

SEEDS = 1 << 32
# A tensor of up to this many elements is written out, even if it came from a seed.
MOST_LISTED = 100
# Along the longest axis of a sparse tensor, about this many elements are kept.
SPARSE_TERMS = 10
# Elements are made this many at a time, so that the steps stay in the cache.
_CHUNK = 1 << 15
# A seed times this is where its counter starts.
_STRIDE = 0x9E3779B9


@dataclass(frozen=True)
class Seeded:
    """Independent values, spread evenly from `low` up to `high`, which is left out. It fits any shape."""

    seed: int
    low: float = -2
    high: float = 2
    # The last slice along the longest axis is multiplied by this. A kernel that drops the tail of a tile
    # then misses a maximum, or a large part of a sum.
    tail: int = 1
    # Whether floats are rounded down, as integers are.
    whole: bool = False
    # Before that last slice, about one element in so many is kept, and the others are zero.
    one_in: int = 1

    def array(self, dtype: str, shape: Shape) -> Array:
        """Integers are rounded down. Floats below float64 are rounded to float32 first."""
        count = math.prod(shape)
        flat, (length, stride) = np.empty(count, NUMPY_DTYPES[dtype]), longest_axis(shape)
        for start in range(0, count, _CHUNK):
            hashes = _hashes(self.seed, start, min(start + _CHUNK, count))
            values = hashes.astype(np.float64)
            values *= 2.0**-32
            values *= self.high - self.low
            values += self.low
            if self.one_in > 1:
                is_last = _is_multiple(np.arange(start, start + hashes.size) // stride + 1, length)
                values = np.where(is_last | _is_multiple(hashes, self.one_in), values, 0.0)
            if self.whole or dtype not in FLOAT_FORMATS:
                values = np.floor(values)
            elif dtype != "float64":
                values = values.astype(np.float32)
            flat[start : start + _CHUNK] = values
        if self.tail != 1 and count:
            flat.reshape(-1, length, stride)[:, -1] *= flat.dtype.type(self.tail)
        return flat.reshape(shape)

    def skipping(self, count: int) -> "Seeded":
        """The same sequence of values, without its first `count`."""
        return replace(self, seed=(self.seed + count * pow(_STRIDE, -1, SEEDS)) % SEEDS)


def _hashes(seed: int, start: int, stop: int) -> Array:
    """The finaliser of MurmurHash3, on a counter that starts at a place given by the seed."""
    h = np.arange(start, stop, dtype=np.uint32)
    h += np.uint32(seed * _STRIDE % SEEDS)
    h ^= h >> 16
    h *= np.uint32(0x85EBCA6B)
    h ^= h >> 13
    h *= np.uint32(0xC2B2AE35)
    h ^= h >> 16
    return h


def _is_multiple(numbers: Array, divisor: int) -> Array:
    """NumPy divides by one number many times as fast as it takes the remainder."""
    return np.asarray(numbers // divisor * divisor == numbers)


def longest_axis(shape: Shape) -> tuple[int, int]:
    """Its length, and its stride in elements. Of several it is the first."""
    length = max(shape, default=1)
    return length, math.prod(shape[shape.index(length) + 1 :]) if shape else 1


def ordinary(seed: int, dtype: str) -> Seeded:
    """Values with mean zero, where the dtype has a sign."""
    if dtype in FLOAT_FORMATS:
        return Seeded(seed)
    if dtype == "bool":
        return Seeded(seed, 0, 2)
    low, high = INTEGER_RANGES[dtype]
    return Seeded(seed, max(low, -9), min(high + 1, 10))


def whole_numbers(seed: int, shape: Shape, sparse: bool) -> Seeded:
    """From -3 to 3, for a floating tensor."""
    one_in = max(max(shape, default=1) // SPARSE_TERMS, 1) if sparse else 1
    return Seeded(seed, -3, 4, whole=True, one_in=one_in)


def seed_of(array: Array, candidates: Iterable[Seeded]) -> Seeded | None:
    """The one that gives exactly this array, if any does and the array is too large to list."""
    dtype = dtype_name(array)
    with np.errstate(all="ignore"):
        for candidate in candidates if array.size > MOST_LISTED else ():
            # The first element rules nearly all others out. It is never in the tail.
            starts_alike = candidate.array(dtype, (2,))[0] == array.flat[0]
            if starts_alike and candidate.array(dtype, array.shape).tobytes() == array.tobytes():
                return candidate
    return None
