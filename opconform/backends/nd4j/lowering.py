"""A graph of our ops as constructor calls of SameDiff's classes, from the `Graph` entries of the op table.

The calls are data: `graph_route` makes them, and a reproducer writes them out.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from opconform.backends.graph_support import call_of_node
from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.backends.nd4j import binding as rows
from opconform.backends.nd4j.binding import Nd4jBinding, apply
from opconform.backends.nd4j.representation import UNMOVED, AxisMove, Move, Representation
from opconform.backends.nd4j.table import BINDINGS
from opconform.backends.protocol import Call
from opconform.graphs.graph import Graph, Node
from opconform.spec.combinations import is_offered
from opconform.spec.dtypes import Array, TensorType

Row = tuple[Nd4jBinding, rows.Graph]


def _rows_by_op() -> dict[str, list[Row]]:
    by_op: dict[str, list[Row]] = {}
    for binding in BINDINGS:
        for entry in binding.entries:
            if isinstance(entry, rows.Graph):
                by_op.setdefault(binding.op, []).append((binding, entry))
    return by_op


ROWS = _rows_by_op()


class InexpressibleError(Exception):
    """No class of SameDiff takes a node as it is."""


@dataclass(frozen=True)
class Variable:
    """A tensor of the graph, as an argument."""

    name: str


@dataclass(frozen=True)
class Construction:
    path: str
    # As a `Graph` entry gives them, but with a Variable for each tensor of the graph.
    arguments: Sequence[Any]
    outputs: tuple[str, ...]


def lowered(graph: Graph) -> list[Construction]:
    """Raises InexpressibleError."""
    for tensor in graph.types.values():
        if tensor.dtype not in JAVA_NAMES:
            raise InexpressibleError(f"ND4J has no {tensor.dtype}")
    lowering = _Lowering(dict(graph.types), graph.constants)
    for node in graph.nodes:
        lowering.add(node)
    return lowering.constructions


@dataclass
class _Lowering:
    # It grows by the tensors between a node and its changes of representation.
    types: dict[str, TensorType]
    constants: Mapping[str, Array]
    constructions: list[Construction] = field(default_factory=list)

    def add(self, node: Node) -> None:
        if node.op == "matmul" and self._rank(node.inputs[0]) > 2 and self._rank(node.inputs[1]) == 2:
            self._add_product_of_rows(node)
            return
        call = call_of_node(Graph((), (), (), self.types, self.constants), node)
        binding, entry = _row_for(node, call)
        held = binding.holding(call)
        self._construct(node, held, entry.path, self._arguments(node, held, entry, call))

    def _arguments(self, node: Node, held: Representation, entry: rows.Graph, call: Call) -> list[Any]:
        inputs, variables = held.inputs_there(call.inputs), {}
        for position, (name, array) in enumerate(zip(node.inputs, inputs, strict=True)):
            move = held.inputs.get(position, UNMOVED)
            # A constant in another representation is passed as the array that it has become.
            if move is UNMOVED or name not in self.constants:
                variables[id(array)] = Variable(self._moved_there(name, move))

        def named(argument: Any) -> Any:
            return variables.get(id(argument), argument)

        arguments = [
            list(map(named, each)) if isinstance(each, list) else named(each)
            for each in apply(entry.args, inputs, call)
        ]
        passed = {id(item) for each in arguments for item in (each if isinstance(each, list) else [each])}
        if any(id(each) not in passed and each.name not in self.constants for each in variables.values()):
            raise InexpressibleError(f"{node.op}: an input that the class takes as numbers is not constant")
        return arguments

    def _construct(self, node: Node, held: Representation, path: str, arguments: list[Any]) -> None:
        """The node, and then those that bring its outputs back to our representation."""
        outputs, following = [], []
        for position, name in enumerate(node.outputs):
            ours, move = self.types[name], held.of_output(position)
            if position == held.narrow_indices:
                wide, name = name, self._new(replace(ours, dtype="int32"))
                following.append(Node("cast", (name,), (wide,), {"dtype": ours.dtype}))
            if move is not UNMOVED:
                order = tuple(_axis_move(move).order_back(len(ours.shape)))
                back, name = name, self._new(replace(ours, shape=move.shape_there(ours.shape)))
                following.append(Node("permute_dims", (name,), (back,), {"axes": order}))
            outputs.append(name)
        self.constructions.append(Construction(path, arguments, tuple(outputs)))
        for each in reversed(following):
            self.add(each)

    def _moved_there(self, name: str, move: Move) -> str:
        if move is UNMOVED:
            return name
        ours = self.types[name]
        order = tuple(np.argsort(_axis_move(move).order_back(len(ours.shape))).tolist())
        theirs = self._new(replace(ours, shape=move.shape_there(ours.shape)))
        self.add(Node("permute_dims", (name,), (theirs,), {"axes": order}))
        return theirs

    def _add_product_of_rows(self, node: Node) -> None:
        """Mmul takes no batch beside a matrix, so a dense layer holds its batch as further rows."""
        (a, b), (result,) = node.inputs, node.outputs
        matrix, product = (self._new(_as_rows(self.types[name])) for name in (a, result))
        self._reshape(a, matrix)
        self.add(Node("matmul", (matrix, b), (product,)))
        self._reshape(product, result)

    def _reshape(self, source: str, result: str) -> None:
        self.add(Node("reshape", (source,), (result,), {"shape": self.types[result].shape}))

    def _rank(self, name: str) -> int:
        return len(self.types[name].shape)

    def _new(self, tensor: TensorType) -> str:
        number = len(self.constructions)
        while (name := f"held{number}") in self.types:
            number += 1
        self.types[name] = tensor
        return name


def _row_for(node: Node, call: Call) -> Row:
    """The first that takes the call."""
    reasons = []
    for binding, entry in ROWS.get(node.op, ()):
        reason = _why_not(binding, node, call)
        if reason is None:
            return binding, entry
        reasons.append(reason)
    raise InexpressibleError(f"{node.op}: {reasons[0] if reasons else 'SameDiff has no class for it'}")


def _why_not(binding: Nd4jBinding, node: Node, call: Call) -> str | None:
    # The op's own dtype is its first input's, unless that only chooses among the others, as in `where`.
    dtypes = [array.dtype.name for array in call.inputs]
    dtype = call.outputs[0].dtype if call.outputs[0].dtype in dtypes else dtypes[0]
    if not is_offered(dtype, binding.dtypes):
        return f"the class does not take {dtype}"
    for name, variant in node.conventions.items():
        if binding.conventions.get(name, variant) != variant:
            return f"the class does not follow the convention {name}={variant}"
    return next((limit.reason for limit in binding.limits if limit.applies(call)), None)


def _axis_move(move: Move) -> AxisMove:
    if not isinstance(move, AxisMove):
        raise InexpressibleError("ND4J holds a tensor in a form that only a constant can be given")
    return move


def _as_rows(tensor: TensorType) -> TensorType:
    return replace(tensor, shape=(math.prod(tensor.shape[:-1]), tensor.shape[-1]))
