"""What a model does with an input, found by following it through the nodes that only move its values."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from onnx import NodeProto

from opconform.backends.onnx.importing.model import Model
from opconform.backends.onnx.importing.nodes import with_nested

# Their outputs hold the values of their first input, or of any.
_KEEP_FIRST = (
    "Abs Cast CastLike Compress DequantizeLinear Dropout Expand Flatten Gather GatherElements GatherND "
    "Identity Pad QuantizeLinear ReduceMax ReduceMin Reshape Slice Split Squeeze Tile Transpose "
    "Unique Unsqueeze"
)
_KEEP_ANY = ("Concat", "Max", "Min")


@dataclass(frozen=True)
class Use:
    node: NodeProto
    # Among the node's inputs.
    position: int
    # The node gets the input's values plus this.
    offset: int = 0


class Uses:
    def __init__(self, model: Model) -> None:
        self._constants = model.constants
        self._readers: dict[str, list[tuple[NodeProto, int]]] = defaultdict(list)
        for node in with_nested(model.nodes):
            for position, name in enumerate(node.input):
                self._readers[name].append((node, position))

    def direct(self, name: str) -> list[Use]:
        return [Use(node, position) for node, position in self._readers[name]]

    def of(self, name: str) -> Iterator[Use]:
        """Every node that gets the tensor's values."""
        waiting, seen = [(name, 0)], {name}
        while waiting:
            name, offset = waiting.pop()
            for node, position in self._readers[name]:
                yield Use(node, position, offset)
                added = self._added(node, position)
                if added is not None:
                    waiting += [(output, offset + added) for output in node.output if output not in seen]
                    seen.update(node.output)

    def _added(self, node: NodeProto, position: int) -> int | None:
        """The most that a node adds to the values of this input, if it does nothing else to them."""
        op = node.op_type
        if (
            op in _KEEP_ANY
            or (op == "Where" and position > 0)
            or (position == 0 and op in _KEEP_FIRST.split())
        ):
            return 0
        if len(node.input) != 2 or not (op == "Add" or (op == "Sub" and position == 0)):
            return None
        other = node.input[1 - position]
        if other not in self._constants or "int" not in self._constants.type_of(other).dtype:
            return None
        values = self._constants[other]
        if not values.size:
            return None
        return int(values.max()) if op == "Add" else -int(values.min())
