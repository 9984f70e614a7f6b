"""Normalisation."""

import torch
from showing import Shown, shape_of
from torch.nn import functional


def instance_norm_no_samples() -> Shown:
    return shape_of(lambda: functional.instance_norm(torch.ones(0, 1, 2), weight=torch.ones(1))), [0, 1, 2]


DEMONSTRATIONS = (instance_norm_no_samples,)
