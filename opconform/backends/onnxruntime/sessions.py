"""Build and run a model of one node. Reproducers hold copies of these functions."""

import ctypes
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
import onnxruntime as ort

from opconform.backends.onnx.protos import Operand
from opconform.backends.onnx.schemas import dtype_named
from opconform.spec.dtypes import Array


def open_session(
    nodes: Sequence[Any],
    inputs: Sequence[Any],
    constants: Mapping[str, Array],
    opset: int,
    optimise: bool,
    threads: int = 1,
) -> Any:
    outputs = [onnx.ValueInfoProto(name=name) for node in nodes for name in node.output]
    initializers = [onnx.numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = onnx.helper.make_graph(nodes, "case", inputs, outputs, initializers)
    model = onnx.helper.make_model_gen_version(graph, opset_imports=[onnx.helper.make_opsetid("", opset)])
    model.opset_import.extend(onnx.helper.make_opsetid(node.domain, 1) for node in nodes if node.domain)
    options = ort.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Each of many open sessions would keep its arena.
    options.enable_cpu_mem_arena = False
    if not optimise:
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    return ort.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"], enable_fallback=False
    )


def compute(session: Any, feeds: Mapping[str, Operand]) -> list[Array]:
    results = session.run(None, feeds)
    return results[0] if isinstance(results[0], list) else results


def compute_from_bytes(session: Any, feeds: Mapping[str, Any]) -> list[Array]:
    """`run` converts only NumPy's own dtypes. The others go as ONNX stores them, 4-bit elements in pairs."""
    # A value borrows the memory of its array.
    buffers, values = [], {}
    for name, array in feeds.items():
        proto = onnx.numpy_helper.from_array(array)
        contents = bytearray(proto.raw_data.ljust(array.nbytes, b"\0"))
        buffers.append(np.frombuffer(contents, f"u{array.itemsize}").reshape(array.shape))
        values[name] = ort.OrtValue.ortvalue_from_numpy_with_onnx_type(buffers[-1], proto.data_type)
    results = []
    for value in session.run_with_ort_values(None, values):
        stored = ctypes.string_at(value.data_ptr(), value.tensor_size_in_bytes())
        proto = onnx.TensorProto(data_type=value.element_type(), dims=value.shape(), raw_data=stored)
        results.append(onnx.numpy_helper.to_array(proto))
    return results


def inferred(session: Any) -> list[tuple[str, tuple[int, ...] | None]]:
    outputs = session.get_outputs()
    count = len(outputs) // 2
    types = []
    for output, rank in zip(outputs[:count], outputs[count:], strict=True):
        known = rank.shape == [len(output.shape)] and all(isinstance(size, int) for size in output.shape)
        types.append((dtype_named(output.type), tuple(output.shape) if known else None))
    return types
