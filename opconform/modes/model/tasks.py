"""What a worker does for a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from opconform.backends.graph_support import why_graph_unsupported
from opconform.backends.protocol import (
    CONVERSION,
    NOT_BOUND,
    CorruptedError,
    GraphDemonstration,
    Prepared,
    RefusedError,
    Route,
)
from opconform.cases.case import Case
from opconform.checks import FORWARD, Kernels, short_message, why_unsupported
from opconform.graphs.graph import Graph, Node
from opconform.modes.model.evaluating import Spread, called
from opconform.reference.noise import noises
from opconform.results.model import Reproducer
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import Array, TensorType, dtype_name
from opconform.workers import Task


class Failure(NamedTuple):
    verdict: Verdict
    message: str
    part: str = ""


class Ran(NamedTuple):
    outputs: Sequence[Array]
    # By the index of a graph's node, why the backend did not run it.
    left_out: Mapping[int, str] = {}


@dataclass(frozen=True)
class RunOnnx(Task[Ran | Failure]):
    route: str
    model: Path | bytes
    feeds: Mapping[str, Array]
    elements: int = 0
    op = "model"

    def do(self, kernels: Kernels) -> Ran | Failure:
        load = kernels.graph_route(self.route).load
        assert load
        return _run_whole(kernels, lambda: load(self.model), self.feeds)


@dataclass(frozen=True)
class RunGraph(Task[Ran | Failure]):
    """As a whole if the backend has a route for that which can express it, and otherwise op by op."""

    route: str | None
    graph: Graph
    feeds: Mapping[str, Array]
    elements: int = 0
    op = "model"

    def do(self, kernels: Kernels) -> Ran | Failure:
        if self.route:
            route = kernels.graph_route(self.route)
            if not why_graph_unsupported(kernels.library, route, self.graph):
                return _run_whole(kernels, lambda: route.prepare(self.graph), self.feeds)
        return _run_op_by_op(kernels, self.graph, self.feeds)


@dataclass(frozen=True)
class WriteReproducer(Task[Reproducer | None]):
    route: str
    demonstration: GraphDemonstration
    op = "model"

    def do(self, kernels: Kernels) -> Reproducer | None:
        write = kernels.graph_route(self.route).reproducer
        return write(self.demonstration) if write else None


def _run_whole(
    kernels: Kernels, prepare: Callable[[], Prepared], feeds: Mapping[str, Array]
) -> Ran | Failure:
    try:
        with kernels.guard(part := CONVERSION):
            prepared = prepare()
        with kernels.guard(part := ""):
            return Ran([np.asarray(y) for y in prepared(feeds)])
    except RefusedError as error:
        return Failure(Verdict.REJECTED, short_message(error), part)


def _run_op_by_op(kernels: Kernels, graph: Graph, feeds: Mapping[str, Array]) -> Ran | Failure:
    """The reference stands in for an op that the backend lacks, so that the rest is still checked."""
    tensors, left_out = {**graph.constants, **feeds}, dict[int, str]()
    last_user = {name: index for index, node in enumerate(graph.nodes) for name in node.inputs}
    for index, node in enumerate(graph.nodes):
        inputs = tuple(np.asarray(tensors[name], order="C") for name in node.inputs)
        case = Case(
            node.op, inputs, node.attrs, tuple(graph.types[y] for y in node.outputs), given=node.given
        )
        route = _route_for(kernels, node, case)
        if isinstance(route, str):
            left_out[index] = f"the backend cannot run its {node.op}: {route}"
            results = [y.array for y in called(kernels.library, node, list(map(Spread, inputs)), noises())]
        else:
            try:
                results = list(map(np.asarray, kernels.call(route, case)))
            except RefusedError as error:
                return Failure(Verdict.REJECTED, short_message(error))
            except CorruptedError as error:
                return Failure(Verdict.CORRUPTED, short_message(error))
            if failure := _of_other_types(results, case.outputs):
                return failure
        tensors.update(zip(node.outputs, results, strict=True))
        for name in set(node.inputs).difference(graph.outputs):
            if last_user[name] == index:
                del tensors[name]
    return Ran([tensors[name] for name in graph.outputs], left_out)


def _route_for(kernels: Kernels, node: Node, case: Case) -> Route | str:
    """The first that takes the call, or else why none does."""
    reason: str | None = NOT_BOUND
    for route in FORWARD.routes(kernels.routes_of(node.op)).values():
        if any(route.conventions.get(name, variant) != variant for name, variant in node.conventions.items()):
            reason = "it follows another convention than ONNX"
        elif (reason := why_unsupported(kernels.library[node.op], route, case)) is None:
            return route
    return str(reason)


def _of_other_types(results: Sequence[Array], expected: Sequence[TensorType]) -> Failure | None:
    """Later kernels must not be blamed for what they make of such a result."""
    got = [TensorType(dtype_name(y), y.shape) for y in results]
    if got == list(expected):
        return None
    same_dtypes = len(got) != len(expected) or [y.dtype for y in got] == [y.dtype for y in expected]
    message = f"a kernel gave {', '.join(map(str, got))}, expected {', '.join(map(str, expected))}"
    return Failure(Verdict.WRONG_SHAPE if same_dtypes else Verdict.WRONG_DTYPE, message)
