"""What `opconform model` found out about one model: the `model` of `results.json`."""

from dataclasses import dataclass, field

from opconform.results.verdicts import Verdict


@dataclass(frozen=True)
class TensorError:
    """How far one of the runtime's tensors is from the reference."""

    name: str
    verdict: Verdict
    # The error over the rounding noise. These four are None where there is no finite number to give.
    ratio: float | None = None
    largest: float | None = None
    # The RMS of the error over that of the reference.
    relative: float | None = None
    cosine: float | None = None
    # Why it is wrong or was not judged, if the numbers do not say.
    message: str = ""


@dataclass(frozen=True)
class NodeData:
    name: str
    op_type: str
    # Its multiply-adds, or the elements that it writes if it has none.
    work: int
    # Why nothing checked it, such as that it has no spec. Empty for a node that is covered.
    unchecked: str = ""
    # Of the node alone, on the runtime's own inputs. None where it could not be seen alone.
    verdict: Verdict | None = None
    ratio: float | None = None


@dataclass(frozen=True)
class ModelFault:
    """A wrong node or fused group, with the others like it."""

    # For each place where it shows, the positions in `ModelData.nodes`. The first is the earliest.
    places: list[list[int]]
    verdict: Verdict
    message: str
    # At the first place. None for a refusal, a crash or a hang.
    ratio: float | None
    # Whether it makes the model wrong. Any other is only listed.
    reaches_outputs: bool
    # What it alone does to the model's outputs, as `TensorError.relative` of the worst. None if not known.
    effect: float | None = None
    # The id of its finding. Only a fault that reaches the outputs has one.
    finding: str = ""
    # The smallest model that shows it, in base64. It is written to findings/ID.onnx.
    onnx: str = ""
    # Of the known fault that explains one with no finding. A finding has its own.
    reason: str = ""
    source: str = ""


@dataclass(frozen=True)
class ModelData:
    file: str
    backend: str
    route: str
    # `pass`, `approximate`, a failure, or `skipped` if no output could be judged.
    verdict: Verdict
    # A sentence on a verdict that the outputs' errors do not explain, such as a refusal.
    message: str
    # The type of each input, such as "int64[1,32]".
    inputs: dict[str, str]
    outputs: list[TensorError]
    # In the order in which they run.
    nodes: list[NodeData]
    # The ratio above which a tensor is not within rounding.
    limit: float
    # In the order of their first nodes.
    faults: list[ModelFault] = field(default_factory=list)
    # For a quantised model: the tensors at which it was cut. They decide as its outputs do.
    pieces: list[TensorError] = field(default_factory=list)
    # Whether it is a shard that left some nodes to the others. The verdict is of the whole model anyway.
    divided: bool = False

    @property
    def unchecked(self) -> list[NodeData]:
        return [node for node in self.nodes if node.unchecked]

    @property
    def share_of_nodes(self) -> float:
        return 1 - len(self.unchecked) / max(len(self.nodes), 1)

    @property
    def share_of_work(self) -> float:
        return 1 - sum(node.work for node in self.unchecked) / max(sum(node.work for node in self.nodes), 1)
