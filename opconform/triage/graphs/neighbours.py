"""Graphs with the same ops and wiring as a given one, and one other thing changed."""

import random
from itertools import islice

import numpy as np

from opconform.cases.case import Case
from opconform.cases.graph_cases import graph_of, leaves_of
from opconform.spec.dtypes import FLOATS, dtype_name
from opconform.spec.functions import with_item
from opconform.triage.graphs.changes import Changed, Changes, with_shape

LENGTHS = (1, 2, 3, 4, 5, 8, 17)
# Those that converters look for.
CONSTANTS = (0, 1, 2, 3)
ATTRIBUTE_CHOICES = 12


def neighbour(changes: Changes, chance: random.Random) -> Case | None:
    moves = (with_random_values, _reshaped, _reshaped, _resized, _resized, _refilled, _reconfigured)
    return chance.choice(moves)(changes, chance)


def with_random_values(changes: Changes, chance: random.Random) -> Case | None:
    """In every floating tensor but the constants of one element. Shrinking leaves mostly zeros."""
    rng, constants = np.random.default_rng(chance.getrandbits(32)), graph_of(changes.case).constants
    return changes.rebuilt(
        arrays={
            name: np.asarray(
                rng.standard_normal(x.shape) if x.min() < 0 else rng.uniform(0.5, 2, x.shape), x.dtype
            )
            for name, x in leaves_of(changes.case).items()
            if dtype_name(x) in FLOATS and x.size > (name in constants)
        }
    )


def switches(changes: Changes) -> Changed:
    """What converters test for, each in turn: which tensors are constant or outputs, and some numbers."""
    graph = graph_of(changes.case)
    yield from (changes.rebuilt(constants=set(graph.constants) ^ {name}) for name in leaves_of(changes.case))
    made = [name for node in graph.nodes for name in node.outputs]
    for name in made:
        yield changes.rebuilt(outputs=[each for each in made if (each in graph.outputs) != (each == name)])
    for name, x in graph.constants.items():
        if x.size == 1:
            yield from (
                changes.rebuilt(arrays={name: np.full(x.shape, n).astype(x.dtype)}) for n in CONSTANTS
            )


def _reshaped(changes: Changes, chance: random.Random) -> Case | None:
    """One tensor has another rank, or is broadcast in another way."""
    name, x = chance.choice(list(leaves_of(changes.case).items()))
    model = chance.choice(list(graph_of(changes.case).types.values())).shape
    shapes = [(1, *x.shape), (2, *x.shape), (*x.shape, 1), x.shape[1:], (), model, model[-1:]]
    shapes += [with_item(model, axis, 1) for axis in range(len(model))]
    return changes.rebuilt(arrays={name: with_shape(x, chance.choice(shapes))})


def _resized(changes: Changes, chance: random.Random) -> Case | None:
    by_length = list(changes.dims_by_length().items())
    if not by_length:
        return None
    size, dims = chance.choice(by_length)
    return changes.with_length(
        chance.sample(dims, chance.randint(1, len(dims))), size, chance.choice(LENGTHS)
    )


def _refilled(changes: Changes, chance: random.Random) -> Case | None:
    name, x = chance.choice(list(leaves_of(changes.case).items()))
    if dtype_name(x) not in FLOATS:
        return None
    values = np.random.default_rng(chance.getrandbits(32)).standard_normal(x.shape)
    return changes.rebuilt(arrays={name: np.asarray(values).astype(x.dtype)})


def _reconfigured(changes: Changes, chance: random.Random) -> Case | None:
    options = list(filter(None, islice(changes.other_attributes(), ATTRIBUTE_CHOICES)))
    return chance.choice(options) if options else None
