"""Graphs that differ a little from a given one. Each is None where the change leaves it invalid."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.graph_cases import case_of_nodes, cut_out, graph_of, leaves_of, tensors_of
from opconform.graphs.graph import Node
from opconform.graphs.subgraphs import needed_for, optional_inputs
from opconform.spec.dtypes import FLOATS, Array, Shape, dtype_name
from opconform.spec.errors import UsageError
from opconform.spec.functions import with_item
from opconform.spec.library import SpecLibrary
from opconform.triage.shrink.rebuilding import resized
from opconform.triage.shrink.reshaping import simpler_attribute

# A tensor's name, and an axis of it.
Dim = tuple[str, int]
Changed = Iterator[Case | None]
# Of the dims that share a length, up to this many are tried in pairs.
MOST_PAIRED = 6


@dataclass(frozen=True)
class Changes:
    library: SpecLibrary
    case: Case

    def rebuilt(
        self,
        nodes: Sequence[Node] | None = None,
        arrays: Mapping[str, Array] | None = None,
        constants: Collection[str] | None = None,
        outputs: Sequence[str] | None = None,
    ) -> Case | None:
        """With these in place of its own, and without the nodes that no output needs."""
        graph = graph_of(self.case)
        outputs = graph.outputs if outputs is None else outputs
        nodes = needed_for(graph.nodes if nodes is None else nodes, outputs)
        if not nodes or not {name for node in nodes for name in node.outputs}.issuperset(outputs):
            return None
        arrays = leaves_of(self.case) | dict(arrays or {})
        constants = graph.constants if constants is None else constants
        try:
            return case_of_nodes(self.library, self.case.op, nodes, arrays, constants, outputs)
        except UsageError:
            return None

    def fewer_nodes(self) -> Changed:
        """One node alone, then all but one: cut out, or bypassed."""
        graph, tensors = graph_of(self.case), tensors_of(self.library, self.case)
        everything = set(range(len(graph.nodes)))
        if len(everything) > 1:
            yield from (cut_out(self.case, tensors, [position]) for position in sorted(everything))
            yield from (cut_out(self.case, tensors, everything - {each}) for each in sorted(everything)[::-1])
        for output in graph.outputs:
            yield self.rebuilt(outputs=[other for other in graph.outputs if other != output])
        for node in graph.nodes:
            yield from (self._bypassed(node, name) for name in node.inputs if name not in graph.constants)

    def fewer_options(self) -> Changed:
        for position, node in enumerate(nodes := graph_of(self.case).nodes):
            required, optional = node.inputs[: len(node.inputs) - len(node.given)], optional_inputs(node)
            for name in optional:
                kept = {other: tensor for other, tensor in optional.items() if other != name}
                plainer = replace(node, inputs=(*required, *kept.values()), given=tuple(kept))
                yield self.rebuilt(with_item(nodes, position, plainer))

    def in_float32(self) -> Changed:
        floats = {name: x for name, x in leaves_of(self.case).items() if dtype_name(x) in FLOATS}
        if any(x.dtype != np.float32 for x in floats.values()):
            yield self.rebuilt(arrays={name: x.astype(np.float32) for name, x in floats.items()})

    def fewer_dims(self) -> Changed:
        """Without the first axis of all the tensors of the highest rank, or without any axis of one."""
        leaves = {name: x for name, x in leaves_of(self.case).items() if x.ndim and x.size}
        highest = max((x.ndim for x in leaves.values()), default=0)
        yield self.rebuilt(arrays={name: x[0, ...] for name, x in leaves.items() if x.ndim == highest})
        for name, x in leaves.items():
            yield from (self.rebuilt(arrays={name: np.asarray(x.take(0, axis))}) for axis in range(x.ndim))

    def shorter(self) -> Changed:
        for size, dims in sorted(self.dims_by_length().items(), reverse=True):
            groups = [dims, *([dim] for dim in dims), *map(list, combinations(dims[:MOST_PAIRED], 2))]
            for group in {tuple(group): group for group in groups}.values():
                lengths = (
                    length for length in dict.fromkeys((1, 2, size // 2, size - 1)) if 0 < length < size
                )
                yield from (self.with_length(group, size, length) for length in lengths)

    def other_attributes(self) -> Changed:
        """Each one's default, and then values that are simpler than its own."""
        for position, node in enumerate(nodes := graph_of(self.case).nodes):
            for name, value in node.attrs.items():
                default = self.library[node.op].attrs[name].default
                others = [not value] if isinstance(value, bool) else simpler_attribute(value)
                for new in (*([] if default in (None, value) else [default]), *others):
                    yield self.rebuilt(
                        with_item(nodes, position, replace(node, attrs={**node.attrs, name: new}))
                    )

    def dims_by_length(self) -> dict[int, list[Dim]]:
        dims: dict[int, list[Dim]] = {}
        for name, x in leaves_of(self.case).items():
            for axis, size in enumerate(x.shape):
                dims.setdefault(size, []).append((name, axis))
        return dims

    def with_length(self, dims: Collection[Dim], old: int, new: int) -> Case | None:
        """If that is invalid, the attributes that give a shape follow."""
        arrays = {}
        for name, x in leaves_of(self.case).items():
            shape = tuple(new if (name, axis) in dims else size for axis, size in enumerate(x.shape))
            arrays[name] = with_shape(x, shape)
        nodes = graph_of(self.case).nodes
        following = [replace(node, attrs=_following(node.attrs, old, new)) for node in nodes]
        found = self.rebuilt(arrays=arrays)
        return found or (None if following == list(nodes) else self.rebuilt(following, arrays))

    def _bypassed(self, node: Node, by: str) -> Case | None:
        def renamed(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(by if name in node.outputs else name for name in names)

        graph = graph_of(self.case)
        others = [replace(each, inputs=renamed(each.inputs)) for each in graph.nodes if each is not node]
        return self.rebuilt(others, outputs=list(dict.fromkeys(renamed(graph.outputs))))


def with_shape(x: Array, shape: Shape) -> Array:
    """Its leading corner, if that is enough."""
    if x.ndim == len(shape) and all(new <= old for new, old in zip(shape, x.shape, strict=True)):
        return np.array(x[tuple(map(slice, shape))])
    return resized(x, shape)


def _following(attrs: Mapping[str, Any], old: int, new: int) -> dict[str, Any]:
    """A length that is a multiple of the old one may be a product of several dims."""
    if not isinstance(shape := attrs.get("shape"), tuple) or not old:
        return dict(attrs)
    fits = (
        [size == old for size in shape] if old in shape else [size > 0 and size % old == 0 for size in shape]
    )
    return {**attrs, "shape": tuple(n // old * new if fit else n for n, fit in zip(shape, fits, strict=True))}
