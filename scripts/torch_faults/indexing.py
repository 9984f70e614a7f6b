"""Ops that gather, scatter, filter or make a tensor."""

import torch
from showing import Shown, shape_of


def arange_wide_span() -> Shown:
    return shape_of(lambda: torch.arange(-9 * 10**18, 9 * 10**18, 10**18)), [18]


DEMONSTRATIONS = (arange_wide_span,)
