"""Group, instance, batch, local response and mean-variance normalisation."""

import numpy as np

from opconform.backends.onnx.binding import OnnxBinding, fixed, single_precision
from opconform.backends.protocol import Call, Limit


def _has_other_epsilon(call: Call) -> bool:
    return bool(np.float32(call.attrs["epsilon"]) != np.float32(1e-9))


BINDINGS = (
    OnnxBinding(
        "group_norm",
        "GroupNormalization",
        "num_groups epsilon",
        body=("Mul", "Add"),
        limits=(single_precision("epsilon"),),
    ),
    OnnxBinding("instance_norm", "InstanceNormalization", "epsilon", limits=(single_precision("epsilon"),)),
    OnnxBinding(
        "batch_norm_training",
        "BatchNormalization",
        "epsilon momentum",
        fixed(training_mode=1),
        outputs=lambda **_: 3,
        limits=(
            single_precision("epsilon"),
            single_precision("momentum"),
            Limit("a vector is a batch with one channel", lambda call: call.inputs[0].ndim == 1),
        ),
        conventions={"tracked_variance": "biased"},
    ),
    OnnxBinding("local_response_norm", "LRN", "size alpha beta bias"),
    OnnxBinding(
        "mean_variance_norm",
        "MeanVarianceNormalization",
        "axes",
        opset=13,
        limits=(Limit("epsilon is always 1e-9", _has_other_epsilon),),
    ),
)
