"""Start OpenVINO. `compiling` imports it, so only a worker may import that."""

import os
from dataclasses import replace

from opconform.backends.protocol import Backend, Setup, UnavailableError

# The release that the shipped rules describe.
OPENVINO_VERSION = "2026.5.1"
# Importing the package sends an event, unless this is set first.
NO_TELEMETRY = {"OPENVINO_TELEMETRY_OPTOUT": "1"}
# Of the precisions that its documentation lists for the CPU. It runs other dtypes as float32 and int32.
DTYPES = ("float32", "int8", "int32", "uint8", "bool")
# The ops of our tables for which the ONNX frontend has no rule. Our shifts need BitShift of op set 28.
LACKING = {"BitCast", "BitShift", "CumProd", "Det", "Expm1", "Log1p"}
# With open sizes, the frontend or the plugin refuses these.
NEEDS_SHAPES = {
    *("Attention", "Compress", "Conv", "ConvInteger", "ConvTranspose", "GatherND", "GlobalLpPool", "GRU"),
    *("LRN", "LSTM", "NonMaxSuppression", "OneHot", "QLinearConv", "QLinearMatMul", "RNN", "RoiAlign"),
    *("DequantizeLinear", "RotaryEmbedding"),
}
# Constant scales become part of a kernel. Those that are fed go to the reference implementation.
ALSO_STATIC = {"QuantizeLinear"}
NEWEST_OPSET = 25
# Each generated kernel reserves several times the memory that it uses, and a long run makes thousands.
RESERVED_BYTES = 6 << 30


def start(setup: Setup) -> Backend:
    os.environ.update(NO_TELEMETRY)
    try:
        import openvino
    except ImportError as error:
        raise UnavailableError(
            f"OpenVINO cannot be imported ({error}). It is an optional extra: "
            'in a clone of opconform, run pip install ".[openvino]"'
        ) from error

    from opconform.backends.onnx.adapter import backend_of
    from opconform.backends.onnx.binding import standard_op_types
    from opconform.backends.onnx.opsets import USUAL
    from opconform.backends.onnx.runtime import OnnxRuntime, by_schema
    from opconform.backends.openvino import compiling
    from opconform.backends.openvino.sampling import sampled

    version, _, build = openvino.__version__.partition("-")
    runtime = OnnxRuntime(
        f"openvino {version}",
        compiling.load_model,
        range(USUAL, NEWEST_OPSET + 1),
        by_schema(standard_op_types() - LACKING, DTYPES),
        infer=compiling.infer,
        needs_shapes=NEEDS_SHAPES,
        also_static=ALSO_STATIC,
        environment=NO_TELEMETRY,
        prelude="import openvino",
        library_name=lambda value: "openvino.Core()" if value is compiling.CORE else None,
    )
    backend = backend_of(runtime, "openvino", version)
    return replace(
        backend,
        routes=tuple(map(sampled, backend.routes)),
        details={"build": build},
        pinned=version == OPENVINO_VERSION,
        reserved_bytes=RESERVED_BYTES,
    )
