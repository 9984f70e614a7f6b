"""Group, instance, batch and local response normalisation."""

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.torch.binding import TorchBinding


def _group_norm(x: Tensor, scale: Tensor, bias: Tensor, num_groups: int, epsilon: float) -> Tensor:
    return torch.group_norm(x, num_groups, scale, bias, epsilon)


def _instance_norm(x: Tensor, scale: Tensor, bias: Tensor, epsilon: float) -> Tensor:
    return functional.instance_norm(x, weight=scale, bias=bias, eps=epsilon)


def _batch_norm_training(
    x: Tensor, scale: Tensor, bias: Tensor, mean: Tensor, variance: Tensor, epsilon: float, momentum: float
) -> list[Tensor]:
    # The running statistics are updated in place.
    mean, variance = mean.clone(), variance.clone()
    y = functional.batch_norm(x, mean, variance, scale, bias, True, 1 - momentum, epsilon)
    # `backward` takes only outputs that require a gradient.
    return [y, *(each.detach().requires_grad_(y.requires_grad) for each in (mean, variance))]


def _local_response_norm(x: Tensor, size: int, alpha: float, beta: float, bias: float) -> Tensor:
    # Above rank 3 it pools with a kernel that lacks the 16-bit dtypes.
    lines = x.flatten(2) if x.element_size() == 2 else x
    if size % 2:
        return functional.local_response_norm(lines, size, alpha, beta, bias).view(x.shape)
    # PyTorch's even window reaches further back, and ours further forward.
    return functional.local_response_norm(lines.flip(1), size, alpha, beta, bias).flip(1).view(x.shape)


def _mean_variance_norm(x: Tensor, axes: tuple[int, ...], epsilon: float) -> Tensor:
    return (x - x.mean(axes, keepdim=True)) / (x.std(axes, correction=0, keepdim=True) + epsilon)


BINDINGS = [
    TorchBinding("group_norm", "group_norm", _group_norm),
    # It repeats the parameters for each sample, so a sample's share of their gradients is stored rounded.
    TorchBinding("instance_norm", "instance_norm", _instance_norm, narrow_sums=("gradient",)),
    TorchBinding(
        "batch_norm_training",
        "batch_norm",
        _batch_norm_training,
        conventions={"tracked_variance": "unbiased"},
        differentiable=(0, 1, 2),
    ),
    # It is composed of other ops, and stores the squares in the input's dtype.
    TorchBinding(
        "local_response_norm",
        "local_response_norm",
        _local_response_norm,
        checks_rules=False,
        narrow_sums=("forward",),
    ),
    TorchBinding("mean_variance_norm", "mean, std", _mean_variance_norm, checks_rules=False),
]
