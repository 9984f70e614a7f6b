"""A walk through an ONNX model that finds each node's calls, with their shapes.

A shape may follow from values, as Reshape's does. So the reference computes the tensors that lead to such a
value. Of all the others, which are most of a model's work and weights, only the types are followed.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
from onnx import NodeProto

from opconform.backends.onnx.importing import Model, OutsideError, inputs_of, is_random, op_of, translate
from opconform.backends.onnx.importing.building import hollow
from opconform.backends.onnx.importing.calls import outside_if
from opconform.backends.onnx.importing.inferred import inferred_outputs, whole_types
from opconform.backends.onnx.importing.table import FIRST_READ
from opconform.backends.onnx.importing.translating import row_of
from opconform.cases.npy import MAX_RANK, size_problem
from opconform.graphs.graph import Graph
from opconform.judge.expectation import variants
from opconform.reference.engine import forward
from opconform.reference.value import Mode
from opconform.spec.dtypes import ALL_DTYPES, FLOATS, NUMPY_DTYPES, Array, TensorType, dtype_name
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary

# Their results follow from their inputs' shapes.
_OF_SHAPES = ("Shape", "Size")
# NumPy cannot make even an array without memory that is much larger.
_MOST_ELEMENTS = 1 << 48


class UnknownInputError(OutsideError):
    """A node whose input comes from one that we could not follow."""


def traced(
    library: SpecLibrary, model: Model, feeds: Mapping[str, Array]
) -> Iterator[tuple[NodeProto, Graph | OutsideError]]:
    """Each node with its calls, or with the reason why it has none."""
    needed = _values_needed(model)
    readers = Counter(name for node in model.nodes for name in inputs_of(node))
    types = {name: model.constants.type_of(name) for name in model.constants}
    types |= {name: TensorType(dtype_name(array), array.shape) for name, array in feeds.items()}
    declared, known = _declared_types(model, feeds), dict(feeds)
    for node in model.nodes:
        names = inputs_of(node)
        values = {name: known[name] for name in names if name in known}
        values |= {
            name: model.constants[name] for name in names if name in model.constants and name in needed
        }
        try:
            graph = _translated(library, model, node, types, values)
        except OutsideError as error:
            yield node, error
            if all(name in types for name in names):
                types |= inferred_outputs(model, node, {name: types[name] for name in names}, values)
            types |= {name: declared[name] for name in node.output if name in declared and name not in types}
            # A size that follows from floats, such as the length of speech, varies anyway. So zeros will do.
            held = [name for name in node.output if _can_be_held(types.get(name))]
            known |= {name: hollow(types[name]) for name in held if types[name].dtype in FLOATS}
        else:
            yield node, graph
            types |= {name: graph.types[name] for name in graph.outputs}
            if not needed.isdisjoint(graph.outputs) and values.keys() >= set(graph.inputs):
                known |= _computed(library, graph, values)
        for name in names:
            readers[name] -= 1
            if not readers[name]:
                known.pop(name, None)


def _read_by(node: NodeProto) -> list[str]:
    """The inputs whose values decide a node's calls."""
    return [name for name in node.input[FIRST_READ.get(op_of(node), len(node.input)) :] if name]


def _values_needed(model: Model) -> set[str]:
    needed: set[str] = set()
    for node in reversed(model.nodes):
        needed.update(_read_by(node))
        if not (needed.isdisjoint(node.output) or op_of(node) in _OF_SHAPES or is_random(node)):
            needed.update(filter(None, node.input))
    return needed


def _declared_types(model: Model, feeds: Mapping[str, Array]) -> dict[str, TensorType]:
    """What the file says of its tensors, which is all that is known after an op of a runtime's own."""
    dims = {
        dim: size
        for x in model.inputs
        for dim, size in zip(x.dims or (), feeds[x.name].shape, strict=True)
        if isinstance(dim, str)
    }
    return whole_types([*model.proto.graph.value_info, *model.proto.graph.output], dims)


def _can_be_held(of: TensorType | None) -> bool:
    if of is None or of.dtype not in ALL_DTYPES or len(of.shape) > MAX_RANK:
        return False
    return math.prod(size or 1 for size in of.shape) <= _MOST_ELEMENTS


def _translated(
    library: SpecLibrary,
    model: Model,
    node: NodeProto,
    types: Mapping[str, TensorType],
    values: Mapping[str, Array],
) -> Graph:
    # An op with no spec is named as that, whatever is known of its inputs.
    row_of(node)
    names = inputs_of(node)
    if not (all(name in types for name in names) and all(name in values for name in _read_by(node))):
        raise UnknownInputError
    outside_if(any(types[name].dtype not in ALL_DTYPES for name in names), "a dtype that no spec has")
    outside_if(not all(_can_be_held(types[name]) for name in names), "a tensor past the limits of size")
    unknown = {name: hollow(types[name]) for name in names if name not in values}
    return translate(library, model, node, {**values, **unknown}, unknown)


@np.errstate(all="ignore")
def _computed(library: SpecLibrary, graph: Graph, inputs: Mapping[str, Array]) -> dict[str, Array]:
    """The graph's outputs, or none if the reference cannot compute them."""
    arrays = {**inputs, **graph.constants}
    for node in graph.nodes:
        if any(size_problem(graph.types[name].shape) for name in (*node.inputs, *node.outputs)):
            return {}
        variant = variants(library.conventions(node.op, gradient=False), node.conventions)[0]
        spec, operands = library[node.op].taking(node.given), [arrays[name] for name in node.inputs]
        try:
            results = forward(library, spec, operands, node.attrs, Mode(dict(variant)))
        except UsageError:
            return {}
        for name, y in zip(node.outputs, results, strict=True):
            arrays[name] = np.asarray(y.data).astype(NUMPY_DTYPES[y.dtype])
    return {name: arrays[name] for name in graph.outputs}
