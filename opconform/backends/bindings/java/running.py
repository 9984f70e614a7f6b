"""Carry out a program in the JVM."""

import math
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import jpype
import numpy as np

from opconform.backends.bindings.java import carriers
from opconform.backends.bindings.java.calling import call, described, java_items, java_value, not_null
from opconform.backends.bindings.java.declarations import Method
from opconform.backends.bindings.java.dtype_names import DtypeNames
from opconform.backends.bindings.java.java_types import PRIMITIVES, JavaType, primitive_for
from opconform.backends.bindings.java.lowering import Items, JavaElements, Lowered, Passed, lower
from opconform.backends.bindings.java.members import Member, Members
from opconform.backends.bindings.memory import MAX_SCRATCH, Memory, Returned
from opconform.backends.bindings.program import Invocation, Program, check_status
from opconform.backends.jvm.objects import JPYPE_PRIMITIVES, Java, java
from opconform.backends.native.guarded import UNWRITTEN, Buffers
from opconform.backends.protocol import CorruptedError, RefusedError
from opconform.spec.dtypes import NUMPY_DTYPES, Array
from opconform.spec.yaml_nodes import YamlNode


@dataclass(frozen=True)
class Loaded:
    """A binding's classes, once they are in the JVM."""

    members: Members
    dtype_names: DtypeNames
    direct_buffers: bool

    def lower(self, invocation: Invocation) -> Lowered:
        return lower(invocation, self.members.found[invocation.step.function].types, self.dtype_names)


class _Carried(NamedTuple):
    type: JavaType
    carrier: Java


class _MiscountedError(Exception):
    """A method returned another number of tensors than the op has. Its argument is that number."""


def run(loaded: Loaded, program: Program) -> list[Array | None]:
    try:
        with JavaMachine(loaded) as machine:
            program.carry_out(machine.invoke, machine.returned)
            return program.read_results(machine.result, machine.returned)
    except _MiscountedError as error:
        return [np.empty(0, np.float32)] * error.args[0]


def unwritten(dtype: str, count: int) -> Array:
    element = NUMPY_DTYPES[dtype]
    return (
        np.ones(count, element)
        if dtype == "bool"
        else np.frombuffer(UNWRITTEN * count * element.itemsize, element)
    )


