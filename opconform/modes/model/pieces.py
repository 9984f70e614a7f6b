"""Some nodes of a model with all that they take, which make a model of their own."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import onnx

from opconform.backends.onnx.importing import Model, inputs_of, name_of
from opconform.spec.dtypes import Array

# From this version on, an initializer is a constant and need not be an input too.
LEAST_IR_VERSION = 4
MAKING_CONTAINERS = frozenset(
    [
        "Optional",
        "SequenceConstruct",
        "SequenceEmpty",
        "SequenceErase",
        "SequenceInsert",
        "SequenceMap",
        "SplitToSequence",
        "ZipMap",
    ]
)


class Step(NamedTuple):
    """A node of the model."""

    position: int
    proto: onnx.NodeProto
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    @property
    def name(self) -> str:
        return name_of(self.proto)


@dataclass(frozen=True)
class Piece:
    steps: tuple[Step, ...]
    outputs: tuple[str, ...]
    feeds: Mapping[str, Array]
    # It may hold more than the steps take.
    constants: Mapping[str, Array]
    # Whether it is the whole model, whose inputs keep their open dims.
    whole: bool = False

    @property
    def made(self) -> list[str]:
        return [name for step in self.steps for name in step.outputs]


def whole_piece(model: Model, feeds: Mapping[str, Array]) -> Piece:
    nodes = _in_order_of_need(model)
    steps = (
        Step(i, node, _named(inputs_of(node)), _named(filter(model.used.__contains__, node.output)))
        for i, node in enumerate(nodes)
    )
    containers = containers_in(nodes)
    outputs = tuple(name for name in model.outputs if name not in containers)
    return Piece(tuple(steps), outputs, feeds, model.constants, whole=True)


def containers_in(nodes: Iterable[onnx.NodeProto]) -> set[str]:
    """The results that are sequences or the like. Only tensors are fetched from a runtime."""
    return {name for node in nodes if node.op_type in MAKING_CONTAINERS for name in node.output}


def _named(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


def _in_order_of_need(model: Model) -> list[onnx.NodeProto]:
    """A node that only prepares weights comes just before their first user, and one that nothing needs goes.

    So no more than a layer's weights are held at once, and a fused group is a short run of nodes.
    """
    needed, live = set(model.outputs), list[onnx.NodeProto]()
    for node in reversed(model.nodes):
        if not needed.isdisjoint(node.output):
            live.append(node)
            needed.update(_named(inputs_of(node)))
    live.reverse()
    fixed, waiting, ordered = set(model.constants), dict[str, int](), list[onnx.NodeProto]()

    def bring(names: Iterable[str]) -> None:
        names, due = list(names), set[int]()
        while names:
            if (index := waiting.get(names.pop())) is not None:
                due.add(index)
                names += inputs_of(live[index])
                for name in _named(live[index].output):
                    del waiting[name]
        ordered.extend(live[index] for index in sorted(due))

    for index, node in enumerate(live):
        if fixed.issuperset(_named(inputs_of(node))):
            fixed.update(node.output)
            waiting.update(dict.fromkeys(_named(node.output), index))
        else:
            bring(inputs_of(node))
            ordered.append(node)
    bring(model.outputs)
    return ordered


def as_onnx(
    model: Model, piece: Piece, outputs: Sequence[str], like: Mapping[str, Array] | None = None
) -> onnx.ModelProto:
    """`like` has arrays of the outputs' types. Without, a runtime works those out itself."""
    proto = onnx.ModelProto(
        ir_version=max(model.proto.ir_version, LEAST_IR_VERSION),
        opset_import=model.proto.opset_import,
        functions=model.proto.functions,
    )
    graph = proto.graph
    graph.name = "piece"
    graph.node.extend(step.proto for step in piece.steps)
    declared = {each.name: each for each in model.proto.graph.input} if piece.whole else {}
    graph.input.extend(declared.get(name) or _declared(name, array) for name, array in piece.feeds.items())
    graph.output.extend(
        _declared(name, like[name]) if like else onnx.ValueInfoProto(name=name) for name in outputs
    )
    for name in _named([*(name for step in piece.steps for name in step.inputs), *outputs]):
        if name in piece.constants:
            graph.initializer.append(onnx.numpy_helper.from_array(piece.constants[name], name))
    return proto


def _declared(name: str, array: Array) -> onnx.ValueInfoProto:
    element = onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
    return onnx.helper.make_tensor_value_info(name, element, array.shape)
