"""A binding's program as Python source: the same calls as `running` makes."""

from typing import Any

from opconform.backends.bindings.c.lowering import CElements, Pointer, StructValue, holds, lower
from opconform.backends.bindings.c.standalone import Host, Source, called
from opconform.backends.bindings.counting import Count
from opconform.backends.bindings.memory import Memory, Offset, Returned
from opconform.backends.bindings.program import Invocation
from opconform.backends.bindings.recipe import CallStep
from opconform.backends.bindings.routes import Recipes
from opconform.backends.protocol import Demonstration
from opconform.backends.reproducers.literals import comment, dtype_literal, literal
from opconform.results.model import Reproducer
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.spec.open_dims import ANY_SIZE


def reproducer(host: Host, recipes: Recipes, demonstration: Demonstration) -> Reproducer:
    program = recipes.program(recipes.find(demonstration.route), demonstration.call)
    writer = _Writer(demonstration)
    for invocation in program.invocations:
        writer.invoke(invocation)
    if program.count:
        writer.read_count(program.count)
    results = [
        "None" if memory is None else writer.result(memory, program.count) for memory in program.results
    ]
    writer.lines.append(f"return [{', '.join(results)}]")
    return writer.reproducer(host)


class _Writer(Source):
    def __init__(self, demonstration: Demonstration) -> None:
        super().__init__(demonstration)
        self.variables: dict[Any, str] = {}

    def invoke(self, invocation: Invocation) -> None:
        step, target, lowered = invocation.step, invocation.target, lower(invocation)
        for name in map(self.buffer, invocation.freezes):
            self.lines.append(f"{name}.original = {name}.data.tobytes()")
        call = called(
            self.function(step), [self.value(each) for each in lowered], step.function.parameter_names
        )
        if isinstance(target, Returned):
            self.variables[target] = self.assign(target.name, call)
        elif isinstance(target, Memory):
            self._store(step, call, [each for each in lowered if type(each) is CElements], target)
        elif step.success:
            message = f"{step.function.symbol} returned status {{int(status)}}"
            self.lines += [f"status = {call}", f"if status not in {list(step.success)}:"]
            self.lines.append(f'    raise RuntimeError(f"{message}")')
        else:
            self.lines.append(call)

    def function(self, step: CallStep) -> str:
        function = step.function
        if function not in self.variables:
            types = [self.ctype(each.ctype) for each in (function.result, *function.parameters)]
            name = self.variables[function] = self.fresh(function.symbol)
            self.definitions.append(
                f"{comment(' '.join(step.outline.declaration.text().split()))}\n"
                f"{name} = {called('ctypes.CFUNCTYPE', types)}(({function.symbol!r}, lib))"
            )
        return self.variables[function]

    def _store(self, step: CallStep, call: str, columns: list[CElements], target: Memory) -> None:
        """The returned numbers are the result."""
        element = step.function.result.element
        if columns:
            sources = [
                f"np.broadcast_to({self.array(each.source)}, {target.shape}).ravel()"
                f".view({dtype_literal(each.dtype)}).tolist()"
                for each in columns
            ]
            names = "".join(f"{self.variables[each]}, " for each in columns).strip()
            call = f"{call} for {names} in {called('zip', sources)}"
        change = "view" if holds(element, target.dtype) else "astype"
        numbers = self.assign("returned", called("np.array", [f"[{call}]", dtype_literal(element)]))
        converted = f"{numbers}.{change}({dtype_literal(target.dtype)})"
        self.lines.append(f"{self.buffer(target)}.data[:] = {converted}.view(np.uint8)")

    def value(self, lowered: Any) -> str:
        match lowered:
            case Memory():
                return f"{self.buffer(lowered)}.address"
            case Offset(memory=memory, start=start):
                return f"{self.buffer(memory)}.address + {start * NUMPY_DTYPES[memory.dtype].itemsize}"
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
            self.variables[source] if isinstance(source, Returned) else f"{self.buffer(source)}.read().item()"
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
