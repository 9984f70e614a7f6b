"""The rows for batch, group, instance, local response and mean-variance normalisation."""

from opconform.backends.onnx.importing.calls import (
    Operand,
    OurCall,
    Row,
    call,
    in_shape,
    outside_if,
)
from opconform.spec.dtypes import Array, Shape


def _batch_norm(
    *inputs: Array, epsilon: float, momentum: float, training_mode: int, opset: int, num_outputs: int
) -> OurCall:
    outside_if(opset < 14 and num_outputs > 1, "training before op set 14")
    if not training_mode:
        return call("batch_norm", *inputs, epsilon=epsilon)
    ours = call("batch_norm_training", *inputs, epsilon=epsilon, momentum=momentum)
    return ours.following(tracked_variance="biased")


def _group_norm(
    x: Array, scale: Array, bias: Array, *, num_groups: int, epsilon: float, opset: int
) -> OurCall:
    parameters: list[Operand] = [scale, bias]
    # Before op set 21 it had a scale and a bias for each group, and not for each channel.
    if opset < 21 and scale.size != x.shape[1]:
        shape = (num_groups, x.shape[1] // num_groups)
        spread = (
            call("broadcast_to", in_shape(each, (num_groups, 1)), shape=shape) for each in (scale, bias)
        )
        parameters = [call("reshape", each, shape=x.shape[1:2]) for each in spread]
    return call("group_norm", x, *parameters, num_groups=num_groups, epsilon=epsilon)


def _lrn(x: Array, *, size: int, alpha: float, beta: float, bias: float) -> OurCall:
    return call("local_response_norm", x, size=size, alpha=alpha, beta=beta, bias=bias)


def _mean_variance_norm(x: Array, *, axes: Shape, epsilon: float) -> OurCall:
    return call("mean_variance_norm", x, axes=axes or tuple(range(x.ndim)), epsilon=epsilon)


ROWS: dict[str, Row] = {
    "BatchNormalization": _batch_norm,
    "GroupNormalization": _group_norm,
    "InstanceNormalization": lambda *inputs, epsilon: call("instance_norm", *inputs, epsilon=epsilon),
    "LRN": _lrn,
    "MeanVarianceNormalization": _mean_variance_norm,
}
