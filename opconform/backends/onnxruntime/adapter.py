"""Start ONNX Runtime. The other modules of this package import it, so only a worker may import them."""

import os
from functools import partial

from opconform.backends.families import families
from opconform.backends.protocol import Backend, RouteKind, Setup, UnavailableError

# The release that the shipped rules describe.
ONNXRUNTIME_VERSION = "1.32.0"


def start(setup: Setup) -> Backend:
    # Before the import: `disable_telemetry_events` comes too late for the event that starting up sends.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnx
        import onnxruntime
    except ImportError as error:
        raise UnavailableError(
            f"ONNX Runtime cannot be imported ({error}). It is an optional extra: "
            'in a clone of opconform, run pip install ".[onnxruntime]"'
        ) from error

    from opconform.backends.onnxruntime import kernels
    from opconform.backends.onnxruntime.reproducer import reproducer
    from opconform.backends.onnxruntime.routes import routes

    onnxruntime.disable_telemetry_events()
    # A refusal comes back as an exception, and need not be printed too.
    onnxruntime.set_default_logger_severity(4)
    bindings = [each for family in families("opconform.backends.onnx.ops") for each in family.BINDINGS]
    lacks: dict[tuple[str, RouteKind], str] = {}
    for binding in bindings:
        no_kernel = f"the runtime has no kernel for {binding.op_type} in opset {kernels.OPSET}"
        lacks[binding.op, "forward"] = no_kernel
        lacks[binding.op, "gradient"] = "the runtime computes no gradients"
        lacks[binding.op, "infer"] = (
            "the length of a sequence is not inferred" if binding.sequence else no_kernel
        )
    return Backend(
        name="onnxruntime",
        version=onnxruntime.__version__,
        routes=tuple(route for binding in bindings for route in routes(binding)),
        details={"opset": str(kernels.OPSET), "onnx": onnx.__version__},
        lacks=lacks,
        unbound=lambda: sorted(set(kernels.by_op_type()) - {binding.op_type for binding in bindings}),
        pinned=onnxruntime.__version__ == ONNXRUNTIME_VERSION,
        reproducer=partial(reproducer, bindings),
    )
