"""Convolutions and pools."""

import math

import torch
from showing import REFUSED, Shown, shape_of
from torch.nn import functional


def avg_pool3d_small_volume() -> Shown:
    return shape_of(lambda: functional.avg_pool3d(torch.ones(1, 1, 1, 1, 1), 2, padding=1)), [1] * 5


def adaptive_pool_of_any_rank() -> Shown:
    return shape_of(lambda: functional.adaptive_avg_pool2d(torch.ones(1, 1, 1, 2, 2), 1)), REFUSED


def conv_transpose_unwritten_taps() -> Shown:
    def largest_on_padding() -> float:
        # Memory that was just freed is what the gradient is most likely to be given.
        for size in (48, 96, 768, 1536, 3072):
            torch.full((size,), math.nan, dtype=torch.bfloat16)
        x, w = (torch.ones(shape, dtype=torch.bfloat16) for shape in ((1, 1, 1, 1, 1), (1, 16, 1, 1, 3)))
        y = functional.conv_transpose3d(x, w.requires_grad_(), stride=(1, 1, 2), padding=(0, 0, 1))
        y.sum().backward()
        return w.grad[..., ::2].nan_to_num(math.inf).abs().max().item()

    return max(largest_on_padding() for _ in range(20)), 0.0


DEMONSTRATIONS = (avg_pool3d_small_volume, adaptive_pool_of_any_rank, conv_transpose_unwritten_taps)
