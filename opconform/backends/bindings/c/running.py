"""Carry out a program in guarded memory."""

import ctypes
import math
from collections.abc import Callable, Mapping
from itertools import repeat
from types import MappingProxyType
from typing import Any

import numpy as np

from opconform.backends.bindings.c.declarations import CFunction, bind
from opconform.backends.bindings.c.lowering import (
    Address,
    CElements,
    Pointer,
    Records,
    StructValue,
    element_of,
    holds,
    lanes_of,
    lower,
)
from opconform.backends.bindings.c.vectors import from_vectors
from opconform.backends.bindings.memory import MAX_SCRATCH, Memory, Offset, Out, Returned
from opconform.backends.bindings.program import Invocation, Program, check_status
from opconform.backends.native.guarded import Buffer, Buffers, Placement
from opconform.backends.protocol import RefusedError
from opconform.spec.dtypes import NUMPY_DTYPES, Array

# What to call in place of each function that has vectors.
Thunks = Mapping[CFunction, Callable[..., Any]]
NO_THUNKS: Thunks = MappingProxyType({})


def run(
    library: ctypes.CDLL, placement: Placement, program: Program, thunks: Thunks = NO_THUNKS
) -> list[Array | None]:
    with CMachine(library, placement, thunks) as machine:
        program.carry_out(machine.invoke, machine.returned)
        return program.read_results(machine.result, machine.returned)


class CMachine(Buffers):
    """The buffers and handles of one case."""

    def __init__(self, library: ctypes.CDLL, placement: Placement, thunks: Thunks) -> None:
        super().__init__(placement)
        self.library, self.thunks = library, thunks
        self.outs: dict[Out, Buffer] = {}
        self.allocated: dict[Memory, Buffer] = {}
        self.returned: dict[Returned, Any] = {}

    def invoke(self, invocation: Invocation) -> None:
        step, target, lowered = invocation.step, invocation.target, lower(invocation)
        function = self.thunks.get(step.function) or bind(self.library, step.function)
        for memory in invocation.freezes:
            self.buffer(memory).freeze()
        values = [self.value(each) for each in lowered]
        if target is None:
            check_status(step, function(*values))
        elif isinstance(target, Returned):
            answer = function(*values)
            if answer is None and step.creates:
                raise RefusedError(f"{step.function.symbol} returned null")
            self.returned[target] = getattr(answer, step.outline.field) if step.outline.field else answer
        else:
            self._store(invocation, function, values, target)
        if not step.outline.cleans_up:
            self.returned |= {out: _content(out, buffer) for out, buffer in self.outs.items()}

    def _store(
        self, invocation: Invocation, function: Callable[..., Any], values: list[Any], target: Memory
    ) -> None:
        """The returned numbers are the result."""
        field, count, lanes = invocation.step.outline.field, math.prod(target.shape), lanes_of(invocation)
        rounds = math.ceil(count / lanes)
        columns = [each.numbers if type(each) is CElements else repeat(each, rounds) for each in values]
        answers = list(map(function, *columns)) if columns else [function()]
        if field:
            answers = [getattr(each, field) for each in answers]
        result = invocation.step.function.returned(field)
        element = element_of(result, target.dtype)
        if result.vector:
            numbers = from_vectors(answers, lanes, NUMPY_DTYPES[element])[:count]
        else:
            numbers = np.array(answers, NUMPY_DTYPES[element])
        is_bits = holds(element, target.dtype)
        self.buffer(target).write(numbers if is_bits else numbers.astype(NUMPY_DTYPES[target.dtype]))

    def value(self, lowered: Any) -> Any:
        match lowered:
            case Memory():
                return self.buffer(lowered).address
            case Offset(memory=memory, start=start):
                buffer = self.buffer(memory)
                return buffer.address + start * buffer.dtype.itemsize
            case Address(of=Out() as out):
                if out not in self.outs:
                    self.outs[out] = self.updated(
                        out.name, np.zeros(ctypes.sizeof(out.declared.ctype), np.uint8)
                    )
                return self.outs[out].address
            case Address(of=struct):
                return ctypes.addressof(self.returned[struct]) if struct in self.returned else None
            case Records(items=records):
                return ctypes.addressof(self.struct(lowered.ctype(*self.value(records))))
            case Returned():
                return self.returned.get(lowered, 0)
            case StructValue(struct=struct, fields=fields):
                return struct.ctype(**{name: self.value(each) for name, each in fields.items()})
            case Pointer(to=StructValue() as record):
                return ctypes.addressof(self.struct(self.value(record)))
            case Pointer(label=label, to=items):
                return self.input(
                    label, np.array([each or 0 for each in self.value(items)], np.uintp)
                ).address
            case tuple():
                return tuple(map(self.value, lowered))
        return lowered

    def result(self, memory: Memory) -> Array:
        return memory.restore(self.buffer(memory).read())

    def buffer(self, memory: Memory) -> Buffer:
        buffer = self.allocated.get(memory)
        if buffer is None:
            if memory.data is not None:
                buffer = (self.updated if memory.writable else self.input)(memory.label, memory.data)
            else:
                shape = (self._size(memory.length),) if memory.length else memory.shape
                buffer = self.output(memory.label, memory.dtype, shape)
            self.allocated[memory] = buffer
        return buffer

    def _size(self, length: Returned) -> int:
        size = self.returned.get(length)
        if not isinstance(size, int) or not 0 <= size <= MAX_SCRATCH:
            raise RefusedError(f"the library gave {size} for {length.name}, which is no size for scratch")
        return size


def _content(out: Out, buffer: Buffer) -> Any:
    held = out.declared.ctype.from_address(buffer.address)
    return held if isinstance(held, ctypes.Structure | ctypes.Union | ctypes.Array) else held.value
