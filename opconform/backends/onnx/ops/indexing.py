"""Gathers, scatters, padding, and ops that filter or make a tensor."""

import numpy as np

from opconform.backends.onnx.binding import OnnxBinding, int64
from opconform.backends.protocol import Limit

_FIRST = {"tie_index": "first"}
_NO_MEAN = Limit("the reduction mean needs op set 29", lambda call: call.attrs.get("reduction") == "mean")

BINDINGS = (
    OnnxBinding(
        "pad",
        "Pad",
        "mode",
        inputs=lambda x, pads, mode, constant_value: [x, int64(pads), np.array(constant_value, x.dtype)],
        limits=(Limit("Pad has no symmetric mode", lambda call: call.attrs["mode"] == "symmetric"),),
        options=("mode=edge", "mode=wrap", "negative_pads"),
    ),
    OnnxBinding("gather_nd", "GatherND", "batch_dims"),
    OnnxBinding("scatter_nd", "ScatterND", "reduction", limits=(_NO_MEAN,)),
    OnnxBinding("gather_elements", "GatherElements", "axis"),
    OnnxBinding("scatter_elements", "ScatterElements", "axis reduction", limits=(_NO_MEAN,)),
    OnnxBinding("argmax", "ArgMax", "axis keepdims select_last_index", conventions=_FIRST),
    OnnxBinding("argmin", "ArgMin", "axis keepdims select_last_index", conventions=_FIRST),
    OnnxBinding("nonzero", "NonZero"),
    OnnxBinding("compress", "Compress", "axis"),
    OnnxBinding("unique", "Unique", "sorted axis", outputs=lambda **_: 4),
    OnnxBinding(
        "reverse_sequence",
        "ReverseSequence",
        "batch_axis time_axis",
        limits=(
            Limit(
                "the axes are the first two",
                lambda call: (
                    not call.broken and {call.attrs["batch_axis"], call.attrs["time_axis"]} != {0, 1}
                ),
            ),
        ),
    ),
    OnnxBinding("flatten", "Flatten", "axis"),
    OnnxBinding("shape_of", "Shape", "start end"),
    OnnxBinding("arange", "Range"),
    OnnxBinding(
        "full",
        "ConstantOfShape",
        inputs=lambda fill_value, shape: [int64(shape)],
        from_inputs=lambda fill_value: {"value": fill_value.reshape(1)},
        variable="T2",
        reads_values=True,
    ),
    OnnxBinding("eye", "EyeLike", "k", variable="T1"),
)
