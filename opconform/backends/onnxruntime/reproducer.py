"""A standalone program for any route. It builds the route's model with copies of the adapter's functions."""

from collections.abc import Sequence
from typing import Any

import onnxruntime

from opconform.backends.onnx import protos
from opconform.backends.onnx.binding import OnnxBinding, node_for
from opconform.backends.onnxruntime import kernels, sessions
from opconform.backends.onnxruntime.routes import REFUSALS, STATIC_SUFFIX, computing
from opconform.backends.protocol import Demonstration
from opconform.backends.reproducers.copying import Copies
from opconform.backends.reproducers.program import array_names, program
from opconform.results.model import Reproducer

_IMPORT = "import onnxruntime as ort"
_SETUP = f"""\
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Before the import, which starts it.
{_IMPORT}
from onnxruntime.capi import onnxruntime_pybind11_state as errors"""


def reproducer(bindings: Sequence[OnnxBinding], demonstration: Demonstration) -> Reproducer:
    route, call = demonstration.route.twin or demonstration.route, demonstration.call
    binding = next(
        row for row in bindings if (row.op, row.name) == (route.op, route.name.removesuffix(STATIC_SUFFIX))
    )
    optimised, infers = route.name.endswith(STATIC_SUFFIX), route.kind == "infer"
    fed = call.inputs if infers else call.inputs[:1] if optimised else None
    node = node_for(binding, kernels.OPSET, call, fed)
    names = dict(zip(map(id, call.inputs), array_names(demonstration)[0], strict=True))
    taken = [*names.values(), "constants", "errors", "feeds", "node", "session", "shapes"]
    copies = Copies(lambda value: names.get(id(value)), taken)

    def spell(*values: Any) -> str:
        return ", ".join(map(copies.expression, values))

    nodes = f"{spell(protos.with_shapes)}(node)" if infers else "[node]"
    parts = spell(node.op_type, list(node.names), node.outputs, node.attrs)
    options = f"opset={node.opset}, optimise={optimised}, threads={demonstration.route.threads}"
    lines = [
        f"node = {spell(protos.make_node)}({parts})",
        f"feeds = {spell(node.feeds)}",
        f"constants = {spell(node.constants)}",
        f"shapes = {spell(node.shapes)}",
        f"inputs = [{spell(protos.declare)}(name, feeds[name], shapes[name]) for name in feeds]",
        f"session = {spell(sessions.open_session)}({nodes}, inputs, constants, {options})",
        f"return {spell(sessions.inferred)}(session)"
        if infers
        else f"return {spell(computing(call))}(session, feeds)",
    ]
    return program(
        demonstration,
        needs=f"onnxruntime {onnxruntime.__version__}, onnx",
        imports=["import os", *(copies.imports - {_IMPORT})],
        setup=f"{_SETUP}\n\n\n{copies.source()}",
        body="\n".join(lines),
        refusal=f"(RuntimeError, {', '.join(f'errors.{name}' for name in REFUSALS)})",
    )
