"""Opens an ONNX file, or says what is wrong with it."""

import stat
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.inliner
from google.protobuf.message import DecodeError

from opconform.backends.onnx.importing.model import Model, ModelInput
from opconform.backends.onnx.importing.nodes import (
    attribute_value,
    domain_named,
    inputs_of,
    name_of,
    op_of,
    subgraphs_of,
    with_nested,
)
from opconform.backends.onnx.importing.weights import (
    DamagedError,
    Stored,
    Weights,
    check_tensor,
    dtype_of,
    external_files,
)
from opconform.spec.errors import UsageError

# Protobuf's own limit. A larger model keeps its weights in external files.
MAX_FILE_BYTES = (1 << 31) - 1
MAX_NODES = 200_000
# Before it, ops did not broadcast as NumPy does.
OLDEST_OPSET = 7
_MOST_NAMED = 6
_CONSTANT_DTYPES = {"value_float": np.float32, "value_int": np.int64, "value_string": object}


def read_model(path: Path | str) -> Model:
    path = Path(path)
    try:
        return _model(_parsed(path), path)
    except DamagedError as error:
        raise UsageError(f"{path}: {error}") from None


def model_of(proto: onnx.ModelProto) -> Model:
    """As `read_model`, for a model in memory."""
    return _model(proto, None)


def _parsed(path: Path) -> onnx.ModelProto:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise DamagedError("is not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise DamagedError(
                f"has {status.st_size:,} bytes, past ONNX's limit of 2 GiB; save its weights as external data"
            )
        content = path.read_bytes()
    except OSError as error:
        raise DamagedError(f"cannot be read: {error.strerror}") from None
    if not content:
        raise DamagedError("is empty")
    if content.startswith(b"version https://git-lfs"):
        raise DamagedError("is a Git LFS pointer, not the model: run `git lfs pull`")
    try:
        return onnx.load_model_from_string(content)
    except (DecodeError, UnicodeDecodeError):
        raise DamagedError("is not an ONNX model, or is damaged or cut short") from None


def _model(proto: onnx.ModelProto, path: Path | None) -> Model:
    if not proto.graph.output:
        raise DamagedError("has no graph with outputs, so it is not an ONNX model or is cut short")
    _check_names(proto)
    if _node_count(proto) > MAX_NODES:
        raise DamagedError(f"has more nodes than the limit of {MAX_NODES:,}")
    proto = _inlined(proto)
    graph, opsets = proto.graph, _opsets(proto)
    files = [path.absolute()] if path else []
    for name, tensor in _stored_tensors(graph):
        check_tensor(name, tensor, path)
        files += external_files(name, tensor, path)
    stored = list(_initializers(graph))
    initialized = {name for name, _ in stored}
    inputs = tuple(_input(declared) for declared in graph.input if declared.name not in initialized)
    stored += [_constant(node) for node in graph.node if op_of(node) == "Constant"]
    nodes = [node for node in graph.node if op_of(node) != "Constant"]
    outputs = tuple(dict.fromkeys(y.name for y in graph.output))
    ordered = _in_order(nodes, [*(x.name for x in inputs), *(name for name, _ in stored)], outputs)
    weights = Weights(dict(stored), path)
    return Model(path, proto, ordered, inputs, outputs, weights, opsets, tuple(dict.fromkeys(files)))


def _check_names(proto: onnx.ModelProto) -> None:
    """Protobuf gives bytes for text that is not UTF-8."""
    graph = proto.graph
    names = [each.name for each in (*graph.input, *graph.output, *graph.initializer)]
    names += [each.domain for each in proto.opset_import]
    names += [dim.dim_param for x in graph.input for dim in x.type.tensor_type.shape.dim]
    for nodes in (graph.node, *(function.node for function in proto.functions)):
        for node in with_nested(nodes):
            names += [node.name, node.op_type, node.domain, *node.input, *node.output]
            names += [attribute.name for attribute in node.attribute]
    for name in names:
        if not isinstance(name, str):
            raise DamagedError(f"is damaged: the name {name[:60]!r} is not text")


def _opsets(proto: onnx.ModelProto) -> dict[str, int]:
    opsets = {domain_named(each.domain): each.version for each in proto.opset_import}
    for node in proto.graph.node:
        if domain_named(node.domain) not in opsets:
            domain = node.domain or "ai.onnx"
            raise DamagedError(f"has no op set for the domain {domain!r} of the node {name_of(node)!r}")
    version, newest = opsets.get("", OLDEST_OPSET), onnx.defs.onnx_opset_version()
    if version < OLDEST_OPSET:
        raise DamagedError(
            f"has op set {version}, and the oldest that is read is {OLDEST_OPSET}: see onnx.version_converter"
        )
    if version > newest:
        raise DamagedError(f"has op set {version}, but onnx {onnx.__version__} ends at {newest}: upgrade it")
    return opsets


