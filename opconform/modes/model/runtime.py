"""The backend, as something that runs a piece."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

import numpy as np

from opconform.backends.description import GraphRouteInfo
from opconform.backends.protocol import GraphDemonstration
from opconform.graphs.graph import Graph, Node
from opconform.modes.model.evaluating import Reference
from opconform.modes.model.pieces import Piece, as_onnx
from opconform.modes.model.tasks import Failure, Ran, RunGraph, RunOnnx, WriteReproducer
from opconform.modes.model.tracing import trace
from opconform.results.model import Reproducer
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import NUMPY_DTYPES, Array, TensorType
from opconform.workers import Death, Launch, Supervisor, timeouts_for

# A model gets the time limit once more for each so many bytes of its weights and inputs.
BYTES_PER_TIMEOUT = 10 << 20
# The name of the route of a backend that runs no graphs.
OP_BY_OP = "op by op"
Answer = Mapping[str, Array]


@dataclass(frozen=True)
class Runtime:
    reference: Reference
    supervisor: Supervisor
    launch: Launch
    route: GraphRouteInfo | None
    timeout: float
    # The outputs of the nodes with no spec, which a backend that does not read ONNX gets as constants.
    stand_ins: dict[str, Array] = field(default_factory=dict)
    # By position, why the backend did not run a step of the whole model.
    left_out: dict[int, str] = field(default_factory=dict)
    # The worker may be given a piece from another thread, so that it runs beside the reference.
    turn: Lock = field(default_factory=Lock)

    @property
    def name(self) -> str:
        return self.route.name if self.route else OP_BY_OP

    @property
    def reads_onnx(self) -> bool:
        return bool(self.route and self.route.reads_onnx)

    def run(self, piece: Piece, more: Sequence[str] = ()) -> Answer | Failure:
        """Its outputs, and `more` of its tensors."""
        names = tuple(dict.fromkeys([*piece.outputs, *more]))
        return self._run_onnx(piece, names) if self.reads_onnx else self._run_graph(piece, names)

    def stand_in(self, piece: Piece) -> Answer:
        """Values for the outputs of a node with no spec. They are never judged, so any source will do."""
        if self.reads_onnx:
            answer = self.run(piece)
            return {} if isinstance(answer, Failure) else answer
        from onnx.reference import ReferenceEvaluator

        try:
            evaluator = ReferenceEvaluator(as_onnx(self.reference.model, piece, piece.outputs))
            results = map(np.asarray, evaluator.run(None, dict(piece.feeds)))
            found = dict(zip(piece.outputs, results, strict=True))
        # It has no error type of its own.
        except Exception:
            return {}
        self.stand_ins.update(found)
        return found

    def reproducer(self, demonstration: GraphDemonstration) -> Reproducer | None:
        if not self.route:
            return None
        result = self.supervisor.send(self.launch, WriteReproducer(self.name, demonstration))
        return None if isinstance(result, Death) else result

    def _run_onnx(self, piece: Piece, names: tuple[str, ...]) -> Answer | Failure:
        model = self.reference.model
        source: Path | bytes
        if piece.whole and model.path and names == tuple(y.name for y in model.proto.graph.output):
            source = model.path.absolute()
            size = sum(_bytes_of(model.constants.type_of(name)) for name in model.constants)
        else:
            source = as_onnx(model, piece, names).SerializeToString()
            size = len(source)
        ran = self._send(lambda elements: RunOnnx(self.name, source, piece.feeds, elements), size, piece)
        return ran if isinstance(ran, Failure) else _named(names, ran.outputs)

    def _run_graph(self, piece: Piece, names: tuple[str, ...]) -> Answer | Failure:
        graph, positions = graph_of(self.reference, piece, names, self.stand_ins)
        known = {name: graph.constants[name] for name in names if name in graph.constants}
        if not graph.outputs:
            return known
        feeds, route = {name: piece.feeds[name] for name in graph.inputs}, self.name if self.route else None
        size = sum(each.nbytes for each in graph.constants.values())
        ran = self._send(lambda elements: RunGraph(route, graph, feeds, elements), size, piece)
        if isinstance(ran, Failure):
            return ran
        if piece.whole:
            self.left_out.update({positions[index]: reason for index, reason in ran.left_out.items()})
        answer = _named(graph.outputs, ran.outputs)
        return answer if isinstance(answer, Failure) else {**known, **answer}

    def _send(
        self, task_for: Callable[[int], RunOnnx | RunGraph], weights: int, piece: Piece
    ) -> Ran | Failure:
        size = weights + sum(x.nbytes for x in piece.feeds.values())
        task = task_for(size // 4)
        # The watchdog multiplies the limit by this.
        limit = self.timeout * (1 + size // BYTES_PER_TIMEOUT) / timeouts_for(task.elements)
        with self.turn, self.supervisor.time_limit(limit):
            result = self.supervisor.send(self.launch, task)
        if isinstance(result, Death):
            return Failure(result.verdict, result.message, result.position.part if result.position else "")
        return result


def _bytes_of(tensor: TensorType) -> int:
    return math.prod(tensor.shape) * NUMPY_DTYPES[tensor.dtype].itemsize


def _named(names: Sequence[str], outputs: Sequence[Array]) -> Answer | Failure:
    if len(outputs) != len(names):
        return Failure(Verdict.WRONG_SHAPE, f"it gave {len(outputs)} outputs, expected {len(names)}")
    return dict(zip(names, outputs, strict=True))


def graph_of(
    reference: Reference, piece: Piece, outputs: Sequence[str], stand_ins: Mapping[str, Array]
) -> tuple[Graph, list[int]]:
    """A piece in our ops, and for each of its nodes the position of the step that it comes from."""
    nodes, positions = list[Node](), list[int]()
    types, constants = dict[str, TensorType](), dict[str, Array]()
    for step, inputs, results, graph in trace(reference, piece, stand_ins):
        if isinstance(graph, Exception):
            constants.update({name: y.array for name, y in results.items()})
            continue
        nodes += graph.nodes
        positions += [step.position] * len(graph.nodes)
        types.update(graph.types)
        constants.update(graph.constants)
        constants.update({name: inputs[name].array for name in graph.inputs if name in piece.constants})
    made = {name for node in nodes for name in node.outputs}
    taken = {name for node in nodes for name in node.inputs}
    feeds = tuple(name for name in piece.feeds if name in taken)
    return Graph(tuple(nodes), feeds, tuple(filter(made.__contains__, outputs)), types, constants), positions
