"""The distinct calls of an ONNX model, as a workload."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from onnx import NodeProto

from opconform.backends.onnx.importing import OutsideError, feeds_for, is_random, name_of, op_of, read_model
from opconform.backends.onnx.importing.building import hollow
from opconform.backends.onnx.importing.table import TABLE
from opconform.cases.aimed.aims import NodeLocation, WorkloadCall
from opconform.cases.aimed.workloads import MAX_CALLS, call_problem
from opconform.cases.case import Case, case_dtype
from opconform.graphs.graph import Graph, Node
from opconform.plan.tracing import UnknownInputError, traced
from opconform.results.listing import some_of
from opconform.spec.dtypes import TensorType, dtype_name
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary

# Whatever a run's seed, the model makes the same calls, so that a gate can compare runs.
_SEED = 0


def calls_of_model(path: Path, library: SpecLibrary) -> tuple[list[WorkloadCall], list[str]]:
    """The calls, and notes on the inputs that they are for and on the nodes that gave none."""
    model = read_model(path)
    if open_ranks := [x.name for x in model.inputs if x.dims is None]:
        raise UsageError(
            f"{path}: the model gives no shape for its input {open_ranks[0]!r}, so its calls are not known"
        )
    try:
        feeds = feeds_for(model, {}, {}, _SEED)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    # Each call, with why it cannot be run if it cannot.
    problems: dict[WorkloadCall, str] = {}
    # By reason, the names of the nodes.
    left_out: dict[str, list[str]] = defaultdict(list)
    for node, graph in traced(library, model, feeds):
        if isinstance(graph, OutsideError):
            left_out[_reason(node, graph)].append(name_of(node))
            continue
        calls = [_call(library, graph, each, NodeLocation(path, 0, name_of(node))) for each in graph.nodes]
        for call in calls:
            if call not in problems:
                problems[call] = _problem(library, call, len(problems))
        if problem := next(filter(None, map(problems.get, calls)), None):
            left_out[problem].append(name_of(node))
    calls = [call for call, problem in problems.items() if not problem]
    notes = [_note(path, reason, names) for reason, names in left_out.items()]
    if not calls:
        raise UsageError(" ".join([f"{path}: the model makes no call that can be run.", *notes]))
    inputs = some_of([f"{name} {TensorType(dtype_name(x), x.shape)}" for name, x in feeds.items()])
    made = f"{path.name} makes {len(calls):,} distinct call{'s' * (len(calls) > 1)}"
    return calls, [f"{made}{f' for {inputs}' if feeds else ''}.", *notes]


def _call(library: SpecLibrary, graph: Graph, node: Node, where: NodeLocation) -> WorkloadCall:
    spec, types = library[node.op], [graph.types[name] for name in node.inputs]
    # One at its default is left out, as a YAML file would have it.
    attrs = {name: value for name, value in sorted(node.attrs.items()) if value != spec.attrs[name].default}
    scalars = tuple(hollow(TensorType(each.dtype, ())) for each in types)
    dtype = case_dtype(spec, Case(node.op, scalars, given=node.given))
    return WorkloadCall(node.op, tuple(each.shape for each in types), attrs, dtype, where, node.given)


def _problem(library: SpecLibrary, call: WorkloadCall, earlier: int) -> str:
    if earlier >= MAX_CALLS:
        return f"a workload has at most {MAX_CALLS:,} distinct calls"
    problem = call_problem(library[call.op], call)
    return f"in a call of {call.op}, {problem}" if problem else ""


def _reason(node: NodeProto, error: OutsideError) -> str:
    if isinstance(error, UnknownInputError):
        return "the shapes depend on nodes that were not run"
    if is_random(node) or op_of(node) not in TABLE:
        return f"there is no spec for {op_of(node)}"
    return f"there is no spec for {op_of(node)} with {error}"


def _note(path: Path, reason: str, names: Sequence[str]) -> str:
    nodes = f"{len(names):,} nodes of {path.name} were" if len(names) > 1 else f"A node of {path.name} was"
    return f"{nodes} not run, since {reason}: {some_of(list(map(repr, names)))}."
