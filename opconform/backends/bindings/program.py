"""The calls that a route makes for one case, as plain data. It is made without running any kernel."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from opconform.backends.bindings.counting import COUNT, Count
from opconform.backends.bindings.formulas import Formula
from opconform.backends.bindings.memory import Memory, Offset, Out, Returned
from opconform.backends.bindings.names import results_of
from opconform.backends.bindings.recipe import CallStep, Gate, Recipe
from opconform.backends.layouts import laid_out
from opconform.backends.protocol import Call, RefusedError
from opconform.spec.dtypes import INTEGERS, Array, TensorType
from opconform.spec.errors import SpecError, UndefinedError
from opconform.spec.inference import declared_types
from opconform.spec.model import flatten
from opconform.spec.open_dims import largest
from opconform.spec.tensor import Tensor

MAX_CALLS = 1_000_000


@dataclass(slots=True)
class Invocation:
    step: CallStep
    # By parameter: a number, text, None, a Memory, an Offset, a Returned, or a tuple or dict of them.
    values: list[Any]
    # Where the returned value goes, if it is not a status.
    target: Memory | Returned | None = None
    # Buffers that earlier calls wrote, and that no call from this one on may change.
    freezes: tuple[Memory, ...] = ()

    @property
    def handles(self) -> list[Returned]:
        """Those of its arguments that earlier calls give."""
        return [value for value in self.values if isinstance(value, Returned)]


@dataclass(slots=True)
class Program:
    invocations: list[Invocation]
    # Where each result ends up; None is a gradient that the route does not supply.
    results: list[Memory | None]
    # Set if the kernel reports the size of the op's open dims.
    count: Count | None = None

    def carry_out(self, invoke: Callable[[Invocation], None], returned: Mapping[Returned, Any]) -> None:
        """`invoke` fills `returned`. After a refusal, only what has been made is freed."""
        pending = iter(self.invocations)
        try:
            for invocation in pending:
                invoke(invocation)
        except RefusedError:
            for each in pending:
                if each.step.outline.cleans_up and all(handle in returned for handle in each.handles):
                    with suppress(RefusedError):
                        invoke(each)
            raise

    def read_results(
        self, read: Callable[[Memory], Array], returned: Mapping[Returned, Any]
    ) -> list[Array | None]:
        """After the calls. `read` gives a buffer as the spec lays it out."""
        if self.count is None:
            return [None if memory is None else read(memory) for memory in self.results]
        source, memories = self.count.source, [memory for memory in self.results if memory is not None]
        count = returned[source] if isinstance(source, Returned) else read(source).item()
        return [*self.count.cut(list(map(read, memories)), memories, int(count))]


def check_status(step: CallStep, status: int) -> None:
    if step.success and status not in step.success:
        meaning = f" ({step.errors[status]})" if status in step.errors else ""
        raise RefusedError(f"{step.outline.symbol} returned status {int(status)}{meaning}")


def takes(gate: Gate, call: Call) -> bool:
    """Whether a case is within a limit. A condition that has no value does not hold."""
    try:
        result = gate.condition.evaluate(with_let(gate.let, gate.names_of(call)))
    except UndefinedError:
        return False
    if not isinstance(result, bool):
        raise SpecError(gate.condition.where, f"a limit must be true or false, but this is {result!r}")
    return result


def with_let(let: Mapping[str, Formula], names: dict[str, Any]) -> dict[str, Any]:
    for name, formula in let.items():
        value = names[name] = formula.evaluate(names)
        if type(value) is Memory and value.label == "scratch":
            value.label = name
        elif type(value) is Out and value.name == "out":
            value.name = name
    return names


def program_of(recipe: Recipe, call: Call, forward: Recipe | None = None) -> Program:
    """`forward` is the route that computes the op's output, for a gradient that takes it."""
    declared: tuple[TensorType, ...] = ()
    # Invalid input has no result to count.
    counts = recipe.counts and not call.broken
    if counts:
        declared = declared_types(
            recipe.spec.taking(call.given), list(map(Tensor.of, call.inputs)), call.attrs
        )
        call = replace(call, outputs=tuple(map(largest, declared)))
    names, gradient = recipe.names_of(call), recipe.outline.kind == "gradient"
    if recipe.strided:
        _lay_out(recipe, names)
    invocations: list[Invocation] = []
    freezes: tuple[Memory, ...] = ()
    if forward is not None:
        first = program_of(forward, call)
        invocations, freezes = first.invocations, tuple(y for y in first.results if y is not None)
        for y in freezes:
            y.result, y.computed = None, True
        outputs = recipe.spec.group_outputs(freezes)
        names |= {name: y for name, y in outputs.items() if name not in recipe.results}
    with_let(recipe.let, names)
    results: list[Memory | None] = [None] * len(call.inputs if gradient else call.outputs)
    for step in recipe.steps:
        target = names[step.gives] if step.gives else Returned(step.keeps) if step.keeps else None
        values = [None if i in step.looped else each.evaluate(names) for i, each in enumerate(step.arguments)]
        _note_results(values, results)
        rounds = _repeated(step, values, names, results) if step.for_each else [values]
        for arguments in rounds:
            invocations.append(Invocation(step, arguments, target, freezes))
            freezes = ()
        if step.keeps:
            names[step.keeps] = target
        elif step.gives:
            _note_results([target], results)
    if None in results:
        # A result that a loop of no rounds never passed stays pre-filled. Other gradients are not supplied.
        for place, memory in enumerate(results_of(recipe.spec, gradient, call)):
            if results[place] is None and (not gradient or memory.label in recipe.reads):
                results[place] = memory
    if forward is not None:
        invocations.sort(key=lambda each: each.step.outline.cleans_up)
    return Program(invocations, results, Count(_count_source(recipe, names), declared) if counts else None)


