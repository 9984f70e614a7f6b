"""Whether ONNX's expected outputs are what our reference gives."""

import inspect
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import onnx
from onnx.backend.test.case.node import collect_testcases
from onnx.backend.test.case.test_case import TestCase

from benchmarks.onnx_nodes.calls import OurCall, OutsideError, outside_if
from benchmarks.onnx_nodes.table import TABLE
from opconform.cases.case import Case
from opconform.cases.given import given_case
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, variants
from opconform.reference.value import Value
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import ALL_DTYPES, NUMPY_DTYPES, Array, dtype_name
from opconform.spec.errors import UnspecifiedError
from opconform.spec.inference import DTYPE_ALLOWED, DTYPES_MATCH
from opconform.spec.library import SpecLibrary

Status = Literal["interval", "tolerance", "outside", "disagrees"]


@dataclass(frozen=True)
class Result:
    name: str
    onnx_op: str
    status: Status
    reason: str = ""
    # Ours, where the case reached the reference.
    op: str = ""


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
        ours = translated(case.model, case.model.graph.node[0], _arrays(inputs))
        first, *others = _arrays(outputs)
        status, reason = _compare(library, ours, [ours.layout(first), *others], case)
    except OutsideError as error:
        return Result(name, onnx_op, "outside", str(error))
    return Result(name, onnx_op, status, reason, ours.op)


def _arrays(items: Sequence[Any]) -> list[Array]:
    arrays = [
        onnx.numpy_helper.to_array(item) if isinstance(item, onnx.TensorProto) else np.asarray(item)
        for item in items
    ]
    outside_if(any(dtype_name(array) not in ALL_DTYPES for array in arrays), "a dtype that no spec has")
    return arrays


def _value(attribute: onnx.AttributeProto) -> Any:
    value = onnx.helper.get_attribute_value(attribute)
    return value.decode() if isinstance(value, bytes) else tuple(value) if isinstance(value, list) else value


def translated(model: onnx.ModelProto, node: onnx.NodeProto, arrays: Sequence[Array]) -> OurCall:
    version = next(opset.version for opset in model.opset_import if opset.domain == node.domain)
    schema = onnx.defs.get_schema(node.op_type, version, node.domain)
    defaults = {name: _value(attribute.default_value) for name, attribute in schema.attributes.items()}
    given = {attribute.name: _value(attribute) for attribute in node.attribute}
    row = TABLE[node.op_type]
    named = [p.name for p in inspect.signature(row).parameters.values() if p.kind == p.KEYWORD_ONLY]
    for name, value in given.items():
        outside_if(name not in named and value != defaults[name], f"`{name}`")
    # Before it was an attribute, Split read num_outputs from the node.
    attrs = {**defaults, **given, "num_outputs": len(node.output)}
    remaining = iter(arrays)
    inputs = [next(remaining) if name else None for name in node.input]
    return row(*inputs, **{name: attrs.get(name) for name in named})


def _with_left_out(test: TestCase, outputs: Sequence[Array], ours: Sequence[Value | None]) -> list[Array]:
    """ONNX's outputs in the places of ours. Ours fill those that the node does not ask for.

    Those that only ONNX has, such as a layer's mean, come last and are dropped.
    """
    assert test.model
    names = test.model.graph.node[0].output
    given = dict(zip([i for i, name in enumerate(names) if name], outputs, strict=False))
    return [
        given[i] if i in given else y.data.astype(NUMPY_DTYPES[y.dtype])
        for i, y in enumerate(ours)
        if y is not None
    ]


def case_of(library: SpecLibrary, ours: OurCall) -> Case:
    attrs = {name: value for name, value in ours.attrs.items() if value is not None}
    spec = library[ours.op].taking(attrs)
    try:
        return given_case(spec, [*ours.inputs, *map(attrs.pop, spec.given)], attrs)
    except UnspecifiedError as error:
        raise OutsideError(f"input outside the assumption `{error.rule}`") from None


def _compare(
    library: SpecLibrary, ours: OurCall, outputs: Sequence[Array], test: TestCase
) -> tuple[Status, str]:
    case = case_of(library, ours)
    outside_if(case.broken == DTYPES_MATCH, "inputs of mixed dtypes")
    outside_if(case.broken == DTYPE_ALLOWED, f"the dtype {dtype_name(ours.inputs[0])}")
    if case.broken:
        return "disagrees", f"our spec refuses it, by the rule {case.broken}"
    expectation = Expectation(library, case)
    # A row names the conventions that matter; others come from steps, such as a float's integer_division.
    variant = variants(library.conventions(ours.op, gradient=False), ours.conventions)[0]
    outputs = _with_left_out(test, outputs, expectation.values(variant))
    judgement = judge_values(expectation, variant, outputs)
    if judgement.verdict == Verdict.PASS:
        return "interval", ""
    if judgement.verdict not in (Verdict.WRONG_SHAPE, Verdict.WRONG_DTYPE) and all(
        value is not None
        and value.floating
        and np.allclose(value.data, output.astype(np.float64), test.rtol, test.atol, equal_nan=True)
        for value, output in zip(expectation.values(variant), outputs, strict=True)
    ):
        return "tolerance", judgement.message
    return "disagrees", judgement.message
