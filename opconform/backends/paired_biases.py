"""For recurrent kernels that have one bias, where the specs have one for the input and one for the state."""

from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import Array


def input_biases(bias: Array) -> Array:
    return bias[..., : bias.shape[-1] // 2]


def _has_state_biases(call: Call) -> bool:
    bias = call.arguments(call.inputs, {})[1].get("bias")
    return bias is not None and bias.ndim > 0 and bool(bias[..., bias.shape[-1] // 2 :].any())


ONE_BIAS = Limit("the state has no bias of its own", _has_state_biases)
