"""Whether ONNX's expected outputs are what our reference gives."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import onnx
from onnx.backend.test.case.node import collect_testcases
from onnx.backend.test.case.test_case import TestCase

from benchmarks.onnx_nodes.judging import judgements
from opconform.backends.onnx.importing import InvalidNodeError, Model, OutsideError, model_of, translate
from opconform.backends.onnx.importing.calls import outside_if
from opconform.backends.onnx.importing.reading import OLDEST_OPSET
from opconform.backends.onnx.importing.table import TABLE
from opconform.graphs.graph import Graph
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import ALL_DTYPES, Array, dtype_name
from opconform.spec.library import SpecLibrary

# By op, the first of ONNX's outputs that ours lacks, such as a layer's mean. They are not compared.
LACKED_FROM = {"Attention": 3, "LayerNormalization": 1, "MaxPool": 1, "SoftmaxCrossEntropyLoss": 1}

Status = Literal["interval", "tolerance", "outside", "disagrees"]


@dataclass(frozen=True)
class Result:
    name: str
    onnx_op: str
    status: Status
    reason: str = ""
    # Ours, where the case reached the reference.
    ops: tuple[str, ...] = ()


def shared_cases() -> list[TestCase]:
    # ONNX computes its expected outputs on import, some by overflowing on purpose.
    with warnings.catch_warnings(action="ignore"):
        cases = collect_testcases()
    # An expanded case is another op's, rewritten as a graph of simpler nodes.
    return [
        case
        for case in cases
        if case.model and len(case.model.graph.node) == 1 and "_expanded" not in case.name
        if case.model.graph.node[0].op_type in TABLE
    ]


def check(library: SpecLibrary, case: TestCase) -> Result:
    assert case.model and case.data_sets
    name, onnx_op = case.name.removeprefix("test_"), case.model.graph.node[0].op_type
    ((inputs, outputs),) = case.data_sets
    try:
        types = [each.type for each in case.model.graph.input]
        outside_if(not all(each.HasField("tensor_type") for each in types), "an input that is not a tensor")
        model = _model(case.model)
        arrays = dict(zip((x.name for x in case.model.graph.input), as_arrays(inputs), strict=True))
        answers = dict(zip((y.name for y in case.model.graph.output), as_arrays(outputs), strict=True))
        graph = translate(library, model, model.nodes[0], arrays)
    except InvalidNodeError as error:
        return Result(name, onnx_op, "disagrees", f"we refuse it as {error}")
    except OutsideError as error:
        return Result(name, onnx_op, "outside", str(error))
    assert graph.outputs == model.outputs
    return Result(name, onnx_op, *_compare(library, graph, arrays, answers, case), tuple(graph.ops))


def _model(proto: onnx.ModelProto) -> Model:
    # A case has the op set in which its op last changed, which for some is the first.
    for opset in proto.opset_import:
        if not opset.domain:
            opset.version = max(opset.version, OLDEST_OPSET)
    model = model_of(proto)
    (node,) = model.nodes
    return replace(model, outputs=tuple(filter(None, node.output[: LACKED_FROM.get(node.op_type)])))


def as_arrays(items: Sequence[Any]) -> list[Array]:
    arrays = [
        onnx.numpy_helper.to_array(item) if isinstance(item, onnx.TensorProto) else np.asarray(item)
        for item in items
    ]
    outside_if(any(dtype_name(array) not in ALL_DTYPES for array in arrays), "a dtype that no spec has")
    return arrays


def _compare(
    library: SpecLibrary, graph: Graph, inputs: dict[str, Array], answers: dict[str, Array], test: TestCase
) -> tuple[Status, str]:
    status: tuple[Status, str] = "interval", ""
    for verdict, message, pairs in judgements(library, graph, inputs, answers):
        if verdict == Verdict.PASS:
            continue
        is_close = verdict not in (Verdict.WRONG_SHAPE, Verdict.WRONG_DTYPE) and all(
            value.floating
            and np.allclose(value.data, y.astype(np.float64), test.rtol, test.atol, equal_nan=True)
            for value, y in pairs
        )
        if not (pairs and is_close):
            return "disagrees", message
        status = "tolerance", message
    return status
