"""The interval reference of a short graph: its nodes in turn, each on the intervals of those before it.

An optimiser may regroup linear steps. It folds a scale into weights, adds two constants first, or starts a
sum from its bias. Every term then meets other roundings than as written, but no more of them than the graph
has. So the operands of each linear step get that much room. A composite that replaces its own chain needs
none, since its bound comes from the same steps.
"""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import product

import numpy as np

from opconform.graphs.graph import Node
from opconform.reference.bounds import epsilon, hull, settled
from opconform.reference.engine import finished
from opconform.reference.evaluation import applied
from opconform.reference.limits import within_memory
from opconform.reference.value import Mode, Value, from_array
from opconform.spec.dtypes import Array
from opconform.spec.inference import infer_named
from opconform.spec.library import SpecLibrary
from opconform.spec.model import flatten

# By op, and then by the name of the convention.
Conventions = Mapping[str, Mapping[str, str]]

CONVOLUTIONS = tuple(f"conv{rank}d{kind}" for rank in (1, 2, 3) for kind in ("", "_transpose"))
SUMS_OF_PRODUCTS = ("matmul", "gemm", "einsum", *CONVOLUTIONS)
# A sum that comes before one of these may take its other operands in as further terms.
ADDING = ("add", "subtract", "bias_add", "batch_norm")
LINEAR = frozenset(
    {*SUMS_OF_PRODUCTS, *ADDING, "multiply", "divide", "reduce_sum", "reduce_mean", "global_avg_pool"}
    | {f"avg_pool{rank}d" for rank in (1, 2, 3)}
)


@within_memory
@np.errstate(all="ignore")
def graph_values(
    library: SpecLibrary,
    nodes: Sequence[Node],
    arrays: Mapping[str, Array],
    conventions: Conventions | None = None,
    approximate: bool = False,
) -> dict[str, Value]:
    """Of every tensor, given the feeds and constants. It raises InvalidInputError for an invalid node.

    Where neither `conventions` nor the node settles a convention, the interval has room for each variant.
    """
    values = {name: from_array(array) for name, array in arrays.items()}
    steps, terms = sum(node.op in LINEAR for node in nodes), 0
    for node in nodes:
        operands = [values[name] for name in node.inputs]
        spec = library[node.op].taking(node.given)
        declared = infer_named(spec, operands, node.attrs)
        if node.op in LINEAR and steps > 1:
            roundings = 2 * steps + (terms if node.op in ADDING else 0)
            operands = [_with_room(x, roundings) for x in operands]
        options = [
            flatten(
                list(applied(library, spec, operands, node.attrs, Mode(each, approximate), declared).values())
            )
            for each in _variants(library, node, (conventions or {}).get(node.op, {}))
        ]
        results = [reduce(_either, alike) for alike in zip(*options, strict=True)]
        values |= zip(node.outputs, results, strict=True)
        if node.op in SUMS_OF_PRODUCTS:
            terms = max(terms, _terms(node.op, operands, results[0]))
    made = [name for node in nodes for name in node.outputs]
    return values | {name: finished(values[name], composite=True, gradient=False) for name in made}


def _variants(library: SpecLibrary, node: Node, followed: Mapping[str, str]) -> list[dict[str, str]]:
    known, chosen = library.conventions(node.op, gradient=False), {**node.conventions, **followed}
    options = [[chosen[name]] if name in chosen else list(variants) for name, variants in known.items()]
    return [dict(zip(known, choice, strict=True)) for choice in product(*options)]


def _either(first: Value, second: Value) -> Value:
    same = np.array_equal(first.low, second.low) and np.array_equal(first.high, second.high)
    return first if same else hull(first.data, first, second)


def _with_room(x: Value, roundings: int) -> Value:
    if not x.floating or not x.data.size:
        return x
    relative = roundings * epsilon(x.dtype) / 2
    # As factors, so that zeros, signs and infinities stay as they are.
    less, more = math.exp(-relative), math.exp(relative)
    low, high = np.minimum(x.low * less, x.low * more), np.maximum(x.high * less, x.high * more)
    wider = settled(x.dtype, x.data, np.asarray(low), np.asarray(high), x.flags)
    wider.factors = x.factors
    return wider


def _terms(op: str, operands: Sequence[Value], y: Value) -> int:
    """At most how many products one element of the result sums."""
    if op in CONVOLUTIONS:
        return operands[1].data.size // max(y.shape[1], 1)
    if op == "einsum":
        return max(x.data.size for x in operands)
    return max(operands[0].shape[-2:]) if op == "gemm" else operands[0].shape[-1]
