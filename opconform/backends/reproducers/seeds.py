"""Large tensors in a reproducer: inputs by their seed, and results by a few of their elements."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from opconform.backends.protocol import Expected
from opconform.backends.reproducers.literals import array_literal, dtype_literal
from opconform.cases.seeded import MOST_LISTED, Seeded, seed_of
from opconform.spec.dtypes import INTEGER_RANGES, ML_DTYPES, Array, Shape, dtype_name

# Of a large result, this many are spread evenly, beside those that were seen to be wrong.
SPREAD = 16
MOST_UNABRIDGED = 10_000
# `Seeded.array`, restated.
GENERATOR = '''\
def seeded(seed, low, high, tail, shape, dtype, whole=False, one_in=1):
    """Values from low up to high. The last slice along the longest axis is multiplied by tail.

    Before that slice, all but one in one_in are zero.
    """
    h = np.arange(np.prod(shape), dtype=np.uint32) + np.uint32(seed * 0x9E3779B9 % 2**32)
    h = (h ^ h >> 16) * np.uint32(0x85EBCA6B)
    h = (h ^ h >> 13) * np.uint32(0xC2B2AE35)
    h = (h ^ h >> 16).reshape(shape)
    kept = h % one_in == 0
    kept.swapaxes(0, np.argmax(shape))[-1] = True
    values = np.where(kept, low + (high - low) * (h / 2**32), 0.0)
    if whole or np.dtype(dtype).kind in "biu":
        values = np.floor(values)
    elif dtype != np.float64:
        values = values.astype(np.float32)
    values = values.astype(dtype)
    values.swapaxes(0, np.argmax(shape))[-1] *= values.dtype.type(tail)
    return values
'''


def input_literal(array: Array, seeds: tuple[Seeded, ...]) -> str:
    if (seeded := seed_of(array, seeds)) is None:
        return array_literal(array)
    numbers = f"{seeded.seed}, {seeded.low!r}, {seeded.high!r}, {seeded.tail}"
    # NumPy does not know that int4 is an integer.
    whole = seeded.whole or (dtype_name(array) in INTEGER_RANGES and dtype_name(array) in ML_DTYPES)
    options = ", whole=True" * whole + f", one_in={seeded.one_in}" * (seeded.one_in != 1)
    return f"seeded({numbers}, {array.shape}, {dtype_literal(dtype_name(array))}{options})"


def abridged(
    expected: Sequence[Expected | None], wrong: Mapping[str, list[int]], seeded: bool
) -> tuple[Expected | None, ...]:
    """The large results list only a few elements. `seeded` says whether any input has a seed."""
    most = MOST_LISTED if seeded else MOST_UNABRIDGED
    return tuple(
        replace(y, listed=_listed(y.shape, wrong.get(y.name, [])))
        if y and y.value is not None and y.value.size > most
        else y
        for y in expected
    )


def _listed(shape: Shape, wrong: list[int]) -> Array:
    listed = np.zeros(shape, bool)
    listed.flat[np.linspace(0, listed.size - 1, SPREAD).astype(int)] = True
    listed.flat[[each for each in (*wrong[:SPREAD], *wrong[-SPREAD:]) if each < listed.size]] = True
    return listed
