"""Near misses: the drafts that differ from a given one in a single thing.

A change knows nothing of patterns. It need not give a valid graph, since filling refuses the others.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from opconform.cases.graphs.draft import Draft, Leaf
from opconform.graphs.graph import Node
from opconform.spec.dtypes import FLOATS, INTEGER_RANGES, Array, Shape, TensorType
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Attribute, Spec

Change = Callable[[SpecLibrary, Draft], Iterator[Draft]]

# Ops that a matcher could take for one another. Each is changed to the next of its group, in a circle.
SIBLINGS = (
    ("add", "subtract"),
    ("multiply", "divide"),
    ("add", "multiply"),
    ("maximum", "minimum"),
    ("less", "greater"),
    ("negative", "abs"),
    ("relu", "leaky_relu"),
    ("erf", "tanh", "sigmoid"),
    ("sqrt", "reciprocal"),
    ("gelu", "gelu_tanh"),
    ("reduce_mean", "reduce_sum", "reduce_max"),
    ("argmax", "argmin"),
    ("softmax", "log_softmax"),
    ("max_pool2d", "avg_pool2d"),
    ("conv2d", "conv2d_transpose"),
)
# The op of a node that is added only to be there. It is exact, and hides no error.
FILLER = "negative"
CAST_DTYPES = ("float16", "float64", "int32", "bool")


def other_numbers(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    """A number of the pattern, such as an exponent, has another value."""
    for name, leaf in draft.leaves.items():
        if leaf.fixed is not None and not leaf.fed:
            for values in _other_values(leaf.fixed, leaf.type.dtype):
                yield draft.with_leaf(name, replace(leaf, fixed=values))


def other_attributes(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    """An attribute has another value: in one node, or in all the nodes that agree on it."""
    for position, node in enumerate(draft.nodes):
        rank = len(draft.types[node.inputs[0]].shape)
        for name, attribute in library[node.op].attrs.items():
            if name not in node.attrs:
                continue
            value = node.attrs[name]
            agreeing = [i for i, other in enumerate(draft.nodes) if other.attrs.get(name) == value]
            for other in _other_settings(name, attribute, value, rank):
                yield _with_attribute(draft, [position], name, other)
                if len(agreeing) > 1 and position == agreeing[0]:
                    yield _with_attribute(draft, agreeing, name, other)


def sibling_ops(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    for position, node in enumerate(draft.nodes):
        for op in siblings_of(library, node.op):
            attrs = {name: value for name, value in node.attrs.items() if name in library[op].attrs}
            yield draft.with_node(position, replace(node, op=op, attrs=attrs))


def swapped_operands(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    for position, node in enumerate(draft.nodes):
        if len(set(node.inputs[-2:])) == 2:
            *others, first, second = node.inputs
            if draft.types[first].dtype == draft.types[second].dtype:
                yield draft.with_node(position, replace(node, inputs=(*others, second, first)))


def unshared_operands(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    """Where the pattern uses a tensor again, as x * sigmoid(x) does, it gets a new input."""
    uses: Counter[str] = Counter()
    fresh = draft.unused_name("x")
    for position, node in enumerate(draft.nodes):
        for slot, name in enumerate(node.inputs):
            uses[name] += 1
            if uses[name] > 1:
                leaf = replace(draft.leaves.get(name) or Leaf(draft.types[name], fed=True), fed=True)
                inputs = (*node.inputs[:slot], fresh, *node.inputs[slot + 1 :])
                yield draft.with_leaf(fresh, leaf).with_node(position, replace(node, inputs=inputs))


def other_sources(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    """A constant is fed, or an input is constant."""
    several_inputs = sum(leaf.fed for leaf in draft.leaves.values()) > 1
    for name, leaf in draft.leaves.items():
        if several_inputs or not leaf.fed:
            yield draft.with_leaf(name, replace(leaf, fed=not leaf.fed))


def further_users(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    """An inner result is needed outside the pattern: as an output, or by another node."""
    inner = [name for node in draft.nodes for name in node.outputs if name not in draft.outputs]
    result = draft.unused_name("t")
    for name in inner:
        yield replace(draft, outputs=(*draft.outputs, name))
        user = Node(FILLER, (name,), (result,))
        yield replace(draft, nodes=(*draft.nodes, user), outputs=(*draft.outputs, result))


def enclosed(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    """The pattern lies inside a graph: a node gives its first input, and another takes its first output."""
    first = next(iter(draft.leaves))
    made = draft.unused_name("t")
    nodes = [
        replace(node, inputs=tuple(made if name == first else name for name in node.inputs))
        for node in draft.nodes
    ]
    draft = replace(draft, nodes=(Node(FILLER, (first,), (made,)), *nodes))
    result = draft.unused_name("t")
    user = Node(FILLER, draft.outputs[:1], (result,))
    yield replace(draft, nodes=(*draft.nodes, user), outputs=(result, *draft.outputs[1:]))


def other_ranks(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    """The inputs of the highest rank gain a leading axis, or lose theirs."""
    fed = {name: leaf for name, leaf in draft.leaves.items() if leaf.fed and leaf.fixed is None}
    rank = max((len(leaf.type.shape) for leaf in fed.values()), default=0)
    highest = {name: leaf for name, leaf in fed.items() if len(leaf.type.shape) == rank > 0}
    for gain in (True, False) if highest else ():
        changed = draft
        for name, leaf in highest.items():
            shape = leaf.type.shape
            changed = changed.with_leaf(name, _reshaped(leaf, (shape[0], *shape) if gain else shape[1:]))
        yield changed


def other_broadcasts(library: SpecLibrary, draft: Draft) -> Iterator[Draft]:
    """An operand that may broadcast lies along another axis, along all or none, or has an axis more."""
    seen = {next(iter(draft.leaves))}
    for node in draft.nodes:
        spec, result = library[node.op].taking(node.given), draft.types[node.outputs[0]].shape
        for role, name in zip(spec.input_names(len(node.inputs)), node.inputs, strict=True):
            if name in draft.leaves and name not in seen and role in _broadcast_inputs(spec):
                seen.add(name)
                leaf = draft.leaves[name]
                for shape in dict.fromkeys(_broadcast_shapes(leaf, result)):
                    if shape != leaf.type.shape:
                        yield draft.with_leaf(name, _reshaped(leaf, shape))


CHANGES_OF_SHAPE: tuple[Change, ...] = (other_broadcasts, other_ranks)
OTHER_CHANGES: tuple[Change, ...] = (
    other_numbers,
    other_attributes,
    sibling_ops,
    swapped_operands,
    unshared_operands,
    other_sources,
    further_users,
    enclosed,
)


def siblings_of(library: SpecLibrary, op: str) -> list[str]:
    following = [group[(group.index(op) + 1) % len(group)] for group in SIBLINGS if op in group]
    return [each for each in following if each not in library.replaced]


def _near(number: float) -> list[float]:
    """Far off, slightly off, and of the other sign."""
    if number == 0:
        return [1.0, -0.01]
    return [2 * number, number + max(abs(number), 1) / 100, -number]


def _other_values(values: Array, dtype: str) -> list[Array]:
    """Only the last element changes, since a matcher may read just the first."""
    if values.size == 0:
        return []
    last, others = values.flat[-1].item(), list[float]()
    if dtype in FLOATS:
        others = _near(last)
    elif dtype in INTEGER_RANGES:
        others = [last - 1 if last > 0 else last + 1]
    changed = [values.copy() for _ in others]
    for array, number in zip(changed, others, strict=True):
        array.flat[-1] = number
    return changed


def _other_settings(name: str, attribute: Attribute, value: Any, rank: int) -> list[Any]:
    if attribute.type == "bool":
        return [not value]
    if attribute.type == "dtype":
        return [dtype for dtype in CAST_DTYPES if dtype != value]
    if attribute.type == "str":
        return [word for word in attribute.choices if word != value][:1]
    if attribute.type in ("float", "scalar"):
        return list(_near(value))
    if attribute.type == "int" and name.endswith("axis"):
        return _other_axes(value, rank)
    if attribute.type == "ints" and value:
        return _other_lists(name, value, rank)
    return []


def _other_axes(axis: int, rank: int) -> list[int]:
    """Its two neighbours, and itself counted from the other end."""
    if rank == 0:
        return []
    neighbours = dict.fromkeys([(axis - 1) % rank, (axis + 1) % rank])
    return [*(each for each in neighbours if each != axis % rank), axis + rank if axis < 0 else axis - rank]


def _other_lists(name: str, items: tuple[int, ...], rank: int) -> list[tuple[int, ...]]:
    is_permutation = name == "axes" and len(items) == rank > 1
    if is_permutation or name == "shape":
        swaps = [(*items[:i], items[i + 1], items[i], *items[i + 2 :]) for i in range(len(items) - 1)]
        return [swapped for swapped in swaps if swapped != items]
    if name in ("axes", "axis"):
        first, *others = items
        moved = [(axis, *others) for axis in _other_axes(first, rank)]
        return [*moved, (first - 1, *items), *([tuple(others)] if others else [])]
    last = (*items[:-1], items[-1] + (-1 if name == "ends" else 1))
    return [last, (items[0] + 1, *items[1:])] if len(items) > 2 and name != "ends" else [last]


def _with_attribute(draft: Draft, positions: list[int], name: str, value: Any) -> Draft:
    for position in positions:
        node = draft.nodes[position]
        draft = draft.with_node(position, replace(node, attrs={**node.attrs, name: value}))
    return draft


@lru_cache(maxsize=1024)
def _broadcast_inputs(spec: Spec) -> set[str]:
    """Those that a rule about broadcasting reads."""
    rules = spec.requires.values()
    about = [rule for rule in rules if any(function.startswith("broadcast") for function, _ in rule.calls)]
    return {name for rule in about for name in rule.names}


def _broadcast_shapes(leaf: Leaf, result: Shape) -> list[Shape]:
    rank = len(result)
    if leaf.fixed is not None:
        return [result[-1:], (1,) * (rank + 1)] if leaf.fixed.size == 1 else []
    along_one_axis = [(size, *(1,) * (rank - axis - 1)) for axis, size in enumerate(result)]
    with_an_axis_more = (*(1,) * (rank + 1 - len(leaf.type.shape)), *leaf.type.shape)
    return [*along_one_axis, result, (), with_an_axis_more]


def _reshaped(leaf: Leaf, shape: Shape) -> Leaf:
    """A number of the pattern stays in the first element, and the others differ from it."""
    fixed = leaf.fixed
    if fixed is not None:
        number = fixed.flat[0]
        fixed = np.full(shape, number + 1, fixed.dtype)
        fixed.flat[0] = number
    return replace(leaf, type=TensorType(leaf.type.dtype, shape), fixed=fixed)
