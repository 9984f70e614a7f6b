"""Start ONNX Runtime. The other modules of this package import it, so only a worker may import them."""

import os
from dataclasses import replace
from functools import partial

from opconform.backends.protocol import Backend, Setup, UnavailableError
from opconform.backends.threads import Threads

# The release that the shipped rules describe.
ONNXRUNTIME_VERSION = "1.32.0"
# Set before the import: `disable_telemetry_events` comes too late for the event that starting up sends.
NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1"}
# The runtime splits work by its estimated cost, and only the dearest unary ops reach that below this size.
THREADS = Threads(3, 16_384)


def start(setup: Setup) -> Backend:
    os.environ.update(NO_TELEMETRY)
    try:
        import onnx
        import onnxruntime
    except ImportError as error:
        raise UnavailableError(
            f"ONNX Runtime cannot be imported ({error}). It is an optional extra: "
            'in a clone of opconform, run pip install ".[onnxruntime]"'
        ) from error

    from opconform.backends.onnx.adapter import backend_of
    from opconform.backends.onnx.opsets import USUAL
    from opconform.backends.onnx.runtime import OnnxRuntime
    from opconform.backends.onnxruntime import kernels, sessions

    onnxruntime.disable_telemetry_events()
    # A refusal comes back as an exception, and need not be printed too.
    onnxruntime.set_default_logger_severity(4)
    runtime = OnnxRuntime(
        f"onnxruntime {onnxruntime.__version__}",
        sessions.load_model,
        range(USUAL, kernels.OPSET + 1),
        kernels.dtypes,
        unoptimised=partial(sessions.load_model, optimise=False),
        infer=sessions.infer,
        converts=False,
        environment=NO_TELEMETRY,
        threads=THREADS,
        call_opset=kernels.OPSET,
    )
    return replace(
        backend_of(runtime, "onnxruntime", onnxruntime.__version__),
        details={"opset": str(kernels.OPSET), "onnx": onnx.__version__},
        unbound=lambda: sorted(set(kernels.by_op_type()) - {row.op_type for row in runtime.bindings}),
        pinned=onnxruntime.__version__ == ONNXRUNTIME_VERSION,
    )
