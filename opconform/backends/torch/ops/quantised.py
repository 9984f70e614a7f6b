"""Quantisation. PyTorch has no public way to make a quantised tensor of integers, which the other ops need."""

import torch
from torch import Tensor

from opconform.backends.torch.binding import TorchBinding


def _quantize(x: Tensor, scale: Tensor, zero_point: Tensor, axis: int | None = None) -> Tensor:
    dtype = torch.quint8 if zero_point.dtype is torch.uint8 else torch.qint8
    if axis is None:
        return torch.quantize_per_tensor(x, scale.item(), int(zero_point), dtype).int_repr()
    return torch.quantize_per_channel(x, scale.double(), zero_point.long(), axis % x.ndim, dtype).int_repr()


def _fake_quantize(
    x: Tensor, scale: Tensor, zero_point: Tensor, quant_min: int, quant_max: int, axis: int | None = None
) -> Tensor:
    if axis is None:
        return torch.fake_quantize_per_tensor_affine(x, scale.item(), int(zero_point), quant_min, quant_max)
    # The scales are float32 whatever x is, and the axis does not count from the end.
    return torch.fake_quantize_per_channel_affine(
        x, scale.float(), zero_point, axis % x.ndim, quant_min, quant_max
    )


BINDINGS = (
    TorchBinding(
        "quantize_linear",
        "quantize_per_tensor, quantize_per_channel",
        _quantize,
        ("float32+uint8", "float32+int8"),
        checks_rules=False,
    ),
    TorchBinding(
        "fake_quantize",
        "fake_quantize_per_tensor_affine, fake_quantize_per_channel_affine",
        _fake_quantize,
        ("float16", "bfloat16", "float32"),
        conventions={"rounding": "half_even"},
        checks_rules=False,
        differentiable=(0,),
    ),
)