class JavaMachine(Buffers):
    """The objects of one case. Leaving it raises CorruptedError if an input changed, even after a refusal."""

    def __init__(self, loaded: Loaded) -> None:
        super().__init__()
        self.loaded = loaded
        self.held: dict[Memory, _Carried] = {}
        self.watched: list[tuple[Memory, _Carried, bytes]] = []
        self.returned: dict[Returned, Any] = {}
        self.instances: dict[str, Java] = {}

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        for memory, held, before in self.watched:
            if carriers.content_of(held.carrier, held.type, memory.dtype).tobytes() != before:
                raise CorruptedError(f"the input {memory.label} was changed")
        try:
            for instance in self.instances.values():
                if isinstance(instance, java("java.lang.AutoCloseable")):
                    jpype.JObject(instance, java("java.lang.AutoCloseable")).close()
        except jpype.JException as error:
            raise RefusedError(described(error)) from None

    def invoke(self, invocation: Invocation) -> None:
        step, target = invocation.step, invocation.target
        method: Method = step.function
        for memory in invocation.freezes:
            self._watch(memory)
        # A gradient uses the instance that ran its forward kernel.
        if method.instance_of in self.instances:
            return
        member, lowered = self.loaded.members.found[method], self.loaded.lower(invocation)
        receiver = self._receiver(method, member, lowered)
        arguments = [self.value(each) for each in lowered.arguments]
        if isinstance(target, Memory):
            self._each_element(member, method.declaration, receiver, arguments, target)
            return
        answer = call(member, method.declaration, receiver, arguments)
        for passed, argument in zip(lowered.arguments, arguments, strict=True):
            # The kernel may have put arrays of its own into a list of outputs.
            if type(passed) is Items and is_list_of_results(passed):
                self._receive(passed, argument, method)
        if target is not None:
            self.returned[target] = answer
        elif method.instance_of:
            self.instances[method.instance_of] = not_null(answer, method.symbol)
        elif lowered.returned:
            self._receive(lowered.returned, answer, method)
        elif step.success:
            check_status(step, int(not_null(answer, method.symbol)))

    def value(self, lowered: Any) -> Any:
        kind = type(lowered)
        if kind is Passed:
            carrier = self._held(lowered.memory, lowered.type).carrier
            if lowered.type.is_buffer:
                return carriers.window(carrier, lowered.type, lowered.start, lowered.memory.dtype)
            return carrier
        if kind is Returned:
            return self.returned.get(lowered)
        if kind is Items:
            return java_items(lowered.type, [self.value(each) for each in lowered.items])
        return java_value(lowered)

    def result(self, memory: Memory) -> Array:
        """As the spec lays it out, or as it is if it has the wrong size."""
        content = self._content(memory)
        return memory.restore(content) if content.shape == memory.shape else _in_own_dtype(content, memory)

    def _receiver(self, method: Method, member: Member, lowered: Lowered) -> Java:
        if lowered.receiver:
            return not_null(self.returned.get(lowered.receiver), f"the call that gives {method.owner}")
        if member.holder:
            return member.holder.field.get(None)
        if member.needs_instance and method.owner not in self.instances:
            constructor = self.loaded.members.constructors[method.owner]
            self.instances[method.owner] = call(constructor, method.declaration, None, [])
        return self.instances[method.owner] if member.needs_instance else None

    def _each_element(
        self, member: Member, node: YamlNode, receiver: Java, arguments: list[Any], target: Memory
    ) -> None:
        count, primitive = math.prod(target.shape), member.types[-1].scalar
        assert primitive
        columns = [
            map(JPYPE_PRIMITIVES[each.primitive], each.bits.tolist())
            if type(each) is JavaElements
            else repeat(each, count)
            for each in arguments
        ]
        rows = zip(*columns, strict=True) if columns else [()]
        answers = [not_null(call(member, node, receiver, list(row)), member.name) for row in rows]
        numbers = np.array([*map(ord, answers)] if primitive == "char" else answers, PRIMITIVES[primitive][0])
        element = NUMPY_DTYPES[target.dtype]
        content = numbers.view(element) if target.dtype in PRIMITIVES[primitive] else numbers.astype(element)
        kind = JavaType(primitive_for(target.dtype), 1)
        self.held[target] = _Carried(kind, carriers.array_of(content, kind))

    def _receive(self, place: Passed | Items, answer: Java, method: Method) -> None:
        not_null(answer, method.symbol)
        if isinstance(place, Passed):
            carrier = carriers.remainder(answer, place.type) if place.type.is_buffer else answer
            self.held[place.memory] = _Carried(place.type, carrier)
            return
        answers = list(answer)
        if len(answers) != len(place.items):
            raise _MiscountedError(len(answers))
        for item, each in zip(place.items, answers, strict=True):
            if item is not None:
                self._receive(item, each, method)

    def _held(self, memory: Memory, kind: JavaType) -> _Carried:
        held = self.held.get(memory)
        if held is None or held.type != kind:
            content = self._content(memory)
            if kind.dimensions > 1 and content.shape != memory.shape:
                raise RefusedError(f"{memory.label} has {content.size} elements, and is to be {memory}")
            held = self.held[memory] = _Carried(kind, self._carrier(memory, content, kind))
            if not memory.writable or any(each is memory for each, _, _ in self.watched):
                self.watched.append((memory, held, content.tobytes()))
        return held

    def _carrier(self, memory: Memory, content: Array, kind: JavaType) -> Java:
        if not kind.is_buffer:
            return carriers.array_of(content, kind)
        if self.loaded.direct_buffers:
            return carriers.direct_buffer(self.updated(memory.label, content), kind)
        return carriers.heap_buffer(content, kind)

    def _watch(self, memory: Memory) -> None:
        if memory in self.held:
            self.watched.append((memory, self.held[memory], self._content(memory).tobytes()))

    def _content(self, memory: Memory) -> Array:
        held = self.held.get(memory)
        if held is None and memory.data is not None:
            return memory.data
        shape = (self._size(memory.length),) if memory.length else memory.shape
        if held is None:
            return unwritten(memory.dtype, math.prod(shape)).reshape(shape)
        content = carriers.content_of(held.carrier, held.type, memory.dtype)
        fits = held.type.dimensions < 2 and content.size == math.prod(shape)
        return content.reshape(shape) if fits else content

    def _size(self, length: Returned) -> int:
        size = self.returned.get(length)
        if not isinstance(size, int) or not 0 <= size <= MAX_SCRATCH:
            raise RefusedError(f"the library gave {size} for {length.name}, which is no size for scratch")
        return int(size)


def is_list_of_results(passed: Items) -> bool:
    return bool(passed.items) and all(
        type(each) is Passed and each.memory.result is not None and not each.type.is_buffer
        for each in passed.items
    )


def _in_own_dtype(content: Array, memory: Memory) -> Array:
    dtypes = [step for step in memory.undo if isinstance(step, str)]
    return content.astype(NUMPY_DTYPES[dtypes[-1]]) if dtypes else content