def _count_source(recipe: Recipe, names: dict[str, Any]) -> Returned | Memory:
    source = names[COUNT]
    if isinstance(source, Returned) or (
        isinstance(source, Memory) and source.dtype in INTEGERS and source.shape == (1,)
    ):
        return source
    problem = f"'{COUNT}' is where the kernel writes the size of its result, such as scratch(1, 'int32')"
    raise SpecError(recipe.let[COUNT].where, problem)


def _lay_out(recipe: Recipe, names: dict[str, Any]) -> None:
    # A cotangent has two names.
    tensors = dict.fromkeys(x for x in flatten(names[name] for name in recipe.strided) if x is not None)
    for position, memory in enumerate(tensors):
        strided = laid_out(memory.data, recipe.outline.arrangement, position, len(tensors))
        memory.data, memory.strides = strided.buffer, strided.strides


def _repeated(
    step: CallStep, steady: list[Any], names: dict[str, Any], results: list[Memory | None]
) -> Iterator[list[Any]]:
    for count, _ in enumerate(_rounds(list(step.for_each.items()), names)):
        if count == MAX_CALLS:
            raise step.outline.declaration.error(f"a case makes more than the limit of {MAX_CALLS} calls")
        values = steady.copy()
        for place, formula in step.looped.items():
            values[place] = formula.evaluate(names)
        _note_results(values, results)
        yield values


def _rounds(loops: list[tuple[str, Formula]], names: dict[str, Any]) -> Iterator[None]:
    (name, formula), *inner = loops
    items = formula.evaluate(names)
    if not isinstance(items, tuple):
        raise SpecError(formula.where, f"for_each takes a list, such as range(n), not {items!r}")
    for names[name] in items:
        yield from _rounds(inner, names) if inner else (None,)


def _note_results(values: Iterable[Any], results: list[Memory | None]) -> None:
    """A result is read from the form in which it was last passed."""
    for value in values:
        memory = value.memory if isinstance(value, Offset) else value
        if isinstance(memory, Memory) and memory.result is not None:
            results[memory.result] = memory
        elif isinstance(value, dict):
            _note_results(value.values(), results)
        elif isinstance(value, tuple):
            _note_results(value, results)
