"""A binding's program as Python source: the same calls as `running` makes."""

import ctypes
import inspect
import math
import textwrap
from collections.abc import Sequence
from typing import Any

from opconform.backends.bindings.c import vectors
from opconform.backends.bindings.c.declarations import CFunction, Struct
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
from opconform.backends.bindings.c.standalone import Host, Source, called
from opconform.backends.bindings.counting import Count
from opconform.backends.bindings.memory import Memory, Offset, Out, Returned
from opconform.backends.bindings.program import Invocation
from opconform.backends.bindings.recipe import CallStep
from opconform.backends.bindings.routes import Recipes
from opconform.backends.protocol import Demonstration
from opconform.backends.reproducers.literals import comment, dtype_literal, literal
from opconform.results.model import Reproducer
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.spec.open_dims import ANY_SIZE


def reproducer(
    host: Host, recipes: Recipes, demonstration: Demonstration, setup: Sequence[Invocation] = ()
) -> Reproducer:
    program = recipes.program(recipes.find(demonstration.route), demonstration.call)
    writer = _Writer(demonstration)
    writer.set_up(setup)
    writer.carry_out(program.invocations)
    if program.count:
        writer.read_count(program.count)
    results = [
        "None" if memory is None else writer.result(memory, program.count) for memory in program.results
    ]
    writer.lines.append(f"return [{', '.join(results)}]")
    return writer.reproducer(host)


def _indented(lines: Sequence[str]) -> list[str]:
    return [textwrap.indent(line, "    ") for line in lines or ["pass"]]


def _field(call: str, step: CallStep) -> str:
    # C may name a field `in` or `lambda`.
    return f"getattr({call}, {step.outline.field!r})" if step.outline.field else call


