"""Programs that build an ONNX model or read one, and run it with a copy of the runtime's `load`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from opconform.backends.onnx import protos
from opconform.backends.onnx.call_routes import Computation, Inference, model_of_call
from opconform.backends.onnx.models import Declared, OnnxModel
from opconform.backends.onnx.runtime import Load, OnnxRuntime
from opconform.backends.protocol import Demonstration, GraphDemonstration
from opconform.backends.reproducers.copying import Copies
from opconform.backends.reproducers.program import array_names, program
from opconform.results.model import Reproducer


def call_reproducer(demonstration: Demonstration) -> Reproducer:
    run, call = demonstration.route.run, demonstration.call
    if isinstance(run, Inference):
        return _program(run.runtime, demonstration, run.model(call), run.infer, None)
    assert isinstance(run, Computation)
    model, feeds = model_of_call(run.runtime, run.binding, run.form, call)
    return _program(run.runtime, demonstration, model, run.load, feeds)


def graph_reproducer(
    runtime: OnnxRuntime, route: str, load: Load, model: OnnxModel | str, shown: GraphDemonstration
) -> Reproducer:
    """`model` may be the name of a file beside the program."""
    what = model if isinstance(model, str) else ", ".join(node.op_type for node in model.nodes)
    demonstration = shown.as_one_call(what, f"the route '{route}'")
    return _program(runtime, demonstration, model, load, shown.feeds)


def _program(
    runtime: OnnxRuntime,
    demonstration: Demonstration,
    model: OnnxModel | str,
    function: Callable[..., Any],
    feeds: Mapping[str, Any] | None,
) -> Reproducer:
    """It calls `function` on the model, and the result of that on `feeds`, if there are any."""
    names = dict(zip(map(id, demonstration.call.inputs), array_names(demonstration)[0], strict=True))
    adapter = function
    while isinstance(adapter, partial):
        adapter = adapter.func
    packages = {"opconform", adapter.__module__.partition(".")[0]}
    copies = Copies(
        lambda value: names.get(id(value)) or runtime.library_name(value), [*names.values()], packages
    )
    # The model goes straight into the call, since an input may have any name that a variable could.
    argument = _beside_program(model, copies) if isinstance(model, str) else _built(model, copies)
    result = f"{copies.expression(function)}({argument})"
    if feeds is not None:
        result += f"({copies.expression(feeds)})"
    imports = copies.imports - {"import os", "import numpy as np", *runtime.prelude.splitlines()}
    setup = [*_switches(runtime), *sorted(imports), runtime.prelude, "", copies.source()]
    return program(
        demonstration,
        needs=f"{runtime.needs}, onnx",
        imports=["import os"],
        setup="\n".join(setup),
        body=f"return {result}",
    )


def _switches(runtime: OnnxRuntime) -> list[str]:
    return [
        f"os.environ[{name!r}] = {value!r}  # Before the library is imported."
        for name, value in runtime.environment.items()
    ]


def _beside_program(name: str, copies: Copies) -> str:
    copies.imports.add("import pathlib")
    return f"pathlib.Path(__file__).with_name({name!r})"


def _built(model: OnnxModel, copies: Copies) -> str:
    def calls(function: Callable[..., Any], arguments: Sequence[Sequence[Any]]) -> str:
        name = copies.expression(function)
        lines = [f"        {name}({', '.join(map(copies.expression, each))}),\n" for each in arguments]
        return f"[\n{''.join(lines)}    ]"

    parts = {
        "nodes": calls(
            protos.make_node, [(n.op_type, [*n.inputs], [*n.outputs], n.attrs) for n in model.nodes]
        ),
        "inputs": calls(protos.declare, [_arguments(each) for each in model.inputs]),
        "outputs": calls(protos.declare, [_arguments(each) for each in model.outputs]),
        "constants": copies.expression(model.constants),
        "opset": str(model.opset),
    }
    keywords = "".join(f"    {name}={source},\n" for name, source in parts.items())
    return f"{copies.expression(protos.make_model)}(\n{keywords}).SerializeToString()"


def _arguments(declared: Declared) -> Sequence[Any]:
    """Without the last ones, where they are the defaults."""
    if declared.dtype is None:
        return declared[:1]
    return declared if declared.sequence else declared[:3]
