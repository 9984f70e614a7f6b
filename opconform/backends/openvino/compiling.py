"""Compile and run a model. Reproducers hold copies of these functions."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ml_dtypes
import openvino

from opconform.backends.protocol import Prepared, RefusedError
from opconform.spec.dtypes import Array, Shape

CONFIG = {
    # By default a CPU that can computes in bfloat16, and quantises what it multiplies by integer weights.
    "INFERENCE_PRECISION_HINT": "f32",
    "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
    # With no stream it computes in the caller's thread, and starts none that a fork would lose. A stream of
    # one thread would also drop the errors of a model with open sizes, and return an empty tensor.
    "NUM_STREAMS": 0,
    "INFERENCE_NUM_THREADS": 1,
    # Or every worker would run on the first core.
    "ENABLE_CPU_PINNING": False,
}
# What an error has before its reason, once for each layer that it came through.
WRAPPING = (
    r"Exception from \S+|Check 'false' failed at \S+|FrontEnd API failed with \w+:|-- \S+ with a message:"
    r"|Model wasn't fully converted\.( Failed operations detailed log:)?|While validating ONNX node '.*?':"
)
# One for the process, since each would load the CPU plugin again.
CORE = openvino.Core()


def reason(error: Exception) -> str:
    return " ".join(re.sub(WRAPPING, "", str(error)).split())


def read(model: Path | bytes) -> Any:
    try:
        return CORE.read_model(model=model)
    except RuntimeError as error:
        raise RefusedError(reason(error)) from None


def load_model(model: Path | bytes) -> Prepared:
    parsed = read(model)
    try:
        compiled = CORE.compile_model(parsed, "CPU", CONFIG)
        request = compiled.create_infer_request()
    except RuntimeError as error:
        raise RefusedError(reason(error)) from None
    # A hint is dropped silently where it cannot be followed.
    if (precision := compiled.get_property("INFERENCE_PRECISION_HINT")) != openvino.Type.f32:
        raise ValueError(f"OpenVINO was asked to compute in f32, and chose {precision}")

    def compute(feeds: Mapping[str, Array]) -> list[Array]:
        # A port also has the names of the tensors that were found to be the same as it.
        given = {port: feeds[name] for port in compiled.inputs for name in port.names & feeds.keys()}
        try:
            request.infer(given, share_outputs=True)
        except RuntimeError as error:
            raise RefusedError(reason(error)) from None
        return [copied(tensor) for tensor in request.output_tensors]

    return compute


def copied(tensor: Any) -> Array:
    """NumPy sees the bits of bfloat16 as float16."""
    array = tensor.data.copy()
    return array.view(ml_dtypes.bfloat16) if tensor.element_type == openvino.Type.bf16 else array


def infer(model: bytes) -> list[tuple[str | None, Shape | None]]:
    types = []
    for port in read(model).outputs:
        element, shape = port.get_element_type(), port.get_partial_shape()
        dtype = None if element.is_dynamic() else element.to_dtype().name
        types.append((dtype, tuple(shape.to_shape()) if shape.is_static else None))
    return types
