"""The NumPy generator of each case, seeded as `default_rng([seed, crc32(name), attempt])` would seed it.

NumPy takes as long to hash those three numbers as the rest of a small case takes to fill. Cases come in order
of index, so the same hash is worked out here for a block of them at once.
"""

import zlib
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.random import PCG64, Generator
from numpy.random.bit_generator import ISeedSequence

from opconform.spec.dtypes import Array

BLOCK = 100
POOL_WORDS = 4


def _series(first: int, ratio: int, count: int) -> Array:
    return np.array([[first * ratio**power % 2**32] for power in range(count)], np.uint32)


# The constants of NumPy's SeedSequence, whose output NumPy keeps the same in every release.
_INTO_POOL = _series(0x43B0D7E5, 0x931E8875, 17)
_OUT_OF_POOL = _series(0x8B51F9DD, 0x58F38DED, 9)
_OWN_WEIGHT, _OTHER_WEIGHT = np.uint32(0xCA01F9DD), np.uint32(0x4973F715)


class _Hashed(ISeedSequence):
    def __init__(self, state: Array) -> None:
        self.state = state

    def generate_state(self, n_words: int, dtype: Any = np.uint64) -> Array:
        return self.state


def generator(seed: int, series: str, index: int, attempt: int) -> Generator:
    """For the case whose name is `series`, a space and `index`."""
    if not 0 <= seed < 2**32:
        return np.random.default_rng([seed, _checksum(series, index), attempt])
    block, place = divmod(index, BLOCK)
    hashed = _Hashed(_states(seed, series, block, attempt)[place])
    # NumPy takes any ISeedSequence, though its annotations name only its own.
    return Generator(PCG64(hashed))  # type: ignore[arg-type]


def _checksum(series: str, index: int) -> int:
    return zlib.crc32(f"{series} {index}".encode())


@lru_cache(maxsize=64)
def _states(seed: int, series: str, block: int, attempt: int) -> Array:
    """A row of four 64-bit words for each case of the block."""
    entropy = np.zeros((POOL_WORDS, BLOCK), np.uint32)
    entropy[0], entropy[2] = seed, attempt
    entropy[1] = [_checksum(series, index) for index in range(block * BLOCK, (block + 1) * BLOCK)]
    pool = _scrambled(entropy, _INTO_POOL[: POOL_WORDS + 1])
    for source in range(POOL_WORDS):
        others = [word for word in range(POOL_WORDS) if word != source]
        constants = _INTO_POOL[POOL_WORDS + source * len(others) :][: len(others) + 1]
        mixed: Array = _OWN_WEIGHT * pool[others] - _OTHER_WEIGHT * _scrambled(pool[source], constants)
        pool[others] = mixed ^ (mixed >> 16)
    halves = _scrambled(np.concatenate([pool, pool]), _OUT_OF_POOL).astype(np.uint64)
    return np.ascontiguousarray((halves[::2] | halves[1::2] << 32).T)


def _scrambled(words: Array, constants: Array) -> Array:
    """One row for each constant but the last."""
    product = (words ^ constants[:-1]) * constants[1:]
    return np.asarray(product ^ (product >> 16))
