"""Load and run a model. Reproducers hold copies of these functions."""

import ctypes
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime as ort
from onnxruntime.capi import onnxruntime_pybind11_state

from opconform.backends.onnx.schemas import dtype_named
from opconform.backends.protocol import Prepared, RefusedError
from opconform.spec.dtypes import ML_DTYPES, Array

# The runtime's exceptions have no common base of their own.
_NAMES = ("Fail", "InvalidArgument", "InvalidGraph", "InvalidProtobuf", "NotImplemented", "RuntimeException")
REFUSALS = (RuntimeError, *(getattr(onnxruntime_pybind11_state, name) for name in _NAMES))


def open_session(model: Path | bytes, optimise: bool, threads: int = 1) -> Any:
    options = ort.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Each of many open sessions would keep its arena.
    options.enable_cpu_mem_arena = False
    if not optimise:
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        return ort.InferenceSession(model, options, providers=["CPUExecutionProvider"], enable_fallback=False)
    except REFUSALS as error:
        raise RefusedError(str(error)) from None


def load_model(model: Path | bytes, optimise: bool = True, threads: int = 1) -> Prepared:
    session = open_session(model, optimise, threads)
    dtypes = {dtype_named(each.type) for each in [*session.get_inputs(), *session.get_outputs()]}

    def compute(feeds: Mapping[str, Array]) -> list[Array]:
        try:
            if not dtypes.isdisjoint(ML_DTYPES):
                return compute_from_bytes(session, feeds)
            results = session.run(None, feeds)
        except REFUSALS as error:
            raise RefusedError(str(error)) from None
        # A sequence, as the only output, stands for its tensors.
        return results[0] if len(results) == 1 and isinstance(results[0], list) else results

    return compute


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


def infer(model: bytes) -> list[tuple[str, tuple[int, ...] | None]]:
    """A session lists an unknown rank as it does a rank of 0. The length of a Shape tells them apart."""
    proto = onnx.load_model_from_string(model)
    names = [output.name for output in proto.graph.output]
    for name in names:
        proto.graph.node.append(onnx.helper.make_node("Shape", [name], [f"{name}_shape"]))
        proto.graph.output.add(name=f"{name}_shape")
    outputs = open_session(proto.SerializeToString(), optimise=False).get_outputs()
    types = []
    for output, rank in zip(outputs[: len(names)], outputs[len(names) :], strict=True):
        known = rank.shape == [len(output.shape)] and all(isinstance(size, int) for size in output.shape)
        types.append((dtype_named(output.type), tuple(output.shape) if known else None))
    return types
