"""Ops that gather, scatter, filter or make a tensor."""

import torch
from showing import Shown, shape_of


def arange_wide_span() -> Shown:
    return shape_of(lambda: torch.arange(-9 * 10**18, 9 * 10**18, 10**18)), [18]


def scatter_mean_wraps() -> Shown:
    x = torch.tensor([200], dtype=torch.uint8)
    return x.scatter_reduce(0, torch.tensor([0]), x, "mean").item(), 200


DEMONSTRATIONS = (arange_wide_span, scatter_mean_wraps)
