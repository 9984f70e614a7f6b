"""MNN's route for graphs. Beside floats it takes 8-bit tensors, between the ops that quantisers write."""

from dataclasses import replace
from functools import partial

from opconform.backends.mnn import converter
from opconform.backends.onnx.binding import OnnxBinding
from opconform.backends.onnx.graph_routes import graph_routes
from opconform.backends.protocol import GraphRoute
from opconform.graphs.graph import Graph
from opconform.spec.combinations import combined

LEVELS = ("int8", "uint8")
# By ONNX's op, what it takes in a graph beside the dtypes of a single call.
ON_LEVELS = {
    "QuantizeLinear": combined(["float32"], LEVELS),
    "DequantizeLinear": combined(LEVELS, ["float32"]),
    # The converter knows it only inside the chain that follows a DynamicQuantizeLinear.
    "MatMulInteger": combined(["uint8"], LEVELS),
    "Gather": LEVELS,
}


def routes() -> tuple[GraphRoute, ...]:
    runtime = replace(converter.RUNTIME, kernels=_kernels)
    return tuple(
        replace(route, why_unsupported=partial(_why_unsupported, route)) for route in graph_routes(runtime)
    )


def _kernels(binding: OnnxBinding, opset: int) -> tuple[str, ...]:
    return (*converter.RUNTIME.kernels(binding, opset), *ON_LEVELS.get(binding.op_type, ()))


def _why_unsupported(route: GraphRoute, graph: Graph) -> str | None:
    if any(graph.types[name].dtype in LEVELS for name in (*graph.inputs, *graph.outputs)):
        return "MNN holds 8-bit tensors in a form of its own, so they are neither fed nor read"
    return route.why_unsupported(graph)
