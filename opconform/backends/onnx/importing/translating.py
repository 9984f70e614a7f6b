"""One ONNX node as a graph of our ops: its row is called, with the node's attributes in their newest form."""

import inspect
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from onnx import NodeProto, defs

from opconform.backends.onnx.importing.building import built
from opconform.backends.onnx.importing.calls import InvalidNodeError, OutsideError, Row, outside_if
from opconform.backends.onnx.importing.model import Model
from opconform.backends.onnx.importing.nodes import (
    attribute_value,
    attributes_of,
    domain_named,
    is_random,
    op_of,
)
from opconform.backends.onnx.importing.table import BECAME_INPUTS, TABLE
from opconform.graphs.graph import Graph
from opconform.spec.dtypes import ALL_DTYPES, Array, dtype_name
from opconform.spec.library import SpecLibrary


def translate(
    library: SpecLibrary,
    model: Model,
    node: NodeProto,
    arrays: Mapping[str, Array],
    unknown: Collection[str] = (),
) -> Graph:
    """The node on these inputs. Raises OutsideError if our specs do not say what it gives.

    The graph's inputs are those that stay tensors. It may lack an output that nothing in the model uses.
    The arrays named in `unknown` have the right types, but not the right values.
    """
    row = row_of(node)
    # The builder knows an input by its identity, and one array may stand for several.
    inputs = {name: arrays[name].view() for name in node.input if name}
    outside_if(any(dtype_name(x) not in ALL_DTYPES for x in inputs.values()), "a dtype that no spec has")
    try:
        operands, attrs = _arguments(model, node, [inputs.get(name) for name in node.input])
        result = row(*operands, **attrs)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        # Rows are written for valid nodes, and a file may hold any inputs and attributes.
        raise InvalidNodeError(f"inputs or attributes that {node.op_type} does not take ({error})") from error
    return built(library, result, inputs, node.output, model.used, unknown)


def row_of(node: NodeProto) -> Row:
    outside_if(is_random(node), "random numbers")
    if op_of(node) not in TABLE:
        raise OutsideError(f"the op {op_of(node)}")
    return TABLE[op_of(node)]


def _arguments(model: Model, node: NodeProto, inputs: Sequence[Any]) -> tuple[list[Any], dict[str, Any]]:
    op, domain = op_of(node), domain_named(node.domain)
    given, operands = attributes_of(node), list(inputs)
    while operands and operands[-1] is None:
        operands.pop()
    if moved := [name for name in BECAME_INPUTS.get(op, ()) if name in given]:
        operands[1:] = [np.array(given.pop(name)) if name in moved else None for name in BECAME_INPUTS[op]]
    defaults, keywords = _defaults(node.op_type, domain, model.opsets[domain]), _keywords(op)
    for name, value in given.items():
        outside_if(name not in keywords and value != defaults.get(name), f"`{name}`")
    attrs = {**keywords, **defaults, "opset": model.opsets[domain], **given, "num_outputs": len(node.output)}
    return operands, {name: attrs[name] for name in keywords}


@cache
def _keywords(op: str) -> dict[str, Any]:
    """The attributes that the op's row names, each with the row's own default or None."""
    parameters = inspect.signature(TABLE[op]).parameters.values()
    return {
        each.name: None if each.default is each.empty else each.default
        for each in parameters
        if each.kind == each.KEYWORD_ONLY
    }


@cache
def _defaults(op_type: str, domain: str, opset: int) -> dict[str, Any]:
    """An attribute that came in a later op set has the default that it came with."""
    if not defs.has(op_type, domain):
        return {}
    schemas = [defs.get_schema(op_type, domain=domain)]
    if defs.has(op_type, opset, domain):
        schemas.append(defs.get_schema(op_type, opset, domain))
    return {
        name: attribute_value(attribute.default_value)
        for schema in schemas
        for name, attribute in schema.attributes.items()
        if attribute.default_value.type
    }
