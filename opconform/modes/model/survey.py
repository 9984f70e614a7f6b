"""What one clean run tells about each node of a model."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from opconform.backends.onnx.importing import InvalidNodeError, OutsideError, work_of
from opconform.graphs.graph import Graph
from opconform.modes.model.evaluating import Reference, Spread
from opconform.modes.model.pieces import Piece, Step, containers_in
from opconform.modes.model.tracing import Traced, UnreachedError, trace
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name
from opconform.spec.errors import UsageError

OF_SHAPES = ("Shape", "Size")
# Runs one node some other way than the reference. It gives nothing if that fails too.
StandIn = Callable[[Piece], Mapping[str, Array]]


@dataclass
class Survey:
    # The tensors that do not depend on the inputs' values: weights, shapes, and what is made of them.
    static: set[str]
    # How many steps take each tensor. Being an output counts as one.
    users: Counter[str]
    # The next five are by a step's position.
    ops: dict[int, list[str]] = field(default_factory=dict)
    work: dict[int, int] = field(default_factory=dict)
    # The bytes of its outputs.
    size: dict[int, int] = field(default_factory=dict)
    # Why the reference cannot compute it.
    unchecked: dict[int, str] = field(default_factory=dict)
    # For a quantiser, the tensors at which the model is cut.
    quantised: dict[int, list[str]] = field(default_factory=dict)
    # The step that stands for all those that it is never parted from. Most steps are not here.
    leader: dict[int, int] = field(default_factory=dict)
    # The tensors that nodes make which are not floating.
    integral: set[str] = field(default_factory=set)
    # The outputs of the unchecked steps.
    stand_ins: dict[str, Array] = field(default_factory=dict)
    # The steps with no spec that the runtime could not run alone either.
    unrunnable: list[Step] = field(default_factory=list)

    def around_unchecked(self, piece: Piece) -> list[str]:
        """What leads to a node with no spec is judged at its inputs. What follows starts at its outputs."""
        steps = [step for step in piece.steps if step.position in self.unchecked]
        judged = {
            name for step in piece.steps if step.position not in self.unchecked for name in step.outputs
        }
        inputs = (
            name for step in steps for name in step.inputs if name in judged and name not in self.static
        )
        return [*inputs, *(name for step in steps for name in step.outputs if name in self.stand_ins)]

    def units(self, steps: Sequence[Step]) -> list[tuple[Step, ...]]:
        """The steps, in the least sets that can be run alone. They are in the order of their last steps."""
        by_leader: dict[int, list[Step]] = {}
        for step in steps:
            by_leader.setdefault(self.leader.get(step.position, step.position), []).append(step)
        return sorted(map(tuple, by_leader.values()), key=lambda unit: unit[-1].position)

    def at_quantisers(self, piece: Piece) -> list[str]:
        made = set(piece.made)
        return [
            name for step in piece.steps for name in self.quantised.get(step.position, ()) if name in made
        ]


def survey(reference: Reference, whole: Piece, stand_in: StandIn, progress: Callable[[Step], None]) -> Survey:
    users = Counter([*(name for step in whole.steps for name in step.inputs), *whole.outputs])
    found, containers = Survey(set(whole.constants), users), containers_in(step.proto for step in whole.steps)
    # A node that takes a sequence cannot be run alone.
    takers = (step for step in whole.steps if not containers.isdisjoint(step.inputs))
    if unpacked := tuple(name for step in takers for name in step.outputs if name not in containers):
        found.stand_ins.update(stand_in(replace(whole, outputs=unpacked)))
    for traced in trace(reference, whole, found.stand_ins, progress=progress):
        step, inputs, outputs, graph = traced
        if isinstance(graph, Exception):
            found.unchecked[step.position] = (
                f"no spec covers {graph}" if isinstance(graph, OutsideError) else str(graph)
            )
            if containers.isdisjoint(step.outputs) and not isinstance(graph, UnreachedError):
                _stand_in_for(traced, found, stand_in)
        else:
            found.ops[step.position] = graph.ops
            if step.proto.op_type in OF_SHAPES or found.static.issuperset(step.inputs):
                found.static.update(step.outputs)
            elif _quantises(reference, graph):
                found.quantised[step.position] = _cut_for(traced, found)
        found.integral.update(name for name, y in outputs.items() if dtype_name(y.array) not in FLOAT_FORMATS)
        found.size[step.position] = sum(y.array.nbytes for y in outputs.values())
        shapes = {name: x.array.shape for name, x in (inputs | outputs).items()}
        if shapes.keys() >= {*step.inputs, *step.outputs}:
            found.work[step.position] = work_of(step.proto, shapes)
    _estimate_work(whole, found)
    _join_quantisation(whole, found)
    return found


def _estimate_work(whole: Piece, found: Survey) -> None:
    """A node whose tensors are not known counts as an average one, and so does each node of a subgraph."""
    average = max(sum(found.work.values()) // max(len(found.work), 1), 1)
    for step in whole.steps:
        inner = sum(len(attribute.g.node) for attribute in step.proto.attribute)
        found.work[step.position] = found.work.get(step.position, average) + inner * average


def _join_quantisation(whole: Piece, found: Survey) -> None:
    """Converters fold a DequantizeLinear into the node that made its levels, or that takes its weights.

    Cut apart, they would be run in a way that the model never is. So the model is cut after such a pair too.
    """
    makers = {name: step for step in whole.steps for name in step.outputs}
    dequantisers = {step.position for step in whole.steps if step.proto.op_type == "DequantizeLinear"}
    for step in reversed(whole.steps):
        for name in filter(makers.__contains__, step.inputs):
            maker = makers[name].position
            takes_levels = step.position in dequantisers and name == step.inputs[0]
            if takes_levels or (maker in dequantisers and name in found.static):
                leader = found.leader.setdefault(maker, found.leader.get(step.position, step.position))
                found.leader.setdefault(step.position, leader)
            if takes_levels and name in found.quantised.get(maker, ()):
                found.quantised[step.position] = list(step.outputs)
    for step in whole.steps:
        if step.position in dequantisers and step.position in found.quantised:
            found.quantised.pop(makers[step.inputs[0]].position, None)


def _stand_in_for(traced: Traced, found: Survey, stand_in: StandIn) -> None:
    step, arrays = traced.step, {name: x.array for name, x in traced.inputs.items()}
    constants = {name: arrays.pop(name) for name in step.inputs if name in found.static}
    outputs = stand_in(Piece((step,), step.outputs, arrays, constants))
    if not outputs and isinstance(traced.graph, InvalidNodeError):
        raise UsageError(
            f"the node '{step.name}' ({step.proto.op_type}) cannot take what it gets from these inputs: "
            f"{traced.graph}. --dim and --input choose other inputs"
        )
    if not outputs:
        found.unrunnable.append(step)
    found.stand_ins.update(outputs)
    traced.outputs.update({name: Spread(array) for name, array in outputs.items()})


def _quantises(reference: Reference, graph: Graph) -> bool:
    library = reference.library
    return any("quantize_linear" in library.primitives_of(library[op]) for op in graph.ops)


def _cut_for(traced: Traced, found: Survey) -> list[str]:
    """Runtimes fuse a static quantiser with the nodes before it, and a dynamic one with those after it."""
    if any(dtype_name(y.array) in FLOAT_FORMATS for y in traced.outputs.values()):
        return [name for name in traced.step.inputs if name not in found.static]
    return list(traced.step.outputs)
