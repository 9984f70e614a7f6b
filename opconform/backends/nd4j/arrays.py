"""Move tensors between NumPy and ND4J's native memory. java/Memory.java watches that memory for damage."""

import ctypes
import sys
from array import array as packed
from functools import cache
from types import TracebackType
from typing import Any, Literal, Self

import numpy as np
from jpype import JException

from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.backends.jvm.objects import Java, java, numbers
from opconform.backends.nd4j.jvm import bridge, refusal
from opconform.backends.protocol import CorruptedError, Inferred, RefusedError
from opconform.spec.dtypes import NUMPY_DTYPES, Array, Shape

# "view" makes each input every second element of a wider array. "prefilled" fills outputs with a marker.
Layout = Literal["c", "f", "view", "prefilled"]

INDARRAY = "org.nd4j.linalg.api.ndarray.INDArray"
DATA_TYPE = "org.nd4j.linalg.api.buffer.DataType"

_OUR_NAMES = {theirs: ours for ours, theirs in JAVA_NAMES.items()}
# Exact in every numeric dtype, and unlike any likely result.
MARKER = 77

# Where an array lies: its dtype's ordinal, its address or 0, its shape, and its strides in elements.
ArrayLocation = tuple[int, int, list[int], list[int]]
# One type for all native memory, since ctypes keeps a class for each length that it is asked for.
_Bytes: Any = ctypes.c_char * (sys.maxsize // 2)


@cache
def java_dtype(dtype: str | np.dtype) -> Java:
    return java(DATA_TYPE).valueOf(JAVA_NAMES[str(dtype)])


@cache
def our_dtype(ordinal: int) -> str:
    name = java(DATA_TYPE).values()[ordinal].name()
    return _OUR_NAMES.get(name, name)


@cache
def ordinal_of(dtype: str | np.dtype) -> int:
    return int(java_dtype(dtype).ordinal())


def describe(rows: Java) -> list[Inferred]:
    """What a shape function predicts, from `Eager.describe`."""
    words, start, predicted = numbers(rows), 0, []
    while start < len(words):
        ordinal, is_empty, rank = words[start : start + 3]
        start += 3 + rank
        predicted.append(
            Inferred(our_dtype(ordinal), _true_shape(words[start - rank : start], bool(is_empty)))
        )
    return predicted


def places(located: Java) -> list[ArrayLocation | None]:
    """From `Arena.locate`."""
    words, start = numbers(located), 0
    found: list[ArrayLocation | None] = []
    while start < len(words):
        ordinal, address, rank = words[start : start + 3]
        start += 3 + 2 * rank
        shape, strides = words[start - 2 * rank : start - rank], words[start - rank : start]
        found.append((ordinal, address, shape, strides) if ordinal >= 0 else None)
    return found


def read(place: ArrayLocation | None) -> Array:
    """A copy of a native array, read through its own shape and strides."""
    if place is None:
        raise RefusedError("the op gave null for an output")
    ordinal, address, shape, strides = place
    dtype = NUMPY_DTYPES[our_dtype(ordinal)]
    if not address:
        return np.empty(_true_shape(shape, True), dtype)
    steps = [stride * dtype.itemsize for stride in strides]
    return np.ndarray(shape, dtype, _Bytes.from_address(address), 0, steps).copy()


def read_all(located: Java) -> list[Array]:
    return list(map(read, places(located)))


def read_array(array: Java) -> Array:
    return read_all(_arena_class().locate(array))[0]


def as_words(integers: list[int]) -> bytes:
    """For java/Words.java. JPype converts bytes in bulk, and a list item by item."""
    return packed("q", integers).tobytes()


class Arena:
    """The native arrays of one call. Leaving it frees them, and reports any damage or refusal."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.native = _arena_class()(layout == "f", layout == "view", layout == "prefilled")
        # Java copies these, and compares its copies with them at the end.
        self._contents: list[Array] = []

    def tensor(self, value: Array) -> list[int]:
        """The words from which Java makes an array that holds `value` in this arena's layout."""
        if self.layout == "view" and value.size:
            content = _widened(value)
        else:
            content = np.asarray(value, order="F" if self.layout == "f" else "C")
        self._contents.append(content)
        return [ordinal_of(value.dtype), value.ndim, *value.shape, content.ctypes.data]

    def input(self, value: Array, *, in_place: bool = False) -> Java:
        """Only an op that works in place may change it."""
        return self.native.input(as_words(self.tensor(value)), in_place)

    def output(self, dtype: str, shape: Shape) -> Java:
        return self.native.output(as_words([ordinal_of(dtype), len(shape), *shape]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        # Damage counts for more than a refusal which followed it.
        if damage := self.native.close():
            raise CorruptedError(f"ND4J {damage}") from None
        if isinstance(error, JException):
            if isinstance(error, bridge("Refusal")):
                raise refusal(error) from None
            # The library's refusals are caught where it runs. Making and reading fail only after damage.
            raise CorruptedError(f"ND4J can no longer make or read an array: {error}") from None


@cache
def _arena_class() -> Java:
    arena = bridge("Arena")
    for name in JAVA_NAMES:
        arena.MARKERS[ordinal_of(name)] = _markers(name, arena.MARKER_COUNT).ctypes.data
    return arena


@cache
def _markers(dtype: str, count: int) -> Array:
    return np.full(count, MARKER, NUMPY_DTYPES[dtype])


def _widened(value: Array) -> Array:
    # The spare pair ending each row keeps the view from having one stride throughout.
    *leading, length = value.shape or (1,)
    rows = np.empty((*leading, 2 * length + 2), value.dtype)
    rows.fill(MARKER)
    rows[..., 1 : 2 * length : 2] = value
    return rows


def _true_shape(shape: list[int], is_empty: bool) -> Shape:
    # ND4J has an empty array of rank 0, which NumPy would take for a scalar.
    return (0,) if is_empty and 0 not in shape else tuple(shape)
