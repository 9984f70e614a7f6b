"""From a graph of our ops to an ONNX model. A single call is exported as a graph of one node."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import onnx

from opconform.backends.graph_support import call_of_node
from opconform.backends.onnx import opsets, schemas
from opconform.backends.onnx.binding import OnnxBinding, binding_by_op
from opconform.backends.onnx.models import Declared, OnnxModel, OnnxNode
from opconform.backends.onnx.protos import Operand
from opconform.backends.protocol import Call
from opconform.graphs.graph import Graph, Node
from opconform.spec.dtypes import Array, dtype_name

# Whether a runtime has a kernel for a row in an op set, given the dtype of each of the schema's variables.
HasKernel = Callable[[OnnxBinding, int, Mapping[str, str]], bool]


class InexpressibleError(Exception):
    """ONNX cannot say it, or not in an op set that the runtime takes."""


class Step(NamedTuple):
    """One call as a node of the newest op set."""

    binding: OnnxBinding
    node: OnnxNode
    # The node's inputs by name. Beside the call's own, the row makes some from attributes.
    operands: Mapping[str, Operand]
    # Of its inputs, and of its outputs if the call is valid.
    dtypes: Mapping[str, str]


def step_of(binding: OnnxBinding, call: Call, node: Node | None = None) -> Step:
    """The tensors are named as in the graph's `node`, or else x0, x1 and y0 by their places."""
    known = dict(zip(map(id, call.inputs), node.inputs, strict=True)) if node else {}
    prefix = f"{node.outputs[0]}_" if node else ""
    positional, keywords = call.arguments(call.inputs, call.attrs)
    inputs, operands = [], {}
    for position, value in enumerate(binding.inputs(*positional, **keywords)):
        if value is None:
            inputs.append("")
        else:
            inputs.append(known.get(id(value), f"{prefix}x{position}"))
            operands[inputs[-1]] = value
    attrs = {}
    for theirs, ours in binding.renamed.items():
        if ours in call.attrs and not _left_to_default(binding, call, theirs, ours):
            attrs[theirs] = call.attrs[ours]
    attrs.update(binding.attrs(**call.attrs), **binding.from_inputs(*positional))
    outputs = node.outputs if node else tuple(f"y{i}" for i in range(binding.outputs(**call.attrs)))
    dtypes = {name: dtype_name(x[0] if isinstance(x, list) else x) for name, x in operands.items()}
    dtypes.update(zip(outputs, (y.dtype for y in call.outputs), strict=False))
    return Step(binding, OnnxNode(binding.op_type, tuple(inputs), outputs, attrs), operands, dtypes)


def _left_to_default(binding: OnnxBinding, call: Call, theirs: str, ours: str) -> bool:
    return ours in call.omitted and schemas.is_default(
        binding.op_type, opsets.NEWEST, theirs, call.attrs[ours]
    )


def in_first_opset(
    steps: Sequence[Step], candidates: Iterable[int], has_kernel: HasKernel | None = None
) -> tuple[tuple[OnnxNode, ...], int]:
    """The nodes in the first of these op sets that will do for all of them, and that op set."""
    lacking = steps[0] if steps else None
    for opset in candidates:
        nodes = []
        for step in steps:
            if (node := _in_opset(step, opset, has_kernel)) is None:
                lacking = step
                break
            nodes.append(node)
        else:
            return tuple(nodes), opset
    what = (
        f"this form of {lacking.binding.op_type} in {lacking.dtypes[lacking.node.inputs[0]]}"
        if lacking
        else "it"
    )
    raise InexpressibleError(f"no op set that the runtime reads has {what}")


def _in_opset(step: Step, opset: int, has_kernel: HasKernel | None) -> OnnxNode | None:
    tensors = {name: value for name, value in step.operands.items() if not isinstance(value, list)}
    node = opsets.restated(step.node, opset, step.dtypes, tensors)
    if (
        node
        and has_kernel
        and not has_kernel(step.binding, opset, opsets.bound_variables(node, opset, step.dtypes))
    ):
        return None
    return node


@cache
def graph_bindings() -> dict[str, OnnxBinding]:
    """By op, the rows that a graph may use: ONNX's own ops, on tensors."""
    return {
        op: binding
        for op, binding in binding_by_op().items()
        if binding.is_standard and not binding.sequence and not binding.reads_values
    }


def model_of_graph(
    graph: Graph,
    candidates: Iterable[int],
    bindings: Mapping[str, OnnxBinding] | None = None,
    has_kernel: HasKernel | None = None,
) -> OnnxModel:
    """In the first of the candidate op sets that will do. Raises InexpressibleError."""
    rows = graph_bindings() if bindings is None else bindings
    steps = [_step_in(graph, node, rows) for node in graph.nodes]
    nodes, opset = in_first_opset(steps, candidates, has_kernel)
    values: dict[str, Array] = dict(graph.constants)
    for step in steps:
        made = step.operands.items()
        values |= {name: x for name, x in made if name not in graph.types and not isinstance(x, list)}
    used = {*graph.outputs, *(name for node in nodes for name in node.inputs)}
    constants = {name: array for name, array in values.items() if name in used}

    def declared(names: Iterable[str]) -> tuple[Declared, ...]:
        return tuple(Declared(name, graph.types[name].dtype, graph.types[name].shape) for name in names)

    return OnnxModel(nodes, declared(graph.inputs), declared(graph.outputs), constants, opset)


def _step_in(graph: Graph, node: Node, bindings: Mapping[str, OnnxBinding]) -> Step:
    if (binding := bindings.get(node.op)) is None:
        raise InexpressibleError(f"there is no ONNX op for {node.op}")
    call = call_of_node(graph, node)
    for limit in binding.limits:
        if limit.applies(call):
            raise InexpressibleError(f"{node.op}: {limit.reason}")
    for name, variant in node.conventions.items():
        if binding.conventions.get(name, variant) != variant:
            raise InexpressibleError(f"{binding.op_type} does not follow the convention {name}={variant}")
    return step_of(binding, call, node)


def exported(graph: Graph, opset: int = opsets.USUAL) -> onnx.ModelProto:
    """In this op set, or in the first later one that can say all of it. Raises InexpressibleError."""
    return model_of_graph(graph, range(opset, opsets.NEWEST + 1)).proto()
