"""Quantisation."""

import torch
from showing import Shown, shape_of
from torch import tensor


def quantize_large_quotient() -> Shown:
    return torch.quantize_per_tensor(tensor(1e10), 1.0, 128, torch.quint8).int_repr().item(), 255


def fake_quantize_large_quotient() -> Shown:
    zero_point = tensor([0], dtype=torch.int32)
    y = torch.fake_quantize_per_channel_affine(tensor([1e19]), tensor([1.0]), zero_point, 0, 0, 255)
    return y.item(), 255.0


def fake_quantize_no_channels() -> Shown:
    x, zero_point = torch.zeros(0), torch.zeros(0, dtype=torch.int32)
    return shape_of(lambda: torch.fake_quantize_per_channel_affine(x, x, zero_point, 0, 0, 255)), [0]


DEMONSTRATIONS = (quantize_large_quotient, fake_quantize_large_quotient, fake_quantize_no_channels)
