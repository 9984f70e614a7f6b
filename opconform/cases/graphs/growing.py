"""Short random graphs: a few random steps, after a chain or a bare input."""

from contextlib import suppress
from functools import cache
from random import Random

from opconform.cases.graphs.chains import TableTracer, random_steps
from opconform.cases.graphs.draft import Draft
from opconform.reference.value import Value
from opconform.spec.errors import SpecError
from opconform.spec.expression import Expression, compile_expression
from opconform.spec.functions import broadcasts_to
from opconform.spec.library import SpecLibrary

# How often a step takes the latest result, and not an earlier tensor.
CHAINING = 0.8


def grown(tracer: TableTracer, start: Value, steps: int, random: Random) -> Draft:
    """Every result that no step takes is an output."""
    tensors, loose = [start], [start]
    for _ in range(steps):
        a = tensors[-1] if random.random() < CHAINING else random.choice(tensors)
        rank = len(a.shape)
        names = {
            "a": a,
            "b": _partner(tracer, a, tensors, random),
            "axis": random.randrange(-rank, rank) if rank else 0,
            "order": tuple(random.sample(range(rank), rank)),
            "flag": random.random() < 0.5,
        }
        # A step that does not fit this tensor is left out.
        with suppress(SpecError):
            tensors.append(random.choice(_steps()).evaluate(names, tracer.call))
            loose = [*(each for each in loose if each is not a), tensors[-1]]
    return tracer.draft(loose)


def ops_of_steps(library: SpecLibrary) -> set[str]:
    """All that `grown` may add."""
    ops: set[str] = set()
    for step in _steps():
        tracer = TableTracer(library, "float32")
        a = tracer.drawn(True, (2, 2, 2, 2))
        names = {"a": a, "b": a, "axis": 0, "order": (0, 1, 2, 3), "flag": True}
        with suppress(SpecError):
            ops.update(node.op for node in tracer.draft([step.evaluate(names, tracer.call)]).nodes)
    return ops


def _partner(tracer: TableTracer, a: Value, tensors: list[Value], random: Random) -> Value:
    """An earlier tensor, a new input or a new constant."""
    earlier = [each for each in tensors if each is not a and broadcasts_to(each.shape, a.shape)]
    if earlier and random.random() < 0.4:
        return random.choice(earlier)
    trailing = a.shape[random.randint(0, len(a.shape)) :]
    shape = tuple(random.choice((1, size)) for size in trailing)
    return tracer.drawn(random.random() < 0.3, shape)


@cache
def _steps() -> list[Expression]:
    known = ("a", "b", "axis", "order", "flag")
    return [compile_expression(node.text(), node.where, known) for node in random_steps()]
