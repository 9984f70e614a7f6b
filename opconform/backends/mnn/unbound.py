"""What MNN has that no route reaches."""

from collections.abc import Sequence
from inspect import isbuiltin

from opconform.backends.mnn.binding import MnnBinding
from opconform.backends.mnn.variables import F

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
# Ops of the model format, or uses of them, that have no route.
_UNBOUND_IN_MODELS = (
    # It adds no offset for the batch. The converter computes one with other ops, and adds it to the indices.
    "model.GatherND with batch_dims",
    # The older form of a quantised model, which holds the scales in the op and not with its tensors.
    "model.ConvInt8",
    "model.DepthwiseConvInt8",
    "model.EltwiseInt8",
)
# Why there is no route, for an op of ours that MNN seems to have.
NO_KERNEL = {"qlinear_matmul": "MNN has no int8 MatMul: its converter turns one into a convolution"}


def unbound(bindings: Sequence[MnnBinding]) -> list[str]:
    functions = {
        f"expr.{name}" for name, value in vars(F).items() if isbuiltin(value) and name not in _NOT_OPS
    }
    return [*sorted(functions - {binding.entry for binding in bindings}), *_UNBOUND_IN_MODELS]
