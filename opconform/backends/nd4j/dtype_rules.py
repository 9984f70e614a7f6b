"""Where a Java class's dtype rule takes more than the spec does, by design."""

from opconform.backends.protocol import Limit

_ARITHMETIC = "add subtract multiply divide pow floor_divide remainder squared_difference"

# The rule of ours that it waives, why, and the ops.
_BY_DESIGN = (
    (
        "dtype_allowed",
        "ND4J computes on bool as on any number",
        f"{_ARITHMETIC} maximum minimum fmod less less_equal greater greater_equal abs negative sign square "
        "floor ceil round clip isnan isinf isfinite reduce_sum reduce_max reduce_min reduce_prod reduce_l1 "
        "reduce_sum_square argmax argmin cumulative_sum cumulative_prod top_k segment_sum bias_add "
        "max_pool2d",
    ),
    (
        "dtype_allowed",
        "the op takes integers of every type too",
        "reciprocal sqrt rsqrt log2 log10 atan2 relu relu6 leaky_relu log_softmax reduce_mean reduce_l2 "
        "reduce_logsumexp reduce_variance avg_pool2d resize_bilinear conv2d_transpose mse_loss "
        "binary_cross_entropy bce_with_logits",
    ),
    ("dtype_allowed", "a number other than 0 counts as true", "reduce_all reduce_any"),
    (
        "dtypes_match",
        "the op takes mixed dtypes",
        f"{_ARITHMETIC} prelu matmul bias_add conv2d conv2d_transpose mse_loss binary_cross_entropy "
        "bce_with_logits",
    ),
    (
        "input_count",
        "an attribute can be an input instead, or an input is optional",
        "reshape permute_dims squeeze expand_dims flip tile split pad take reduce_logsumexp cumulative_sum "
        "cumulative_prod top_k segment_sum batch_norm layer_norm resize_bilinear",
    ),
)


def waivers(op: str) -> list[Limit]:
    return [_waiver(rule, reason) for rule, reason, ops in _BY_DESIGN if op in ops.split()]


def _waiver(rule: str, reason: str) -> Limit:
    return Limit(reason, lambda call: call.broken == rule)
