"""The backend of a runtime that reads ONNX."""

from opconform.backends.onnx.call_routes import call_routes
from opconform.backends.onnx.graph_routes import graph_routes
from opconform.backends.onnx.runtime import OnnxRuntime
from opconform.backends.protocol import Backend, Demonstration, RouteKind
from opconform.results.model import Reproducer


def backend_of(runtime: OnnxRuntime, name: str, version: str) -> Backend:
    """With a route for each op that it has, routes for graphs, and reproducers for all of them."""
    lacks: dict[tuple[str, RouteKind], str] = {}
    for binding in runtime.bindings:
        opset = runtime.call_opset or runtime.opsets[-1]
        no_kernel = f"the runtime has no kernel for {binding.op_type} in opset {opset}"
        lacks[binding.op, "forward"] = no_kernel
        lacks[binding.op, "gradient"] = "the runtime computes no gradients"
        if not runtime.infer:
            lacks[binding.op, "infer"] = "the runtime predicts no types"
        elif binding.sequence:
            lacks[binding.op, "infer"] = "the length of a sequence is not inferred"
        else:
            lacks[binding.op, "infer"] = no_kernel
    routes = tuple(call_routes(runtime))
    return Backend(
        name, version, routes, lacks=lacks, reproducer=reproducer, graph_routes=graph_routes(runtime)
    )


def reproducer(demonstration: Demonstration) -> Reproducer:
    # Imported here, because few workers are asked for one.
    from opconform.backends.onnx.reproducer import call_reproducer

    return call_reproducer(demonstration)
