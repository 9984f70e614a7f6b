"""Why an op has no route. The adapter takes out of these lists whatever it does reach."""

from collections.abc import Iterable

from opconform.backends.protocol import RouteKind

ABSENT = """
    raster sign log2 log10 expm1 tan asin acos atan sinh cosh asinh acosh atanh erfc trunc isnan isinf atan2
    logical_xor bitwise_and bitwise_or bitwise_xor selu reduce_any reduce_logsumexp reduce_variance
    cumulative_prod sort roll tril triu mse_loss
"""
REASONS: dict[RouteKind, dict[str, str]] = {
    "forward": {
        "libnnacl exports no kernel for it": ABSENT,
        "libnnacl infers its shape, but its kernel is only built into MindSpore Lite": """
            equal not_equal less less_equal greater greater_equal where prelu log_softmax reduce_l1 argmax
            argmin cumulative_sum concat stack flip pad scatter_nd space_to_depth depth_to_space bias_add
            conv2d conv2d_transpose batch_norm layer_norm l2_normalize resize_nearest resize_bilinear
            softmax_cross_entropy sgd_momentum_step
        """,
        "GatherNd only copies from offsets that its caller has worked out": "gather_nd",
    },
    "infer": {
        "libnnacl infers no op type that matches it": f"""
            {ABSENT} softmax_grad div_neg_square mul_div_neg_square celu mish softsign hard_shrink soft_shrink
            bce_with_logits rmsprop_step
        """,
        "its op type has no reduction attribute, and always returns one element": "softmax_cross_entropy",
        "its op type updates the inputs in place, and returns a placeholder": "sgd_momentum_step adam_step",
    },
}
NO_GRADIENT = "libnnacl exports no gradient kernel for it"


def reasons(bound_ops: Iterable[str]) -> dict[tuple[str, RouteKind], str]:
    listed: dict[tuple[str, RouteKind], str] = {
        (op, kind): reason
        for kind, groups in REASONS.items()
        for reason, ops in groups.items()
        for op in ops.split()
    }
    for op in (*bound_ops, *(op for op, _ in list(listed))):
        listed[op, "gradient"] = NO_GRADIENT
    return listed
