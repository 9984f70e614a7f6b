"""Functions of two tensors."""

from functools import partial

import numpy as np

from opconform.backends.ncnn.binding import ALONG_CHANNELS, FOUR_DIMS, NcnnBinding, plain
from opconform.backends.ncnn.network import Run, raw
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import Array

# BinaryOp's `op_type`. It chooses the reversed ones itself, when it swaps its operands.
BINARY_OPS = {
    **{"add": 0, "subtract": 1, "multiply": 2, "divide": 3, "maximum": 4, "minimum": 5, "pow": 6},
    **{"atan2": 10, "fmod": 12, "logaddexp": 14, "floor_divide": 15, "remainder": 17},
}
ELTWISE_OPS = {"multiply": 0, "add": 1, "maximum": 2}


def _broadcasts_otherwise(call: Call) -> bool:
    """An operand of lower rank is lined up with the first axes, unless it is a vector that fits the last."""
    low, high = sorted(call.inputs, key=np.ndim)
    if low.ndim == high.ndim or low.size == 1:
        return False
    return low.ndim > 1 or low.size == high.shape[0] or low.size != high.shape[-1]


BROADCASTING = (
    Limit("a Mat has at most 4 dims", lambda call: max(map(np.ndim, call.inputs)) > 4),
    Limit("an operand of lower rank is lined up with the first axes, not the last", _broadcasts_otherwise),
)
SAME_SHAPE = {**FOUR_DIMS, "Eltwise does not broadcast": "shape(a) == shape(b)"}


def binary(op_type: int, run: Run, a: Array, b: Array) -> list[Array]:
    """A scalar is a parameter, as converters make it, if a parameter can hold it."""
    if b.ndim == 0 and np.isfinite(b):
        return run("BinaryOp", {0: op_type, 1: 1, 2: float(b)}, [a])
    return run("BinaryOp", {0: op_type}, [a, b])


def bias_add(run: Run, x: Array, bias: Array, axis: int) -> list[Array]:
    return run("Bias", {0: bias.size}, [x], raw(bias), batched=axis % x.ndim == 1)


BINDINGS = (
    *(NcnnBinding(op, "BinaryOp", partial(binary, n), limits=BROADCASTING) for op, n in BINARY_OPS.items()),
    *(plain(op, "Eltwise", {0: n}, only_if=SAME_SHAPE) for op, n in ELTWISE_OPS.items()),
    NcnnBinding("bias_add", "Bias", bias_add, ALONG_CHANNELS),
)
