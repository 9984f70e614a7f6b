"""LiteRT's route for graphs: the rows' operators in one model, which XNNPACK rewrites as a whole.

LiteRT's converter reads only TensorFlow's and PyTorch's programs, so it takes no part. Like it, this keeps
images with their channels last from one layer to the next, where XNNPACK can fuse them.
"""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from opconform.backends.graph_support import call_of_node
from opconform.backends.litert import reproducer
from opconform.backends.litert.flatbuffer import serialised
from opconform.backends.litert.interpreting import DEFAULT, invoke, load_model
from opconform.backends.litert.model import Model, Operator, Tensor, channels_last, constant
from opconform.backends.litert.ops import elementwise
from opconform.backends.litert.row import Row
from opconform.backends.protocol import GraphDemonstration, GraphRoute, Prepared
from opconform.backends.reproducers.program import array_names
from opconform.graphs.graph import Graph, Node
from opconform.results.model import Reproducer
from opconform.spec.dtypes import Shape

_TO_LAST, _TO_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)
_IN_ANY_LAYOUT = {row.op for row in elementwise.ROWS if elementwise.LAST_AXIS not in row.limits} | {"pad"}

RowsByOp = Mapping[str, Sequence[Row]]


def route(rows: Sequence[Row]) -> GraphRoute:
    """It has XNNPACK's operators, in float32. A node that XNNPACK declines runs on a built-in kernel."""
    by_op: dict[str, list[Row]] = {}
    # A row with weights comes first, and so is taken if they are constant.
    for row in sorted(rows, key=lambda row: (not row.constants, bool(row.variant))):
        if "float32" in row.xnnpack:
            by_op.setdefault(row.op, []).append(row)
    return GraphRoute(
        DEFAULT,
        partial(_prepare, by_op),
        tuple(by_op),
        partial(_why_unsupported, by_op),
        conventions={op: own[0].conventions for op, own in by_op.items()},
        options={op: tuple(each for row in own for each in row.options_taken) for op, own in by_op.items()},
        reproducer=partial(_reproducer, by_op),
    )


def _why_unsupported(rows: RowsByOp, graph: Graph) -> str | None:
    if any(each.dtype != "float32" for each in graph.types.values()):
        return "the route takes graphs in float32"
    for node in graph.nodes:
        if all(reasons := [_why_not(row, graph, node) for row in rows[node.op]]):
            return reasons[-1]
    return None


def _why_not(row: Row, graph: Graph, node: Node) -> str | None:
    if any(i in row.constants and name not in graph.constants for i, name in enumerate(node.inputs)):
        return f"the weights of {row.builtin} are constants"
    call = call_of_node(graph, node)
    positional, keywords = call.arguments(call.inputs, call.attrs)
    try:
        inspect.signature(row.lower).bind(*positional, **keywords)
    except TypeError:
        return f"{row.builtin} lacks one of the options"
    return next((limit.reason for limit in row.compiled(row.limits) if limit.applies(call)), None)


def _prepare(rows: RowsByOp, graph: Graph) -> Prepared:
    model = _Lowering(rows, graph).model()
    interpreter = load_model(serialised(model), DEFAULT, 1)
    inputs, outputs = model.indices(model.parameters), model.indices(model.outputs)
    return lambda feeds: invoke(
        interpreter, {index: feeds[name] for index, name in zip(inputs, graph.inputs, strict=True)}, outputs
    )


def _reproducer(rows: RowsByOp, shown: GraphDemonstration) -> Reproducer:
    assert isinstance(shown.graph, Graph)
    model = _Lowering(rows, shown.graph).model()
    what = ", ".join(each.name for each in model.operators)
    demonstration = shown.as_one_call(what, f"the route '{DEFAULT}'")
    variables = dict(zip(shown.feeds, array_names(demonstration)[0], strict=True))
    for x, name in zip(model.parameters, shown.graph.inputs, strict=True):
        x.source = variables[name]
    return reproducer.written(demonstration, model, DEFAULT)


class _Lowering:
    """Turns one graph into a model."""

    def __init__(self, rows: RowsByOp, graph: Graph) -> None:
        self._graph = graph
        self._rows = [next(row for row in rows[n.op] if not _why_not(row, graph, n)) for n in graph.nodes]
        self._operators: list[Operator] = []
        # By name, and by whether the channels are last.
        self._tensors = {(name, False): constant(x, x.dtype) for name, x in graph.constants.items()}
        for name in graph.inputs:
            self._tensors[name, False] = Tensor("float32", graph.types[name].shape, "input")

    def model(self) -> Model:
        for row, node in zip(self._rows, self._graph.nodes, strict=True):
            self._add(row, node)
        outputs = [self._tensor(name, False) for name in self._graph.outputs]
        return Model(self._operators, outputs, [self._tensors[name, False] for name in self._graph.inputs])

    def _add(self, row: Row, node: Node) -> None:
        call, follows = call_of_node(self._graph, node), self._follows_the_images(node)
        inputs = [
            self._tensor(name, follows or (row.is_image and not i)) for i, name in enumerate(node.inputs)
        ]
        if follows:
            row = replace(row, is_image=True)
            if pads := call.attrs.get("pads"):
                widths = (*row.laid_out(pads[:4]), *row.laid_out(pads[4:]))
                call = replace(call, attrs={**call.attrs, "pads": widths})
        made = row.operator_for(call, inputs, call.outputs)
        self._operators.append(made)
        self._tensors |= {(name, row.is_image): y for name, y in zip(node.outputs, made.results, strict=True)}

    def _follows_the_images(self, node: Node) -> bool:
        """Whether an op that has no layout of its own runs with the channels last."""
        varying = [name for name in node.inputs if name not in self._graph.constants]
        return (
            node.op in _IN_ANY_LAYOUT
            and any(row.is_image for row in self._rows)
            and all(len(self._shape(name)) == 4 for name in (*varying, *node.outputs))
        )

    def _tensor(self, name: str, is_last: bool) -> Tensor:
        if (name, is_last) not in self._tensors:
            other = self._tensors[name, not is_last]
            if other.role == "constant":
                made = channels_last(other.converted("reshape", *(1, 1, 1, 1, *other.shape)[-4:]))
            else:
                order = _TO_LAST if is_last else _TO_FIRST
                made = Tensor(other.dtype, tuple(other.shape[axis] for axis in order))
                self._operators.append(Operator([other, constant(order)], [made], name="TRANSPOSE"))
            self._tensors[name, is_last] = made
        return self._tensors[name, is_last]

    def _shape(self, name: str) -> Shape:
        return self._graph.types[name].shape
