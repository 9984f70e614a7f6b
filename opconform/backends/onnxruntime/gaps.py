"""What ONNX Runtime lacks, and what it has that no route reaches."""

from collections.abc import Sequence

from opconform.backends.onnx.binding import OnnxBinding
from opconform.backends.onnxruntime import kernels
from opconform.backends.protocol import Route, RouteKind

_NO_OP = {
    "ONNX has no op for it": (
        "atan2 bce_with_logits bias_add binary_cross_entropy div_neg_square erfc floor_divide isfinite "
        "log10 log2 mse_loss mul_div_neg_square not_equal raster reduce_variance rmsprop_step roll rsqrt "
        "segment_sum softmax_grad sort square squared_difference trunc"
    ),
    "ONNX has it among its training ops, for which the runtime has no kernels": "adam_step sgd_momentum_step",
}


def lacks(bindings: Sequence[OnnxBinding], routes: Sequence[Route]) -> dict[tuple[str, RouteKind], str]:
    absent = {op: reason for reason, ops in _NO_OP.items() for op in ops.split()}
    reached = {route.op for route in routes}
    reasons: dict[tuple[str, RouteKind], str] = {}
    for binding in bindings:
        if binding.op not in reached:
            absent[binding.op] = f"the runtime has no kernel for {binding.op_type} in opset {kernels.OPSET}"
        reasons[binding.op, "gradient"] = "the runtime computes no gradients"
        if binding.sequence:
            reasons[binding.op, "infer"] = "the length of a sequence is not inferred"
    kinds: tuple[RouteKind, ...] = ("forward", "gradient", "infer")
    return reasons | {(op, kind): reason for op, reason in absent.items() for kind in kinds}


def unbound(bindings: Sequence[OnnxBinding]) -> list[str]:
    return sorted(set(kernels.by_op_type()) - {binding.op_type for binding in bindings})
