"""A binding's program as Java statements: the same calls as `running` makes."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from opconform.backends.bindings.java.declarations import CONSTRUCTOR, Method
from opconform.backends.bindings.java.java_types import PRIMITIVES, JavaType, primitive_for
from opconform.backends.bindings.java.lowering import (
    Items,
    JavaElements,
    JavaNumber,
    Lowered,
    Passed,
    Word,
    as_bits,
)
from opconform.backends.bindings.java.members import Member
from opconform.backends.bindings.java.running import Loaded, is_list_of_results, unwritten
from opconform.backends.bindings.memory import Memory, Returned
from opconform.backends.bindings.program import Invocation
from opconform.backends.jvm.reproducer.listing import Listing
from opconform.backends.jvm.reproducer.text import elements, number, numbers, string
from opconform.spec.dtypes import NUMPY_DTYPES, Array


@dataclass
class KernelWriter:
    loaded: Loaded
    listing: Listing = field(default_factory=Listing)
    setup: list[str] = field(default_factory=list)
    call: list[str] = field(default_factory=list)
    # The packages of the members that are not public.
    packages: list[str] = field(default_factory=list)
    variables: dict[Returned | str, str] = field(default_factory=dict)
    _held: dict[Memory, tuple[JavaType, str]] = field(default_factory=dict)
    # The class of each object that a call has returned.
    _classes: dict[Returned, JavaType] = field(default_factory=dict)
    _frozen: set[Memory] = field(default_factory=set)

    def __post_init__(self) -> None:
        # A variable would hide a package of its name, and classes are written in full.
        for member in self.loaded.members.found.values():
            sources = [kind.source for kind in (member.owner, *member.types)]
            sources += [member.holder.source] if member.holder else []
            self.listing.names.update(re.findall(r"(?<![\w.])(\w+)\.", " ".join(sources)))

    def invoke(self, invocation: Invocation) -> None:
        step, target = invocation.step, invocation.target
        method: Method = step.function
        for memory in filter(self._held.__contains__, invocation.freezes):
            self._frozen.add(memory)
            self.call.append(f"unchanged({string(memory.label)}, {self._held[memory][1]});")
        if method.instance_of in self.variables:
            return
        member, lowered = self.loaded.members.found[method], self.loaded.lower(invocation)
        receiver = self._receiver(method, member, lowered)
        arguments = [self._value(*each) for each in zip(lowered.arguments, member.types, strict=False)]
        call = self._called(member, receiver, arguments)
        result = member.types[-1]
        # Reflection knows only raw types, so the program keeps to those.
        is_generic = result.variable or (result.arguments and not result.item)
        if is_generic and (target is not None or method.instance_of or lowered.returned or step.success):
            call = f"({result.raw.source}) {call}"
        if isinstance(target, Memory):
            self._each_element(call, result, target)
        elif target is not None:
            self._classes[target] = result.raw
            self.variables[target] = self._assign(self.call, "var", target.name, call)
        elif method.instance_of:
            self.variables[method.instance_of] = self._assign(self.call, "var", "instance", call)
        elif lowered.returned:
            self._receive(lowered.returned, call)
        elif step.success:
            is_bool = member.types[-1].scalar == "boolean"
            status = self._assign(self.call, "long", "status", f"{call} ? 1 : 0" if is_bool else call)
            failed = " && ".join(f"{status} != {number(each)}" for each in step.success)
            self.call.append(f'if ({failed}) throw new IllegalStateException("status " + {status});')
        else:
            self.call.append(f"{call};")
        for passed, argument in zip(lowered.arguments, arguments, strict=True):
            if type(passed) is Items and is_list_of_results(passed):
                self._receive(passed, argument)

    def result(self, memory: Memory) -> str:
        """A Result, laid out as the kernel has it."""
        if memory not in self._held:
            self._variable(memory, JavaType(primitive_for(memory.dtype), 1))
        text = f"result({string(memory.dtype)}, shape({numbers(memory.shape)}), {self._typed(memory)})"
        for dtype in (step for step in memory.undo if isinstance(step, str)):
            text = f"converted({string(dtype)}, {text})"
        return text

    def _called(self, member: Member, receiver: str, arguments: list[str]) -> str:
        if member.package is not None:
            self.packages.append(member.package)
        callee = f"new {member.owner.source}" if member.name == CONSTRUCTOR else f"{receiver}.{member.name}"
        return f"{callee}({', '.join(arguments)})"

    def _receiver(self, method: Method, member: Member, lowered: Lowered) -> str:
        if lowered.receiver:
            return self.variables.get(lowered.receiver, f"(({member.owner.source}) null)")
        if member.holder:
            return f"(({member.owner.source}) {member.holder.source})"
        if member.needs_instance and method.owner not in self.variables:
            made = self._called(self.loaded.members.constructors[method.owner], "", [])
            self.variables[method.owner] = self._assign(self.call, "var", "instance", made)
        return self.variables[method.owner] if member.needs_instance else member.owner.source

    def _value(self, lowered: Any, kind: JavaType) -> str:
        boxing = f"({kind.source}) " if kind.scalar and kind.name not in PRIMITIVES else ""
        match lowered:
            case JavaNumber(primitive, value):
                cast = "" if primitive in ("boolean", "int", "double") else f"({primitive}) "
                literal = number(value)
                return f"{boxing}{cast}{f'({literal})' if boxing and value < 0 else literal}"
            case Word(_, text):
                return string(text) if kind.constants is None else f"{kind.source}.{text}"
            case Passed(memory, _, start):
                name = self._variable(memory, kind)
                step = NUMPY_DTYPES[memory.dtype].itemsize if kind.element == "byte" else 1
                return f"view({name}, {start * step})" if kind.is_buffer else name
            case JavaElements():
                made = self._literal(lowered.bits, lowered.primitive, lowered.label)
                return f"{boxing}{self._assign(self.setup, f'{lowered.primitive}[]', lowered.label, made)}[k]"
            case Items():
                return self._items(lowered)
            case Returned() if lowered in self.variables:
                # The cast chooses among overloads.
                as_it_is = kind.scalar or kind.variable or self._classes[lowered] == kind.raw
                return f"{'' if as_it_is else f'({kind.raw.source}) '}{self.variables[lowered]}"
        return "null" if kind.variable else f"({(kind if kind.item else kind.raw).source}) null"

    def _items(self, lowered: Items) -> str:
        kind, item = lowered.type, lowered.type.item
        assert item
        parts = [self._value(each, item) for each in lowered.items]
        if kind.dimensions:
            made = f"new {JavaType(kind.name, kind.dimensions).source} {{{', '.join(parts)}}}"
        else:
            made = f"new ArrayList<>(Arrays.<{item.source}>asList({', '.join(parts)}))"
        return self._assign(self.call, kind.source, "items", made)

    def _each_element(self, call: str, result: JavaType, target: Memory) -> None:
        assert result.scalar
        primitive = (
            result.scalar if target.dtype in PRIMITIVES[result.scalar] else primitive_for(target.dtype)
        )
        casts = [
            each for each in dict.fromkeys([primitive, result.scalar]) if {each, primitive} != {result.name}
        ]
        made = f"new {primitive}[{math.prod(target.shape)}]"
        name = self._assign(self.call, f"{primitive}[]", target.label, made)
        value = "".join(f"({each}) " for each in casts) + call
        self.call.append(f"for (int k = 0; k < {name}.length; k++) {name}[k] = {value};")
        self._held[target] = (JavaType(primitive, 1), name)

    def _receive(self, place: Passed | Items, value: str) -> None:
        if isinstance(place, Passed):
            value = f"remainder({value})" if place.type.is_buffer else value
            name = self._assign(self.call, str(place.type), place.memory.label, value)
            self._held[place.memory] = (place.type, name)
            return
        parts = self._assign(self.call, "var", "parts", f"tensors({len(place.items)}, {value})")
        for position, item in enumerate(place.items):
            if item is not None:
                self._receive(item, f"({item.type}) {parts}.get({position})")

    def _variable(self, memory: Memory, kind: JavaType) -> str:
        if memory in self._held and self._held[memory][0] == kind:
            return self._held[memory][1]
        assert kind.element
        primitive = kind.element if memory.dtype in PRIMITIVES[kind.element] else primitive_for(memory.dtype)
        is_ready = not memory.length and not (memory in self._held and memory.writable)
        value = self._carrier(self._flat(memory, primitive), memory, kind, primitive)
        if not memory.writable or memory in self._frozen:
            value = f"unchanged({string(memory.label)}, {value})"
        name = self._assign(self.setup if is_ready else self.call, str(kind), memory.label, value)
        self._held[memory] = (kind, name)
        return name

    def _flat(self, memory: Memory, primitive: str) -> str:
        if memory in self._held and memory.writable:
            return f"({primitive}[]) array({primitive}.class, elements({self._typed(memory)}))"
        if memory.data is not None:
            return self._literal(as_bits(memory.data, primitive), primitive, memory.label)
        (marker,) = elements(as_bits(unwritten(memory.dtype, 1), primitive))
        count = (
            f"(int) (long) {self.variables.get(memory.length, 0)}"
            if memory.length
            else math.prod(memory.shape)
        )
        return f'{primitive}s(/* pre-filled */ "{marker} ".repeat({count}))'

    def _carrier(self, flat: str, memory: Memory, kind: JavaType, primitive: str) -> str:
        if kind.dimensions > 1:
            return f"({kind}) array({primitive}.class, elements({flat}), {numbers(memory.shape)})"
        if not kind.is_buffer:
            return flat
        if self.loaded.direct_buffers:
            return f"direct({flat})" + ("" if kind.element == "byte" else f".as{kind}()")
        return f"heap({flat})" if kind.element == "byte" else f"{kind}.wrap({flat})"

    def _typed(self, memory: Memory) -> str:
        """Its variable, as something whose elements are the tensor's."""
        kind, name = self._held[memory]
        assert kind.element
        if memory.dtype in PRIMITIVES[kind.element]:
            return name
        return f"{name}.as{primitive_for(memory.dtype).title()}Buffer()"

    def _literal(self, bits: Array, primitive: str, label: str) -> str:
        return f"{primitive}s({self.listing.words(np.asarray(bits), label, nan_bits=True)})"

    def _assign(self, lines: list[str], kind: str, label: str, value: str) -> str:
        name = self.listing.name(label)
        lines.append(f"{kind} {name} = {value};")
        return name
