"""Carry out a program in guarded memory."""

import ctypes
import math
from itertools import repeat
from typing import Any

import numpy as np

from opconform.backends.bindings.c.declarations import bind
from opconform.backends.bindings.c.lowering import CElements, Pointer, StructValue, holds, lower
from opconform.backends.bindings.memory import MAX_SCRATCH, Memory, Offset, Returned
from opconform.backends.bindings.program import Invocation, Program, check_status
from opconform.backends.native.guarded import Buffer, Buffers, Placement
from opconform.backends.protocol import RefusedError
from opconform.spec.dtypes import NUMPY_DTYPES, Array


def run(library: ctypes.CDLL, placement: Placement, program: Program) -> list[Array | None]:
    with _CMachine(placement) as machine:
        for invocation in program.invocations:
            machine.invoke(library, invocation)
        return program.read_results(machine.result, machine.returned)


class _CMachine(Buffers):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement)
        self.allocated: dict[Memory, Buffer] = {}
        self.returned: dict[Returned, Any] = {}

    def invoke(self, library: ctypes.CDLL, invocation: Invocation) -> None:
        step, target, lowered = invocation.step, invocation.target, lower(invocation)
        function = bind(library, step.function)
        for memory in invocation.freezes:
            self.buffer(memory).freeze()
        values = [self.value(each) for each in lowered]
        if target is None:
            check_status(step, function(*values))
        elif isinstance(target, Returned):
            self.returned[target] = function(*values)
        else:
            count = math.prod(target.shape)
            columns = [each.numbers if type(each) is CElements else repeat(each, count) for each in values]
            element = step.function.result.element
            numbers = np.array(
                list(map(function, *columns)) if columns else function(), NUMPY_DTYPES[element]
            )
            is_bits = holds(element, target.dtype)
            self.buffer(target).write(numbers if is_bits else numbers.astype(NUMPY_DTYPES[target.dtype]))

    def value(self, lowered: Any) -> Any:
        match lowered:
            case Memory():
                return self.buffer(lowered).address
            case Offset(memory=memory, start=start):
                buffer = self.buffer(memory)
                return buffer.address + start * buffer.dtype.itemsize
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
