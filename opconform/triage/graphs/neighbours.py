"""A graph with the same ops and wiring, and one other thing changed at random."""

import random
from itertools import islice

import numpy as np

from opconform.cases.case import Case
from opconform.cases.graph_cases import graph_of, leaves_of
from opconform.spec.dtypes import FLOATS, dtype_name
from opconform.spec.functions import with_item
from opconform.triage.graphs.changes import Changes, with_shape

LENGTHS = (1, 2, 3, 4, 5, 8, 17)
# Those that converters look for.
CONSTANTS = (-1, 0, 0.5, 1, 2, 3, 6)
ATTRIBUTE_CHOICES = 12


def neighbour(changes: Changes, chance: random.Random) -> Case | None:
    moves = (_toggled, _exposed, _reshaped, _reshaped, _resized, _resized, _refilled, _reconfigured)
    with np.errstate(all="ignore"):
        return chance.choice(moves)(changes, chance)


def _toggled(changes: Changes, chance: random.Random) -> Case | None:
    """A constant is fed, or a feed is constant."""
    name = chance.choice(list(leaves_of(changes.case)))
    return changes.rebuilt(constants=set(graph_of(changes.case).constants) ^ {name})


def _exposed(changes: Changes, chance: random.Random) -> Case | None:
    """An inner result is an output too, or no longer."""
    graph = graph_of(changes.case)
    made = [name for node in graph.nodes for name in node.outputs]
    chosen = set(graph.outputs) ^ {chance.choice(made)}
    return changes.rebuilt(outputs=[name for name in made if name in chosen])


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
    if x.size == 1 and name in graph_of(changes.case).constants:
        return changes.rebuilt(arrays={name: np.full(x.shape, chance.choice(CONSTANTS)).astype(x.dtype)})
    if dtype_name(x) not in FLOATS:
        return None
    values = np.random.default_rng(chance.getrandbits(32)).standard_normal(x.shape)
    return changes.rebuilt(arrays={name: np.asarray(values).astype(x.dtype)})


def _reconfigured(changes: Changes, chance: random.Random) -> Case | None:
    options = list(filter(None, islice(changes.other_attributes(), ATTRIBUTE_CHOICES)))
    return chance.choice(options) if options else None
