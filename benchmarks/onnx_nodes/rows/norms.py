"""The rows for batch, group, instance, local response and mean-variance normalisation."""

from benchmarks.onnx_nodes.calls import OurCall, Row, call
from opconform.spec.dtypes import Array, Shape


def _batch_norm(*inputs: Array, epsilon: float, momentum: float, training_mode: int) -> OurCall:
    if not training_mode:
        return call("batch_norm", *inputs, epsilon=epsilon)
    ours = call("batch_norm_training", *inputs, epsilon=epsilon, momentum=momentum)
    return ours.following(tracked_variance="biased")


def _group_norm(*inputs: Array, num_groups: int, epsilon: float) -> OurCall:
    return call("group_norm", *inputs, num_groups=num_groups, epsilon=epsilon)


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
