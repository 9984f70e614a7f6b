"""Move tensors between NumPy and ND4J's native memory, and watch that memory for damage."""

import ctypes
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

import numpy as np
from jpype import JException, JLong

from opconform.backends.nd4j.jvm import Java, java, longs, nd4j, objects, refusals
from opconform.backends.protocol import CorruptedError, Inferred
from opconform.spec.dtypes import NUMPY_DTYPES, Array, Shape, dtype_name

# "view" makes each input every second element of a wider array. "prefilled" fills outputs with a marker.
Layout = Literal["c", "f", "view", "prefilled"]

INDARRAY = "org.nd4j.linalg.api.ndarray.INDArray"
DATA_TYPE = "org.nd4j.linalg.api.buffer.DataType"
_POINTER = "org.nd4j.linalg.api.memory.pointers.PagedPointer"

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
# How many elements into its base array a prefilled output starts.
_OFFSET = 16
# Longer than most cases' largest tensor, which is how far an overrun usually reaches.
_GUARD = b"\x4b" * 32768
# A shape function given invalid input may ask for any size. Beyond this, ND4J allocates or refuses.
_LARGEST_OUTPUT = 1 << 24


@cache
def java_dtype(name: str) -> Java:
    return java(DATA_TYPE).valueOf(_JAVA_NAMES[name])


def our_dtype(data_type: Java) -> str:
    name = data_type.name()
    return _OUR_NAMES.get(name, name)


def describe(descriptor: Java) -> Inferred:
    """What one of ND4J's shape descriptors predicts."""
    return Inferred(our_dtype(descriptor.dataType()), _shape_of(descriptor))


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
    """The native arrays of one call.

    Their memory is ours, between guards. An overrun then shows at once, and spares the heap and later cases.
    """

    layout: Layout
    _arrays: list[Java] = field(default_factory=list)
    _blocks: list[bytearray] = field(default_factory=list)
    # Memory that must not change, its bytes, and what a change means.
    _watched: list[tuple[Array, bytes, str]] = field(default_factory=list)

    @property
    def order(self) -> str:
        return "f" if self.layout == "f" else "c"

    def input(self, value: Array, *, in_place: bool = False) -> Java:
        """`value` in this arena's layout. Only an op that works in place may change it."""
        if self.layout == "view" and value.size:
            return self._strided_view(value, in_place)
        array, memory = self._create(dtype_name(value), value.shape, self.order)
        memory[:] = value.ravel("F" if self.order == "f" else "C")
        if not in_place:
            self._watch(memory, "changed an input")
        return array

    def output(self, dtype: str, shape: Shape, order: str) -> Java:
        """An output for the library to fill: zeros, as ND4J's own are, or else a view full of the marker."""
        size = math.prod(shape)
        if self.layout != "prefilled" or size == 0:
            return self._create(dtype, shape, order)[0]
        base, memory = self._marked(dtype, (_OFFSET + size,))
        self._watch(memory[:_OFFSET], "wrote before its output")
        if not shape:
            return _select(base, _index().point(_OFFSET))
        return _select(base, _interval(_OFFSET, 1, _OFFSET + size)).reshape(longs(shape))

    def described_output(self, descriptor: Java, order: str | None = None) -> Java:
        """The output that one of ND4J's shape descriptors asks for."""
        shape = _shape_of(descriptor)
        if min(shape, default=1) <= 0 or math.prod(shape) > _LARGEST_OUTPUT:
            with refusals():
                return self._own(nd4j().create(descriptor, False))
        return self.output(our_dtype(descriptor.dataType()), shape, order or descriptor.getOrder())

    def close(self) -> None:
        """Free the arrays, and report any damage. That counts for more than a refusal which followed it."""
        for array in self._arrays:
            array.close()
        if not all(block.startswith(_GUARD) and block.endswith(_GUARD) for block in self._blocks):
            raise CorruptedError("ND4J wrote outside an array")
        for memory, before, damage in self._watched:
            if memory.tobytes() != before:
                raise CorruptedError(f"ND4J {damage}")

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
        array, memory = self._create(dtype, shape, "c")
        memory[:] = _MARKER
        return array, memory

    def _create(self, dtype: str, shape: Shape, order: str) -> tuple[Java, Array]:
        """An array of zeros, and its elements in the order of its memory."""
        size, sizes, numpy_dtype = math.prod(shape), longs(shape), NUMPY_DTYPES[dtype]
        if size == 0:
            return self._own(nd4j().create(java_dtype(dtype), sizes, order)), np.empty(0, numpy_dtype)
        block = bytearray(size * numpy_dtype.itemsize).join((_GUARD, _GUARD))
        self._blocks.append(block)
        memory = np.frombuffer(block, numpy_dtype, size, offset=len(_GUARD))
        pointer = java(_POINTER)(JLong(memory.ctypes.data)).capacity(memory.nbytes)
        buffer = nd4j().createBuffer(pointer, size, java_dtype(dtype))
        strides = nd4j().getStrides(sizes, order) if shape else sizes
        return self._own(nd4j().create(buffer, sizes, strides, 0, order, java_dtype(dtype))), memory

    def _own(self, array: Java) -> Java:
        self._arrays.append(array)
        return array

    def _watch(self, memory: Array, damage: str) -> None:
        self._watched.append((memory, memory.tobytes(), damage))


@contextmanager
def open_arena(layout: Layout) -> Iterator[Arena]:
    arena = Arena(layout)
    try:
        yield arena
    except JException as error:
        # The library's refusals are caught where it runs. Making and reading arrays fails only after damage.
        raise CorruptedError(f"ND4J can no longer make or read an array: {error}") from None
    finally:
        arena.close()


def _shape_of(descriptor: Java) -> Shape:
    return _true_shape(tuple(np.asarray(descriptor.getShape()).tolist()), descriptor.isEmpty())


def _true_shape(shape: Shape, is_empty: bool) -> Shape:
    # ND4J has an empty array of rank 0, which NumPy would take for a scalar.
    return (0,) if is_empty and 0 not in shape else shape


def _memory(array: Java, size: int) -> memoryview:
    return memoryview((ctypes.c_char * size).from_address(array.data().addressPointer().address()))


def _index() -> Java:
    return java("org.nd4j.linalg.indexing.NDArrayIndex")


def _interval(start: int, step: int, stop: int) -> Java:
    return _index().interval(JLong(start), JLong(step), JLong(stop))


def _select(base: Java, *indices: Java) -> Java:
    return base.get(objects("org.nd4j.linalg.indexing.INDArrayIndex", indices))
