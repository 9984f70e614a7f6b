"""A standalone program for any route. It builds the same model with the schema's own classes."""

from collections.abc import Sequence
from typing import Any

import ai_edge_litert
import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.backends.litert import routes
from opconform.backends.litert.flatbuffer import is_second_kind, type_name, version_of
from opconform.backends.litert.interpreting import BUILTIN, invoke, load_model, output_types
from opconform.backends.litert.model import Model, Operator, Tensor
from opconform.backends.litert.row import Row
from opconform.backends.protocol import Demonstration
from opconform.backends.reproducers.copying import Copies
from opconform.backends.reproducers.literals import array_literal, call_literal, literal
from opconform.backends.reproducers.program import array_names, program
from opconform.results.model import Reproducer
from opconform.spec.dtypes import Array

_IMPORT_SCHEMA = "from ai_edge_litert import schema_py_generated as schema"
_VARIABLES = ("subgraphs", "content", "interpreter")


def of_call(rows: Sequence[Row], demonstration: Demonstration) -> Reproducer:
    route, call = demonstration.route, demonstration.call
    name, _, kernels = (route.twin or route).name.partition("/")
    row = next(row for row in rows if (row.op, row.name) == (route.op, name))
    names = array_names(demonstration)[0]
    if route.kind == "infer":
        model = routes.model_to_infer(row, call, names)
        dtype = "y.dtype.name if i == 0 else None" if row.builtin in routes.SETS_DTYPE else "None"
        return written(demonstration, model, BUILTIN, f"[({dtype}, y.shape) for i, y in enumerate(results)]")
    return written(demonstration, row.model_for(call, names), kernels)


def written(
    demonstration: Demonstration, model: Model, kernels: str, returned: str = "results"
) -> Reproducer:
    infers = demonstration.route.kind == "infer"
    copies = Copies(
        lambda value: "schema" if value is schema else None, [*array_names(demonstration)[0], *_VARIABLES]
    )
    running = [output_types, routes.stand_ins] if infers else [invoke]
    copies.include([model_file, load_model, *running])
    constants: list[Tensor] = []
    codes = list(dict.fromkeys(each.name for graph in model.subgraphs for each in graph.operators))
    lines = ["subgraphs = ["]
    for graph in model.subgraphs:
        lines += [f"    {line}" for line in _subgraph(graph, codes, constants)]
    lines += [
        "]",
        f"content = model_file({codes}, subgraphs, [{', '.join(map(_data, constants))}])",
        f"interpreter = load_model(content, {kernels!r}, threads={demonstration.route.threads})",
    ]
    if infers:
        lines.append("results = stand_ins(output_types(interpreter))")
    else:
        feeds = ", ".join(f"{model.tensors[x]}: {_data(x)}" for x in model.with_role("input", "variable"))
        lines.append(f"results = invoke(interpreter, {{{feeds}}}, {list(model.indices(model.outputs))})")
    if (reading := model.operators[0].reading) and not demonstration.call.broken:
        lines.append(f"results = {copies.expression(reading)}(*results)")
    return program(
        demonstration,
        needs=f"ai-edge-litert {ai_edge_litert.__version__}",
        imports=[_IMPORT_SCHEMA, *copies.imports],
        setup=copies.source(),
        body="\n".join([*lines, f"return {returned}"]),
    )


def model_file(operators: Sequence[str], subgraphs: Sequence[Any], constants: Sequence[Array]) -> bytes:
    """The constants become the buffers from 1 on."""
    model = schema.ModelT(version=3, subgraphs=subgraphs, operatorCodes=[], buffers=[schema.BufferT()])
    for name in operators:
        code = getattr(schema.BuiltinOperator, name)
        fields = {"deprecatedBuiltinCode": min(code, 127), "builtinCode": code, "version": version_of(name)}
        model.operatorCodes.append(schema.OperatorCodeT(**fields))
    for array in constants:
        model.buffers.append(schema.BufferT(np.frombuffer(array.tobytes(), np.uint8)))
    builder = flatbuffers.Builder(1024)
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def _subgraph(graph: Model, codes: Sequence[str], constants: list[Tensor]) -> list[str]:
    """It adds the graph's own to `constants`."""
    constants += graph.with_role("constant")
    return [
        "schema.SubGraphT(",
        "    tensors=[",
        *(f"        {_tensor(x, constants)}," for x in graph.tensors),
        "    ],",
        "    operators=[",
        *(f"        {line}" for each in graph.operators for line in _operator(graph, each, codes)),
        "    ],",
        f"    inputs={list(graph.indices(graph.with_role('input')))},",
        f"    outputs={list(graph.indices(graph.outputs))},",
        "),",
    ]


def _tensor(x: Tensor, constants: Sequence[Tensor]) -> str:
    fields = {"shape": str(list(x.shape)), "type": f"schema.TensorType.{type_name(x.dtype)}"}
    if x.role == "constant":
        fields["buffer"] = str(1 + constants.index(x))
    if x.role == "variable":
        fields["isVariable"] = "True"
    if x.quantisation:
        levels = zip(("scale", "zeroPoint", "quantizedDimension"), map(literal, x.quantisation), strict=True)
        fields["quantization"] = call_literal("schema.QuantizationParametersT", [], dict(levels))
    return call_literal("schema.TensorT", [], fields)


def _operator(graph: Model, made: Operator, codes: Sequence[str]) -> list[str]:
    fields = {
        "opcodeIndex": codes.index(made.name),
        "inputs": list(graph.indices(made.inputs)),
        "outputs": list(graph.indices(made.results)),
    }
    lines = [", ".join(f"{name}={value}" for name, value in fields.items())]
    if options := made.options:
        union = "Options2" if is_second_kind(options) else "Options"
        values = {name: literal(value) for name, value in options.fields}
        lines.append(f"builtin{union}Type=schema.Builtin{union}.{options.table}")
        lines.append(f"builtin{union}={call_literal(f'schema.{options.table}T', [], values)}")
    return [f"schema.OperatorT(  # {made.name}", *(f"    {line}," for line in lines), "),"]


def _data(x: Tensor) -> str:
    if x.source:
        return x.source
    assert x.data is not None
    return array_literal(x.data)