class _Writer(Source):
    def __init__(self, demonstration: Demonstration) -> None:
        super().__init__(demonstration)
        self.variables: dict[Any, str] = {}
        # The handles that the route frees, until a call has made them.
        self._freed: set[Returned] = set()
        self._taken |= {function.__name__ for function in vectors.STANDALONE} | {"vectors", "made"}

    def set_up(self, invocations: Sequence[Invocation]) -> None:
        for invocation in invocations:
            self.invoke(invocation)
        self.definitions += ["\n".join(self.lines)] * bool(self.lines)
        self.lines = []

    def carry_out(self, invocations: Sequence[Invocation]) -> None:
        cleanup = [each for each in invocations if each.step.outline.cleans_up]
        self._freed = {handle for each in cleanup for handle in each.handles}
        for invocation in invocations[: len(invocations) - len(cleanup)]:
            self.invoke(invocation)
        if not cleanup:
            return
        body, self.lines = ["made = set()", "try:", *_indented(self.lines), "finally:"], []
        for invocation in cleanup:
            self.invoke(invocation)
            if made := " and ".join(f"{self.variables.get(each)!r} in made" for each in invocation.handles):
                self.lines = [f"if {made}:", *_indented(self.lines)]
            body += _indented(self.lines)
            self.lines = []
        self.lines = body

    def invoke(self, invocation: Invocation) -> None:
        step, target, lowered = invocation.step, invocation.target, lower(invocation)
        for name in map(self.buffer, invocation.freezes):
            self.lines.append(f"{name}.original = {name}.data.tobytes()")
        call = called(
            self.function(step), [self.value(each) for each in lowered], step.function.parameter_names
        )
        if isinstance(target, Returned):
            name = self.variables[target] = self.assign(target.name, _field(call, step))
            if step.creates and step.function.result.stars:
                self.lines.append(f"if {name} is None:")
                self.lines.append(f'    raise RuntimeError("{step.function.symbol} returned null")')
        elif isinstance(target, Memory):
            columns = [each for each in lowered if type(each) is CElements]
            self._store(invocation, _field(call, step), columns, target)
        elif step.success:
            message = f"{step.function.symbol} returned status {{int(status)}}"
            self.lines += [f"status = {call}", f"if status not in {list(step.success)}:"]
            self.lines.append(f'    raise RuntimeError(f"{message}")')
        else:
            self.lines.append(call)
        for handle in [each for each in self.variables if each in self._freed]:
            self._freed.remove(handle)
            self.lines.append(f"made.add({self.variables[handle]!r})")

    def function(self, step: CallStep) -> str:
        function = step.function
        if function not in self.variables:
            bound = self._through_thunk(function) if function.vectors else self._direct(function)
            name = self.variables[function] = self.fresh(function.symbol)
            declaration = comment(" ".join(step.outline.declaration.text().split()))
            self.definitions.append(f"{declaration}\n{name} = {bound}")
        return self.variables[function]

    def _direct(self, function: CFunction) -> str:
        types = [self.ctype(each.ctype) for each in (function.result, *function.parameters)]
        return f"{called('ctypes.CFUNCTYPE', types)}(({function.symbol!r}, lib))"

    def _through_thunk(self, function: CFunction) -> str:
        if vectors.STANDALONE_IMPORTS[0] not in self.imports:
            self.imports += vectors.STANDALONE_IMPORTS
            self.definitions += [inspect.getsource(each).rstrip() for each in vectors.STANDALONE]
        source = self.fresh("THUNK")
        self.definitions.append(
            "# ctypes cannot pass vectors, so a C compiler is needed for this.\n"
            f"{source} = '''\\\n{vectors.thunk_source([function])}'''"
        )
        types = ", ".join(map(self.ctype, vectors.thunk_types(function)))
        return called("through", [f"compiled({source}).thunk0", f"lib[{function.symbol!r}]", f"[{types}]"])

    def _column(self, column: CElements, target: Memory, lanes: int) -> str:
        spread = f"np.broadcast_to({self.array(column.source)}, {target.shape})"
        if column.size:
            return f"into_vectors({spread}, {lanes}, {column.size})"
        return f"{spread}.ravel().view({dtype_literal(column.dtype)}).tolist()"

    def _store(self, invocation: Invocation, call: str, columns: list[CElements], target: Memory) -> None:
        """The returned numbers are the result."""
        result, lanes = invocation.step.function.returned(invocation.step.outline.field), lanes_of(invocation)
        element = element_of(result, target.dtype)
        if columns:
            sources = [self._column(each, target, lanes) for each in columns]
            names = "".join(f"{self.variables[each]}, " for each in columns).strip()
            call = f"{call} for {names} in {called('zip', sources)}"
        change = "view" if holds(element, target.dtype) else "astype"
        gathered = called("np.array", [f"[{call}]", dtype_literal(element)])
        if result.vector:
            gathered = called("from_vectors", [f"[{call}]", str(lanes), dtype_literal(element)])
            gathered += f"[:{math.prod(target.shape)}]"
        numbers = self.assign("returned", gathered)
        converted = f"{numbers}.{change}({dtype_literal(target.dtype)})"
        self.lines.append(f"{self.buffer(target)}.data[:] = {converted}.view(np.uint8)")

    def value(self, lowered: Any) -> str:
        match lowered:
            case Memory():
                return f"{self.buffer(lowered)}.address"
            case Offset(memory=memory, start=start):
                return f"{self.buffer(memory)}.address + {start * NUMPY_DTYPES[memory.dtype].itemsize}"
            case Address(of=Out() as out):
                if out not in self.variables:
                    zeros = f"np.zeros({ctypes.sizeof(out.declared.ctype)}, np.uint8)"
                    made = called("Guarded", [repr(out.name), zeros, "writable=True"])
                    self.variables[out] = self.assign(out.name, made)
                return f"{self.variables[out]}.address"
            case Out(declared=declared) if lowered in self.variables:
                held = f"({self.ctype(declared.ctype)}).from_address({self.variables[lowered]}.address)"
                is_whole = not declared.stars and (declared.vector or isinstance(declared.element, Struct))
                return held if is_whole else f"{held}.value"
            case Address(of=returned):
                return (
                    f"ctypes.addressof({self.variables[returned]})" if returned in self.variables else "None"
                )
            case Records(items=records):
                array = called(f"({self.ctype(lowered.ctype)})", map(self.value, records))
                return f"{self.guarded_struct(lowered.struct.ctype, array)}.address"
            case bytes():
                return repr(lowered)
            case Returned():
                return self.variables.get(lowered, "0")
            case CElements():
                return self.variables.setdefault(lowered, self.fresh("element"))
            case StructValue(struct=struct, fields=fields):
                return self.struct(struct.ctype, {name: self.value(each) for name, each in fields.items()})
            case Pointer(to=StructValue() as record):
                return f"{self.guarded_struct(record.struct.ctype, self.value(record))}.address"
            case Pointer(label=label, to=tuple() as items):
                addresses = ", ".join("0" if each is None else self.value(each) for each in items)
                table = called("Guarded", [repr(label), f"np.array([{addresses}], np.uintp)"])
                return f"{self.assign(f'{label}_buffer', table)}.address"
            case tuple():
                return f"({', '.join(map(self.value, lowered))}{',' * (len(lowered) == 1)})"
        return literal(lowered)

    def buffer(self, memory: Memory) -> str:
        if memory not in self.variables:
            if memory.data is not None:
                arguments = [
                    repr(memory.label),
                    self.array(memory.data),
                    *["writable=True"] * memory.writable,
                ]
                made = called("Guarded", arguments)
            else:
                shape = self.value(memory.length) if memory.length else literal(memory.shape)
                made = called("Guarded.unwritten", [repr(memory.label), shape, dtype_literal(memory.dtype)])
            self.variables[memory] = self.assign(f"{memory.label}_buffer", made)
        return self.variables[memory]

    def read_count(self, count: Count) -> None:
        source = count.source
        number = (
            self.value(source) if isinstance(source, Returned) else f"{self.buffer(source)}.read().item()"
        )
        name = self.variables[count] = self.assign("reported", number)
        self.lines.append(f"if not 0 <= {name} <= {count.most}:")
        self.lines.append(f'    raise RuntimeError(f"the kernel gave the count {{{name}}}")')

    def result(self, memory: Memory, count: Count | None) -> str:
        steps = [
            f".astype({dtype_literal(step)})" if isinstance(step, str) else f".transpose({step})"
            for step in memory.undo
        ]
        if count:
            sizes = [self.variables[count] if n == ANY_SIZE else str(n) for n in count.held_shape(memory)]
            steps.insert(0, f".ravel()[: {' * '.join(sizes) or 1}].reshape([{', '.join(sizes)}])")
        return f"{self.buffer(memory)}.read(){''.join(steps)}"
