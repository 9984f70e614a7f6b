"""Calls that an op type cannot express, or to which nnacl gives a meaning of its own."""

from opconform.backends.onnx_slice import CLAMPED_START
from opconform.backends.protocol import Call, Limit

REDUCE_OPS = [
    f"reduce_{name}" for name in ("sum", "max", "min", "mean", "prod", "all", "l1", "l2", "sum_square")
]


def _broadcasts_both_ways(call: Call) -> bool:
    pairs = zip(reversed(call.inputs[0].shape), reversed(call.attrs["shape"]), strict=False)
    compatible = all(old == new or 1 in (old, new) for old, new in pairs)
    return call.broken is not None and compatible and min(call.attrs["shape"], default=0) >= 0


def _fixed_lengths(**lengths: int) -> Limit:
    return Limit(
        "the parameter has one field for each of the height and the width",
        lambda call: any(
            len(call.attrs.get(name, range(length))) != length for name, length in lengths.items()
        ),
    )


def _empty_means_all(attribute: str) -> Limit:
    return Limit("an empty list of axes means all of them", lambda call: not call.attrs[attribute])


def _is_grouped(call: Call) -> bool:
    groups = call.attrs["groups"]
    return groups != 1 and call.inputs[1].shape[:2] != (groups, 1)


def _is_no_bias(call: Call) -> bool:
    """Whether gemm's c is something else than a vector, or is one element for several columns."""
    if "c" not in call.given:
        return False
    _, b, c = call.inputs
    columns = b.shape[0 if call.attrs.get("transB") else -1] if b.ndim else 0
    return c.ndim != 1 or c.size == 1 != columns


ONE_WAY_OR_BOTH = Limit(
    "the op runs forward or both ways", lambda call: call.attrs.get("direction") == "reverse"
)
GLOBAL_POOL = Limit(
    "the op pools a height and a width", lambda call: call.broken is None and call.inputs[0].ndim != 4
)
WINDOW = _fixed_lengths(strides=2, dilations=2, kernel_shape=2, output_padding=2, pads=4)

LIMITS: dict[str, tuple[Limit, ...]] = {
    **dict.fromkeys(REDUCE_OPS, (_empty_means_all("axes"),)),
    "squeeze": (_empty_means_all("axis"),),
    "unique_inverse": (Limit("as in TensorFlow, x is a vector", lambda call: call.inputs[0].ndim != 1),),
    "unsqueeze": (
        Limit("with no axes, the op squeezes", lambda call: not call.attrs["axes"]),
        Limit("the parameter has room for four axes", lambda call: len(call.attrs["axes"]) > 4),
    ),
    "space_to_batch": (_fixed_lengths(block_shape=2, pads=4),),
    "batch_to_space": (_fixed_lengths(block_shape=2, crops=4),),
    "broadcast_to": (
        Limit("a -1 in the shape stands for the input's size", lambda call: -1 in call.attrs["shape"]),
        Limit("the op is also ONNX's Expand, which broadcasts both ways", _broadcasts_both_ways),
    ),
    "reshape": (
        Limit("a 0 in the shape stands for the input's size", lambda call: 0 in call.attrs["shape"]),
    ),
    "strided_slice": (CLAMPED_START,),
    "bias_add": (
        Limit(
            "the bias is added along the last axis, with broadcasting",
            lambda call: call.broken is not None or call.attrs["axis"] not in (-1, call.inputs[0].ndim - 1),
        ),
    ),
    "scatter_nd": (
        Limit(
            "MindSpore's ScatterNdUpdate takes indices of rank 2 or more",
            lambda call: call.inputs[1].ndim < 2,
        ),
    ),
    "conv2d": (
        WINDOW,
        Limit("0 groups stands for one per output channel", lambda call: call.attrs["groups"] == 0),
    ),
    "conv2d_transpose": (WINDOW, Limit("nnacl has no grouped form but the depthwise one", _is_grouped)),
    "max_pool2d": (WINDOW,),
    "avg_pool2d": (WINDOW,),
    "global_max_pool": (GLOBAL_POOL,),
    "global_avg_pool": (GLOBAL_POOL,),
    "gemm": (
        Limit("the op adds a bias for each column", _is_no_bias),
        Limit("the op is not limited to matrices", lambda call: call.broken == "ranks_fit"),
    ),
    "lstm": (ONE_WAY_OR_BOTH,),
    "gru": (ONE_WAY_OR_BOTH,),
    "nll_loss": (
        Limit("MindSpore's NLLLoss takes scores of shape (N, C)", lambda call: call.inputs[0].ndim > 2),
    ),
}
# Those of one op type, where an op has several.
TYPE_LIMITS: dict[str, tuple[Limit, ...]] = {
    "FullConnection": (
        Limit(
            "the op multiplies rows by transposed weights",
            lambda call: (
                call.inputs[0].ndim < 2 or bool(call.attrs.get("transA")) or not call.attrs.get("transB")
            ),
        ),
    ),
}
KERNEL_LIMITS: dict[str, tuple[Limit, ...]] = {
    "avg_pool2d": (
        Limit(
            "the kernel never counts padding",
            lambda call: call.attrs["count_include_pad"] and any(call.attrs["pads"]),
        ),
    ),
}
