"""Linear algebra and normalisation."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.torch.binding import NUMBERS, SCALAR_AXIS, TorchBinding


def _bias_add(x: Tensor, bias: Tensor, axis: int) -> Tensor:
    return (x.movedim(axis, -1) + bias).movedim(-1, axis)


def _batch_norm(
    x: Tensor, scale: Tensor, bias: Tensor, mean: Tensor, variance: Tensor, epsilon: float
) -> Tensor:
    return functional.batch_norm(x, mean, variance, scale, bias, training=False, eps=epsilon)


def _layer_norm(x: Tensor, scale: Tensor, bias: Tensor, axis: int, epsilon: float) -> Tensor:
    return functional.layer_norm(x, x.shape[axis:], scale, bias, epsilon)


def _l2_normalize(x: Tensor, axis: int, epsilon: float) -> Tensor:
    # eps is a floor on the norm, not on its square.
    return functional.normalize(x, dim=axis, eps=math.sqrt(epsilon))


BINDINGS = [
    TorchBinding("matmul", "matmul", torch.matmul, NUMBERS),
    TorchBinding("bias_add", "add", _bias_add, NUMBERS, checks_rules=False),
    # The running statistics are not differentiable.
    TorchBinding("batch_norm", "batch_norm", _batch_norm, differentiable=(0, 1, 2)),
    # In ATen/native/cpu/layer_norm_kernel.cpp, the buffer for dgamma and dbeta has the dtype of X.
    TorchBinding("layer_norm", "layer_norm", _layer_norm, checks_rules=False, narrow_sums=("gradient",)),
    TorchBinding("l2_normalize", "normalize", _l2_normalize, limits=(SCALAR_AXIS,)),
]
