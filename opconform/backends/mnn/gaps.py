"""What MNN lacks, and what it has that no route reaches."""

from collections.abc import Sequence
from inspect import isbuiltin

from opconform.backends.mnn.binding import MnnBinding
from opconform.backends.mnn.variables import F
from opconform.backends.protocol import RouteKind

_NO_OP = {
    "MNN has no op for it": (
        "div_neg_square mul_div_neg_square isnan isinf isfinite logical_not logical_and celu hard_sigmoid "
        "mish hard_shrink soft_shrink log_softmax reduce_l2 reduce_logsumexp binary_cross_entropy "
        "bce_with_logits nll_loss rmsprop_step"
    ),
    "the schema names it, but the CPU backend has no kernel for it": "reduce_l1 reduce_sum_square",
    "the Segment op computes only means": "segment_sum",
    "MNN.numpy.roll raises NotImplementedError": "roll",
    "Normalize adds epsilon to the sum of squares, which is another function": "l2_normalize",
    "nn.loss.mse sums over axis 1 and averages over axis 0, which is another function": "mse_loss",
    "nn.loss.cross_entropy takes probabilities and one-hot targets, not logits": "softmax_cross_entropy",
    "the optimiser's step keeps its state private, so it cannot be given one": "sgd_momentum_step adam_step",
}
_NO_GRADIENT = "MNN's autodiff has no rule for this op, or for a step of it"

# The functions of the raw binding that compute nothing, or that the adapter uses as plumbing.
_NOT_OPS = {
    *("clone", "const", "convert", "gc", "get_inputs_and_outputs", "jsonop", "lazy_eval", "load_as_dict"),
    *(
        "load_as_list",
        "placeholder",
        "save",
        "set_global_executor_config",
        "set_lazy_mode",
        "set_thread_number",
    ),
}


def lacks(bindings: Sequence[MnnBinding]) -> dict[tuple[str, RouteKind], str]:
    kinds: tuple[RouteKind, ...] = ("forward", "gradient", "infer")
    reasons = {(op, kind): reason for reason, ops in _NO_OP.items() for op in ops.split() for kind in kinds}
    differentiable = {binding.op for binding in bindings if binding.gradients}
    for binding in bindings:
        if binding.op not in differentiable:
            reasons[binding.op, "gradient"] = _NO_GRADIENT
    return reasons


def unbound(bindings: Sequence[MnnBinding]) -> list[str]:
    functions = {
        f"expr.{name}" for name, value in vars(F).items() if isbuiltin(value) and name not in _NOT_OPS
    }
    return sorted(functions - {binding.entry for binding in bindings})
