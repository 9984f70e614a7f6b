"""Quantisation. PyTorch has no public way to make a quantised tensor of integers, as the other ops need."""

from functools import partial

import torch
from torch import Tensor

from opconform.backends.protocol import Limit
from opconform.backends.torch.binding import TorchBinding

_NEEDS_AXIS = Limit("the function takes a scale for each channel", lambda call: "axis" not in call.attrs)


def _quantised_dtype(zero_point: Tensor) -> torch.dtype:
    return torch.quint8 if zero_point.dtype is torch.uint8 else torch.qint8


def _per_tensor(x: Tensor, scale: Tensor, zero_point: Tensor) -> Tensor:
    return torch.quantize_per_tensor(
        x, scale.item(), int(zero_point), _quantised_dtype(zero_point)
    ).int_repr()


def _per_channel(x: Tensor, scale: Tensor, zero_point: Tensor, axis: int) -> Tensor:
    # Here and below, the axis does not count from the end.
    dtype = _quantised_dtype(zero_point)
    return torch.quantize_per_channel(x, scale.double(), zero_point.long(), axis % x.ndim, dtype).int_repr()


def _fake_per_tensor(x: Tensor, scale: Tensor, zero_point: Tensor, quant_min: int, quant_max: int) -> Tensor:
    return torch.fake_quantize_per_tensor_affine(x, scale.item(), int(zero_point), quant_min, quant_max)


def _fake_per_channel(
    x: Tensor, scale: Tensor, zero_point: Tensor, quant_min: int, quant_max: int, axis: int
) -> Tensor:
    # The scales are float32 whatever x is.
    return torch.fake_quantize_per_channel_affine(
        x, scale.float(), zero_point, axis % x.ndim, quant_min, quant_max
    )


_quantize = partial(
    TorchBinding,
    "quantize_linear",
    dtypes=("float32+uint8", "float32+int8"),
    conventions={"rounding": "half_even", "zero_point_added": "after_rounding"},
    checks_rules=False,
)
_fake_quantize = partial(
    TorchBinding,
    "fake_quantize",
    dtypes=("float16", "bfloat16", "float32"),
    conventions={"rounding": "half_even"},
    checks_rules=False,
    differentiable=(0,),
)
BINDINGS = (
    _quantize("quantize_per_tensor", _per_tensor),
    _quantize("quantize_per_channel", _per_channel, limits=(_NEEDS_AXIS,)),
    _fake_quantize("fake_quantize_per_tensor_affine", _fake_per_tensor),
    _fake_quantize("fake_quantize_per_channel_affine", _fake_per_channel, limits=(_NEEDS_AXIS,)),
)
