"""The layers of transformers."""

import math

import torch
from showing import Shown
from torch.nn import functional


def rms_norm_large_gradient() -> Shown:
    """The result does not depend on the size of x, so the gradient along x is zero."""
    x = torch.tensor([1e16], requires_grad=True)
    functional.rms_norm(x, [1], eps=0.0).backward(torch.tensor([1e16]))
    return round(x.grad.item(), 3) + 0.0, 0.0


def embedding_bag_max_of_nan() -> Shown:
    weight, indices = torch.tensor([[1.0], [math.nan]]), torch.tensor([[0, 1]])
    return functional.embedding_bag(indices, weight, mode="max").item(), math.nan


DEMONSTRATIONS = (rms_norm_large_gradient, embedding_bag_max_of_nan)
