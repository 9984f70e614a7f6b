"""The routes by which a runtime runs a whole graph."""

from collections.abc import Mapping
from functools import cache, partial

from opconform.backends.onnx.binding import OnnxBinding
from opconform.backends.onnx.exporting import InexpressibleError, graph_bindings, model_of_graph
from opconform.backends.onnx.models import OnnxModel
from opconform.backends.onnx.runtime import Load, OnnxRuntime
from opconform.backends.protocol import GraphDemonstration, GraphRoute, Prepared
from opconform.graphs.graph import Graph
from opconform.results.model import Reproducer
from opconform.spec.combinations import mentioned, parts

UNOPTIMISED = "unoptimised"


def graph_routes(runtime: OnnxRuntime) -> tuple[GraphRoute, ...]:
    """The deployed one comes first."""
    bindings = _bindings(runtime)
    loads = {runtime.graph_route: runtime.load, UNOPTIMISED: runtime.unoptimised}
    return tuple(
        GraphRoute(
            name,
            partial(_prepare, runtime, load),
            tuple(bindings),
            why_unsupported=partial(_why_unsupported, runtime),
            conventions={op: binding.conventions for op, binding in bindings.items() if binding.conventions},
            options={op: binding.all_options for op, binding in bindings.items()},
            load=load,
            deployed=name != UNOPTIMISED,
            reproducer=partial(_reproducer, runtime, name, load),
        )
        for name, load in loads.items()
        if load
    )


def model_for(runtime: OnnxRuntime, graph: Graph) -> OnnxModel:
    """The model that its routes run. Raises InexpressibleError."""
    return model_of_graph(graph, runtime.opsets, _bindings(runtime), partial(_has_kernel, runtime))


@cache
def _bindings(runtime: OnnxRuntime) -> dict[str, OnnxBinding]:
    return {row.op: row for row in runtime.bindings if row.op in graph_bindings() and runtime.dtypes(row)}


@cache
def _dtypes(runtime: OnnxRuntime, op: str, opset: int) -> tuple[str, ...]:
    return runtime.kernels(_bindings(runtime)[op], opset)


def _has_kernel(runtime: OnnxRuntime, binding: OnnxBinding, opset: int, bound: Mapping[str, str]) -> bool:
    offered = _dtypes(runtime, binding.op, opset)
    if binding.dtypes:
        return bool(offered)
    # A cast's result is a dtype of the same table as its input.
    if binding.op_type in ("Cast", "BitCast"):
        return {*bound.values()} <= mentioned(offered)
    wanted = [bound.get(variable) for variable in binding.variables or (binding.variable,)]
    return any(
        all(dtype in (None, given) for dtype, given in zip(wanted, parts(combination), strict=True))
        for combination in offered
    )


def _why_unsupported(runtime: OnnxRuntime, graph: Graph) -> str | None:
    try:
        model_for(runtime, graph)
    except InexpressibleError as error:
        return str(error)
    return None


def _prepare(runtime: OnnxRuntime, load: Load, graph: Graph) -> Prepared:
    return load(model_for(runtime, graph).serialised())


def _reproducer(runtime: OnnxRuntime, route: str, load: Load, shown: GraphDemonstration) -> Reproducer:
    # Imported here, because few workers are asked for one.
    from opconform.backends.onnx.reproducer import graph_reproducer

    model = shown.graph if isinstance(shown.graph, str) else model_for(runtime, shown.graph)
    return graph_reproducer(runtime, route, load, model, shown)
