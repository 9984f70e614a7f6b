"""Move tensors between NumPy and ND4J's native memory, and watch that memory for damage."""

import ctypes
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

import numpy as np
from jpype import JLong

from opconform.backends.nd4j.jvm import Java, java, longs, nd4j, objects
from opconform.backends.protocol import CorruptedError, Inferred
from opconform.spec.dtypes import NUMPY_DTYPES, Array, Shape, dtype_name

# "view" makes each input every second element of a wider array. "prefilled" fills outputs with a marker.
Layout = Literal["c", "f", "view", "prefilled"]

INDARRAY = "org.nd4j.linalg.api.ndarray.INDArray"
DATA_TYPE = "org.nd4j.linalg.api.buffer.DataType"

_JAVA_NAMES = {
    "float16": "HALF",
    "bfloat16": "BFLOAT16",
    "float32": "FLOAT",
    "float64": "DOUBLE",
    "int8": "BYTE",
    "int16": "SHORT",
    "int32": "INT",
    "int64": "LONG",
    "uint8": "UBYTE",
    "uint16": "UINT16",
    "uint32": "UINT32",
    "uint64": "UINT64",
    "bool": "BOOL",
}
_OUR_NAMES = {theirs: ours for ours, theirs in _JAVA_NAMES.items()}
# Exact in every numeric dtype, and unlike any likely result.
_MARKER = 77
_MARGIN = 16


@cache
def java_dtype(name: str) -> Java:
    return java(DATA_TYPE).valueOf(_JAVA_NAMES[name])


def our_dtype(data_type: Java) -> str:
    name = data_type.name()
    return _OUR_NAMES.get(name, name)


def describe(descriptor: Java) -> Inferred:
    """What one of ND4J's shape descriptors predicts."""
    shape = _true_shape(tuple(descriptor.getShape()), descriptor.isEmpty())
    return Inferred(our_dtype(descriptor.dataType()), shape)


def read(array: Java) -> Array:
    """A copy of a native array, read through its own shape and strides."""
    dtype = NUMPY_DTYPES[our_dtype(array.dataType())]
    rank, *layout = np.asarray(array.shapeInfoJava()).tolist()
    shape = _true_shape(tuple(layout[:rank]), array.isEmpty())
    if 0 in shape:
        return np.empty(shape, dtype)
    strides = [stride * dtype.itemsize for stride in layout[rank : 2 * rank]]
    span = dtype.itemsize + sum((size - 1) * stride for size, stride in zip(shape, strides, strict=True))
    return np.ndarray(shape, dtype, _memory(array, span), strides=strides).copy()


@dataclass(frozen=True)
class Arena:
    """The native arrays of one call."""

    layout: Layout
    _owned: list[Java] = field(default_factory=list)
    # Memory that must not change, its bytes, and what a change means.
    _watched: list[tuple[Array, bytes, str]] = field(default_factory=list)

    def input(self, value: Array, *, in_place: bool = False) -> Java:
        """`value` in this arena's layout. Only an op that works in place may change it."""
        dtype = dtype_name(value)
        if value.size == 0:
            return self._create(dtype, value.shape, "f" if self.layout == "f" else "c")
        if self.layout == "view":
            return self._strided_view(value, in_place)
        order = "f" if self.layout == "f" else "c"
        array = self._create(dtype, value.shape, order)
        memory = _elements(array, dtype, value.size)
        memory[:] = value.ravel("F" if order == "f" else "C")
        if not in_place:
            self._watch(memory, "changed an input")
        return array

    def output(self, dtype: str, shape: Shape) -> Java:
        """An output for the library to fill."""
        size = math.prod(shape)
        if self.layout != "prefilled" or size == 0:
            return self._create(dtype, shape, "f" if self.layout == "f" else "c")
        base, memory = self._marked(dtype, (size + 2 * _MARGIN,))
        self._watch(memory[:_MARGIN], "wrote before its output")
        self._watch(memory[-_MARGIN:], "wrote past its output")
        if not shape:
            return _select(base, _index().point(_MARGIN))
        return _select(base, _interval(_MARGIN, 1, _MARGIN + size)).reshape(longs(shape))

    def adopt(self, arrays: Sequence[Java]) -> Sequence[Java]:
        """Close arrays that the library made, when the call ends."""
        self._owned.extend(arrays)
        return arrays

    def verify(self) -> None:
        for memory, before, damage in self._watched:
            if memory.tobytes() != before:
                raise CorruptedError(f"ND4J {damage}")

    def close(self) -> None:
        for array in self._owned:
            array.close()

    def _strided_view(self, value: Array, in_place: bool) -> Java:
        # The spare pair ending each row keeps the view from having one stride throughout.
        *leading, length = value.shape or (1,)
        base, memory = self._marked(dtype_name(value), (*leading, 2 * length + 2))
        rows = memory.reshape(*leading, -1)
        rows[..., 1 : 2 * length : 2] = value
        self._watch(rows[..., ::2] if in_place else memory, "changed an input or the array that it views")
        last = _interval(1, 2, 2 * length + 1) if value.shape else _index().point(1)
        return _select(base, *(_index().all() for _ in leading), last)

    def _marked(self, dtype: str, shape: Shape) -> tuple[Java, Array]:
        array = self._create(dtype, shape, "c")
        memory = _elements(array, dtype, math.prod(shape))
        memory[:] = _MARKER
        return array, memory

    def _create(self, dtype: str, shape: Shape, order: str) -> Java:
        array = nd4j().create(java_dtype(dtype), longs(shape), order)
        self._owned.append(array)
        return array

    def _watch(self, memory: Array, damage: str) -> None:
        self._watched.append((memory, memory.tobytes(), damage))


@contextmanager
def open_arena(layout: Layout) -> Iterator[Arena]:
    """An arena that is checked for damage and then freed, without waiting for Java's collector."""
    arena = Arena(layout)
    try:
        yield arena
        arena.verify()
    finally:
        arena.close()


def _true_shape(shape: Shape, is_empty: bool) -> Shape:
    # ND4J has an empty array of rank 0, which NumPy would take for a scalar.
    return (0,) if is_empty and 0 not in shape else shape


def _memory(array: Java, size: int) -> memoryview:
    return memoryview((ctypes.c_char * size).from_address(array.data().addressPointer().address()))


def _elements(array: Java, dtype: str, count: int) -> Array:
    return np.frombuffer(_memory(array, count * NUMPY_DTYPES[dtype].itemsize), NUMPY_DTYPES[dtype])


def _index() -> Java:
    return java("org.nd4j.linalg.indexing.NDArrayIndex")


def _interval(start: int, step: int, stop: int) -> Java:
    return _index().interval(JLong(start), JLong(step), JLong(stop))


def _select(base: Java, *indices: Java) -> Java:
    return base.get(objects("org.nd4j.linalg.indexing.INDArrayIndex", indices))