def _node_count(proto: onnx.ModelProto) -> int:
    """As it will be once functions are inlined, which a few that call each other twice make enormous."""

    def called(nodes: Any) -> list[tuple[str, str, str]]:
        return [(node.domain, node.op_type, node.overload) for node in with_nested(nodes)]

    bodies = {(each.domain, each.name, each.overload): called(each.node) for each in proto.functions}
    counts: dict[tuple[str, str, str], int] = {}
    try:
        for op in TopologicalSorter(bodies).static_order():
            counts[op] = min(1 + sum(counts[step] for step in bodies.get(op, ())), MAX_NODES + 1)
    except CycleError as error:
        raise DamagedError(f"its function {error.args[1][0][1]!r} calls itself") from None
    return sum(counts.get(op, 1) for op in called(proto.graph.node))


def _inlined(proto: onnx.ModelProto) -> onnx.ModelProto:
    if not proto.functions:
        return proto
    try:
        return onnx.inliner.inline_local_functions(proto)
    except (RuntimeError, ValueError, onnx.checker.ValidationError) as error:
        raise DamagedError(f"its functions cannot be inlined: {error}") from None


def _initializers(graph: onnx.GraphProto) -> Iterator[tuple[str, Stored]]:
    yield from ((tensor.name, tensor) for tensor in graph.initializer)
    yield from ((tensor.values.name, tensor) for tensor in graph.sparse_initializer)


def _stored_tensors(graph: onnx.GraphProto) -> Iterator[tuple[str, Stored]]:
    """Wherever they are, since a runtime reads the external data of any of them."""
    yield from _initializers(graph)
    for node in with_nested(graph.node):
        for subgraph in subgraphs_of(node):
            yield from _initializers(subgraph)
        for attribute in node.attribute:
            single = [getattr(attribute, kind) for kind in ("t", "sparse_tensor") if attribute.HasField(kind)]
            for tensor in (*single, *attribute.tensors, *attribute.sparse_tensors):
                yield name_of(node), tensor


def _constant(node: onnx.NodeProto) -> tuple[str, Stored]:
    try:
        (name,), (attribute,) = node.output, node.attribute
        value = attribute_value(attribute)
        if isinstance(value, Stored):
            return name, value
        dtype = _CONSTANT_DTYPES[attribute.name.removesuffix("s")]
        return name, onnx.numpy_helper.from_array(np.array(value, dtype))
    except (KeyError, TypeError, ValueError, NotImplementedError):
        raise DamagedError(f"the Constant {name_of(node)!r} must have one value and one output") from None


def _input(declared: onnx.ValueInfoProto) -> ModelInput:
    name, tensor = declared.name, declared.type.tensor_type
    if not declared.type.HasField("tensor_type"):
        return ModelInput(name, (declared.type.WhichOneof("value") or "untyped").removesuffix("_type"), None)
    dims = tuple(_dim(dim, f"{name}:{axis}") for axis, dim in enumerate(tensor.shape.dim))
    return ModelInput(name, dtype_of(tensor.elem_type), dims if tensor.HasField("shape") else None)


def _dim(dim: Any, unnamed: str) -> int | str:
    """Some exporters write an open dim as -1 or as a question mark."""
    if dim.HasField("dim_value") and dim.dim_value >= 0:
        return dim.dim_value
    return unnamed if dim.dim_param in ("", "?", "None", "-1") else dim.dim_param


def _in_order(
    nodes: Sequence[onnx.NodeProto], sources: Sequence[str], outputs: Sequence[str]
) -> tuple[onnx.NodeProto, ...]:
    """The file's own order is kept if it is topological."""
    # By tensor, the position of the node that makes it, or -1 for an input or a constant.
    makers: dict[str, int] = {}
    made = [(name, position) for position, node in enumerate(nodes) for name in node.output if name]
    for name, position in [*((name, -1) for name in sources), *made]:
        if name in makers:
            by = f", the second time by the node {name_of(nodes[position])!r}" if position >= 0 else ""
            raise DamagedError(f"the tensor {name!r} is made twice{by}")
        makers[name] = position
    for name in outputs:
        if name not in makers:
            raise DamagedError(f"nothing makes the output {name!r}")
    before = {position: _makers_of(node, makers) for position, node in enumerate(nodes)}
    if all(earlier < position for position, each in before.items() for earlier in each):
        return tuple(nodes)
    try:
        return tuple(nodes[position] for position in TopologicalSorter(before).static_order())
    except CycleError as error:
        names = [repr(name_of(nodes[position])) for position in error.args[1]]
        shown = names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 1], "...", names[-1]]
        raise DamagedError(f"its graph has a cycle: {' -> '.join(shown)}") from None


def _makers_of(node: onnx.NodeProto, makers: Mapping[str, int]) -> list[int]:
    names = inputs_of(node)
    for name in names:
        if name not in makers:
            raise DamagedError(f"nothing makes the tensor {name!r}, which the node {name_of(node)!r} reads")
    return [makers[name] for name in names if makers[name] >= 0]
