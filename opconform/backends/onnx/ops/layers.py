"""Matrix products and normalisation."""

import numpy as np

from opconform.backends.onnx.binding import OnnxBinding, single_precision
from opconform.backends.protocol import Call, Limit


def _needs_epsilon(call: Call) -> bool:
    if call.broken:
        return False
    squares = np.square(call.inputs[0].astype(np.float64)).sum(call.attrs["axis"])
    # Where all are zero, ONNX too defines the result as zero.
    return bool(((squares < call.attrs["epsilon"]) & call.inputs[0].any(call.attrs["axis"])).any())


def _is_one_channel(call: Call) -> bool:
    x, *parameters = call.inputs
    return x.ndim == 1 and all(each.shape == (1,) for each in parameters)


def _parameters_broadcast(call: Call) -> bool:
    x, *parameters = call.inputs
    return call.broken == "parameters_match" and all(
        each.ndim <= x.ndim
        and all(a in (1, b) for a, b in zip(each.shape[::-1], x.shape[::-1], strict=False))
        for each in parameters
    )


BINDINGS = (
    OnnxBinding("matmul", "MatMul", static=True),
    OnnxBinding(
        "batch_norm",
        "BatchNormalization",
        "epsilon",
        limits=(
            single_precision("epsilon"),
            Limit("a vector is a batch with one channel", _is_one_channel),
        ),
    ),
    OnnxBinding(
        "layer_norm",
        "LayerNormalization",
        "axis epsilon",
        static=True,
        limits=(
            single_precision("epsilon"),
            Limit("the scale and the bias may broadcast", _parameters_broadcast),
        ),
    ),
    OnnxBinding(
        "l2_normalize",
        "LpNormalization",
        "axis",
        limits=(Limit("LpNormalization has no epsilon to put under a small norm", _needs_epsilon),),
        reads_values=True,
    ),
)
