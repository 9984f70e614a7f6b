"""Dense linear algebra, and ops on bits."""

import math

import torch
from showing import REFUSED, Shown, gradient, shape_of
from torch import tensor


def vecdot_ignores_axis() -> Shown:
    return shape_of(lambda: torch.linalg.vecdot(torch.ones(2), torch.ones(2), dim=5)), REFUSED


def copysign_gradient_at_infinity() -> Shown:
    return gradient(lambda a: torch.copysign(a, tensor(1.0)), tensor(math.inf)), 1.0


def cdist_drops_nan() -> Shown:
    return torch.cdist(tensor([[math.nan]]), tensor([[0.0]]), math.inf).item(), math.nan


DEMONSTRATIONS = (cdist_drops_nan, vecdot_ignores_axis, copysign_gradient_at_infinity)
