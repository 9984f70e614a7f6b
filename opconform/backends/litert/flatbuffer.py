"""Write a model in LiteRT's file format.

The schema's generated classes take several times as long over a small model as LiteRT takes to run it. But
all offsets in a flatbuffer are relative, so a table and what it refers to can be moved as one piece. Here a
model is joined from such pieces, and they are cached: the routes of one case share all but the constants, and
cases that differ in their dims share the operator and its options.
"""

import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.backends.litert.model import Model, Options, Quantisation
from opconform.spec.dtypes import Array, Shape

IDENTIFIER = b"TFL3"
SCHEMA_VERSION = 3
# The field of an operator's code was once a byte. Later codes leave this in it.
LAST_BYTE_CODE = 127
# Of a constant's data. Every piece is a multiple of it long, and so stays aligned wherever it is put.
ALIGNMENT = 16
_LEAD = bytes(ALIGNMENT - 4)
_CACHED = 256


class Piece(NamedTuple):
    """A table or a vector, with all that it refers to."""

    content: bytes
    start: int = len(_LEAD)


def type_name(dtype: str) -> str:
    """In the schema's TensorType."""
    return dtype.upper()


def version_of(operator: str) -> int:
    """The lowest that is registered. Later ones only keep new dtypes away from old runtimes."""
    return 2 if operator == "BROADCAST_TO" else 1


def is_second_kind(options: Options) -> bool:
    """The schema's union of options was full, and so it has a second."""
    return hasattr(schema.BuiltinOptions2, options.table)


def serialised(model: Model) -> bytes:
    names = tuple(dict.fromkeys(each.name for graph in model.subgraphs for each in graph.operators))
    # By convention, buffer 0 is empty.
    buffers, subgraphs = [_NO_DATA], []
    for graph in model.subgraphs:
        tensors = []
        for x in graph.tensors:
            buffer = 0
            if x.role == "constant":
                assert x.data is not None
                buffer = len(buffers)
                buffers.append(_table(_vector(x.data.tobytes(), x.data.nbytes)))
            tensors.append(_tensor(x.dtype, x.shape, buffer, x.quantisation, x.role == "variable"))
        operators = [
            _operator(names.index(each.name), *map(graph.indices, (each.inputs, each.results)), each.options)
            for each in graph.operators
        ]
        inputs, outputs = graph.indices(graph.with_role("input")), graph.indices(graph.outputs)
        subgraphs.append(_subgraph(tuple(tensors), inputs, outputs, tuple(operators)))
    # XNNPACK may read a few bytes past a constant, so an empty buffer ends the file too.
    root = _table(SCHEMA_VERSION, _codes(names), _tables(subgraphs), None, _tables([*buffers, _NO_DATA]))
    return _padded(struct.pack("<I4s", ALIGNMENT + root.start, IDENTIFIER)) + root.content


@lru_cache(_CACHED)
def _subgraph(
    tensors: tuple[Piece, ...], inputs: Shape, outputs: Shape, operators: tuple[Piece, ...]
) -> Piece:
    return _table(_tables(tensors), _ints(inputs), _ints(outputs), _tables(operators))


@lru_cache(_CACHED)
def _tensor(dtype: str, shape: Shape, buffer: int, levels: Quantisation | None, is_variable: bool) -> Piece:
    quantisation = None
    if levels:
        scales = _numbers(np.array(levels.scales, "<f4"))
        zero_points = _numbers(np.array(levels.zero_points, "<i8"))
        quantisation = _table(None, None, scales, zero_points, None, None, levels.axis)
    code = getattr(schema.TensorType, type_name(dtype))
    return _table(_ints(shape), code, buffer, None, quantisation, is_variable)


@lru_cache(_CACHED)
def _operator(code_index: int, inputs: Shape, outputs: Shape, options: Options | None) -> Piece:
    fields = (code_index, _ints(inputs), _ints(outputs))
    if not options:
        return _table(*fields)
    builder = flatbuffers.Builder(128)
    builder.Finish(getattr(schema, f"{options.table}T")(**dict(options.fields)).Pack(builder))
    content = bytes(builder.Output())
    table = Piece(_padded(content), int.from_bytes(content[:4], "little"))
    if is_second_kind(options):
        return _table(*fields, *[None] * 8, getattr(schema.BuiltinOptions2, options.table), table)
    return _table(*fields, getattr(schema.BuiltinOptions, options.table), table)


@cache
def _codes(names: tuple[str, ...]) -> Piece:
    codes = [(getattr(schema.BuiltinOperator, name), version_of(name)) for name in names]
    return _tables([_table(min(code, LAST_BYTE_CODE), None, version, code) for code, version in codes])


@lru_cache(_CACHED)
def _ints(values: Shape) -> Piece:
    return _vector(struct.pack(f"<{len(values)}i", *values), len(values))


def _numbers(values: Array) -> Piece:
    return _vector(values.tobytes(), values.size)


def _vector(items: bytes, count: int) -> Piece:
    return Piece(_padded(_LEAD + struct.pack("<I", count) + items))


def _tables(items: Sequence[Piece]) -> Piece:
    return _joined(len(items), items, b"")


def _table(*fields: int | Piece | None) -> Piece:
    """The fields come in the schema's order. Each gets four bytes, of which a narrow one uses the first."""
    size = 4 + 4 * len(fields)
    places = [0 if field is None else 4 + 4 * slot for slot, field in enumerate(fields)]
    vtable = struct.pack(f"<{2 + len(fields)}H", 4 + 2 * len(fields), size, *places)
    # A negative offset finds the vtable just after the table.
    return _joined(-size, [field or 0 for field in fields], vtable)


def _joined(first: int, words: Sequence[int | Piece], tail: bytes) -> Piece:
    """`first`, the words and `tail`, and then the pieces, to each of which its word is the offset."""
    head = ALIGNMENT + 4 * len(words) + len(tail)
    end = head + -head % ALIGNMENT
    numbers, pieces = [], []
    for position, word in enumerate(words):
        if isinstance(word, Piece):
            numbers.append(end + word.start - (ALIGNMENT + 4 * position))
            pieces.append(word.content)
            end += len(word.content)
        else:
            numbers.append(word)
    packed = struct.pack(f"<{1 + len(words)}i", first, *numbers)
    return Piece(b"".join([_padded(_LEAD + packed + tail), *pieces]))


def _padded(content: bytes) -> bytes:
    return content + bytes(-len(content) % ALIGNMENT)


_NO_DATA = _table()
