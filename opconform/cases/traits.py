"""Plain facts about a case, by which the cases that crash can be told from those that do not."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from opconform.cases.case import Case, input_labels
from opconform.graphs.graph import Graph
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name
from opconform.spec.model import Spec

Traits = frozenset[str]


def traits(spec: Spec, case: Case) -> Traits:
    if case.graph:
        return frozenset(_of_graph(case.graph))
    found = {f"breaks {case.broken}"} if case.broken else set()
    if case.empty:
        found.add("an empty tensor")
    if len({array.shape for array in case.inputs}) > 1:
        found.add("shapes differ")
    if len({array.ndim for array in case.inputs}) > 1:
        found.add("ranks differ")
    for name, array in zip(input_labels(spec, case), case.inputs, strict=True):
        found.update(f"{name} {trait}" for trait in _of_tensor(array))
    for name, value in case.attrs.items():
        found.update(f"{name} {trait}" for trait in _of_attribute(value, spec.attrs[name].default))
    return frozenset(found)


def _of_graph(graph: Graph) -> Iterator[str]:
    sources = dict.fromkeys(graph.constants, "a constant") | dict.fromkeys(graph.inputs, "an input")
    for node in graph.nodes:
        yield f"has {node.op}"
        for position, name in enumerate(node.inputs):
            facts = (sources[name], graph.types[name].dtype, f"rank {len(graph.types[name].shape)}")
            yield from (f"{node.op} takes {fact} at {position}" for fact in facts)
        sources |= dict.fromkeys(node.outputs, node.op)


def _of_tensor(array: Array) -> Iterator[str]:
    dtype = dtype_name(array)
    yield from (
        f"is {dtype}",
        "is floating" if dtype in FLOAT_FORMATS else "is not floating",
        f"has rank {array.ndim}",
    )
    yield from (f"has rank over {rank}" for rank in (2, 4) if array.ndim > rank)
    yield {0: "is empty", 1: "has one element"}.get(array.size, "has several elements")
    if array.size > 4096:
        yield "is large"
    if dtype in FLOAT_FORMATS:
        if not np.isfinite(array).all():
            yield "is not finite"
    elif not array.all():
        yield "has a zero"


def _of_attribute(value: Any, default: Any) -> Iterator[str]:
    if default is not None and value != default:
        yield "is not the default"
    if isinstance(value, bool | str):
        yield f"is {value}"
        return
    numbers = [item for item in (value if isinstance(value, tuple) else (value,)) if isinstance(item, int)]
    if isinstance(value, tuple):
        yield {0: "is empty", 1: "has one item"}.get(len(value), "has several items")
    if any(number < 0 for number in numbers):
        yield "has a negative"
    if 0 in numbers:
        yield "has a zero"
