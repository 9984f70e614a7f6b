"""Move a tensor into a Java array or buffer, and out of one, in bulk."""

import sys
from functools import cache
from typing import Any

import jpype
import jpype.nio
import numpy as np

from opconform.backends.bindings.java.java_types import JavaType
from opconform.backends.bindings.java.lowering import as_bits
from opconform.backends.jvm.objects import JPYPE_PRIMITIVES, Java, array_class, java
from opconform.backends.native.guarded import Buffer
from opconform.spec.dtypes import NUMPY_DTYPES, Array

# By address. Guarded memory is never unmapped, and making a buffer of it is slow.
_regions: dict[int, Java] = {}


@cache
def java_class(kind: JavaType) -> Java:
    base = JPYPE_PRIMITIVES.get(kind.name) or java(kind.name)
    return jpype.JArray(base, kind.dimensions) if kind.dimensions else base


def _flat_class(primitive: str) -> Java:
    return array_class(JPYPE_PRIMITIVES[primitive])


def array_of(content: Array, kind: JavaType) -> Java:
    assert kind.element and kind.item
    if kind.dimensions == 1:
        return _flat_class(kind.element)(as_bits(content, kind.element))
    item = kind.item
    return java_class(kind)([array_of(row, item) for row in content])


def heap_buffer(content: Array, kind: JavaType) -> Java:
    assert kind.element
    buffer = java(kind.name).wrap(_flat_class(kind.element)(as_bits(content, kind.element)))
    return buffer.order(java("java.nio.ByteOrder").nativeOrder()) if kind.element == "byte" else buffer


def direct_buffer(guarded: Buffer, kind: JavaType) -> Java:
    region = guarded.region
    if region.address not in _regions:
        _regions[region.address] = jpype.nio.convertToDirectBuffer(region.memory)
    buffer = _regions[region.address].slice(guarded.start, guarded.stop - guarded.start)
    buffer.order(java("java.nio.ByteOrder").nativeOrder())
    return buffer if kind.element == "byte" else getattr(buffer, f"as{kind.simple_name}")()


def window(buffer: Java, kind: JavaType, start: int, dtype: str) -> Java:
    """A buffer of its own for one call, which may move its position."""
    if kind.element != "byte":
        return buffer.slice(start, buffer.limit() - start) if start else buffer.slice()
    start *= NUMPY_DTYPES[dtype].itemsize
    return buffer.slice(start, buffer.limit() - start).order(buffer.order())


def remainder(buffer: Java, kind: JavaType) -> Java:
    """What a returned buffer holds. One that was filled and not flipped has nothing remaining."""
    rest = (buffer if buffer.hasRemaining() else buffer.duplicate().rewind()).slice()
    return rest.order(buffer.order()) if kind.element == "byte" else rest


def content_of(carrier: Java, kind: JavaType, dtype: str) -> Array:
    """A copy. An array of arrays keeps its shape, unless its rows differ in length."""
    assert kind.element
    element = NUMPY_DTYPES[dtype]
    if kind.dimensions > 1:
        return _rows(carrier, kind, dtype)
    array = carrier
    if kind.is_buffer:
        carrier.get(0, array := _flat_class(kind.element)(int(carrier.limit())))
    data = bytes(memoryview(array))
    if dtype == "bool":
        return np.frombuffer(data, np.uint8).astype(np.bool_)
    content = np.frombuffer(data, element, len(data) // element.itemsize)
    if kind.is_buffer and kind.element == "byte" and sys.byteorder not in str(carrier.order()).lower():
        return content.view(f"u{element.itemsize}").byteswap().view(element)
    return content.copy()


def _rows(carrier: Java, kind: JavaType, dtype: str) -> Array:
    item, nothing = kind.item, np.empty(0, NUMPY_DTYPES[dtype])
    assert item
    rows: list[Any] = [nothing if row is None else content_of(row, item, dtype) for row in carrier]
    if len({row.shape for row in rows}) == 1:
        return np.stack(rows)
    return np.concatenate([nothing, *(row.reshape(-1) for row in rows)])
