"""Where a Java class's dtype rule takes more than the spec does, by design or because no caller can ask."""

from opconform.backends.protocol import Limit
from opconform.spec.inference import INPUT_COUNT

_ARITHMETIC = "add subtract multiply divide pow floor_divide remainder squared_difference"
_BITWISE = "bitwise_and bitwise_or bitwise_xor bitwise_left_shift bitwise_right_shift"

# The rule of ours that it waives, why, and the ops.
_BY_DESIGN = (
    (
        "dtype_allowed",
        "ND4J computes on bool as on any number",
        f"{_ARITHMETIC} maximum minimum fmod less less_equal greater greater_equal abs negative sign square "
        "floor ceil round clip isnan isinf isfinite reduce_sum reduce_max reduce_min reduce_prod reduce_l1 "
        "reduce_sum_square argmax argmin cumulative_sum cumulative_prod top_k segment_sum bias_add "
        "max_pool2d vecdot",
    ),
    (
        "dtype_allowed",
        "the op takes integers of every type too",
        "reciprocal sqrt rsqrt log2 log10 atan2 relu relu6 leaky_relu log_softmax reduce_mean reduce_l2 "
        "reduce_logsumexp reduce_variance avg_pool2d resize_bilinear conv2d_transpose mse_loss "
        "huber_loss binary_cross_entropy bce_with_logits",
    ),
    ("dtype_allowed", "a number other than 0 counts as true", "reduce_all reduce_any logical_not"),
    (
        "dtypes_match",
        "the op takes mixed dtypes",
        f"{_ARITHMETIC} prelu matmul bias_add mse_loss huber_loss binary_cross_entropy "
        "bce_with_logits conv1d conv2d conv3d conv2d_transpose conv3d_transpose",
    ),
    ("dtype_allowed", "SDBitwise checks the dtypes before it builds the op", _BITWISE),
    ("dtypes_match", "SDBitwise checks the dtypes before it builds the op", _BITWISE),
)
# The spec of softmax_grad has SoftmaxBp's dtype rule, with its count of inputs.
_COUNTS_ITS_INPUTS = "softmax_grad"


def waivers(op: str) -> list[Limit]:
    by_design = [_waiver(rule, reason) for rule, reason, ops in _BY_DESIGN if op in ops.split()]
    if op == _COUNTS_ITS_INPUTS:
        return by_design
    reason = "SameDiff passes one dtype for each input that the op was built with"
    return [*by_design, _waiver(INPUT_COUNT, reason, internal=True)]


def _waiver(rule: str, reason: str, internal: bool = False) -> Limit:
    return Limit(reason, lambda call: call.broken == rule, internal)
