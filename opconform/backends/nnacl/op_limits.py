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


WINDOW = _fixed_lengths(strides=2, dilations=2, kernel_shape=2, output_padding=2, pads=4)

LIMITS: dict[str, tuple[Limit, ...]] = {
    **dict.fromkeys(REDUCE_OPS, (_empty_means_all("axes"),)),
    "squeeze": (_empty_means_all("axis"),),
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
    "nll_loss": (
        Limit("MindSpore's NLLLoss takes scores of shape (N, C)", lambda call: call.inputs[0].ndim > 2),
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
