"""Elementwise ops, optimisers, 2-D convolution and data movement."""

import math
import subprocess
import sys

import torch
from showing import REFUSED, Shown, gradient, shape_of
from torch import tensor
from torch.nn import functional


def hardsigmoid_slope() -> Shown:
    return gradient(functional.hardsigmoid, tensor(0.0, dtype=torch.float64)), 1 / 6


def gelu_tanh_gradient() -> Shown:
    return gradient(lambda x: functional.gelu(x, approximate="tanh"), tensor(2e19)), 1.0


def gelu_of_infinity() -> Shown:
    return functional.gelu(torch.full((3,), math.inf))[0].item(), math.inf


def fmod_large_quotient() -> Shown:
    return torch.fmod(torch.full((64,), 2.0**127), 0.375)[0].item(), math.fmod(2.0**127, 0.375)


def remainder_large_quotient() -> Shown:
    return torch.remainder(torch.full((64,), 2.0**127), 0.375)[0].item(), 2.0**127 % 0.375


def sign_of_nan() -> Shown:
    return torch.sign(tensor(math.nan)).item(), math.nan


def adam_first_moment() -> Shown:
    param = tensor(0.0)
    param.grad = tensor(math.inf)
    adam = torch.optim.Adam([param], betas=(0.25, 0.999))
    adam.step()
    return adam.state[param]["exp_avg"].item(), 0.25 * 0.0 + 0.75 * math.inf


def pixel_unshuffle_empty() -> Shown:
    return shape_of(lambda: functional.pixel_unshuffle(torch.zeros(0, 1, 2, 2), 2)), [0, 4, 1, 1]


def batch_norm_no_channels() -> Shown:
    return shape_of(lambda: functional.batch_norm(torch.zeros(2, 0), *[torch.ones(0)] * 4)), [2, 0]


def conv_transpose_zero_dilation() -> Shown:
    x, w = torch.ones(2, 1, 1, 1), torch.ones(1, 1, 1, 1)
    return shape_of(lambda: functional.conv_transpose2d(x, w, dilation=(0, 1))), REFUSED


def index_add_into_empty() -> Shown:
    return shape_of(lambda: torch.zeros(0, 2).index_add(0, tensor([5]), torch.ones(1, 2))), REFUSED


def div_overflow_crash() -> Shown:
    code = "import torch; torch.tensor([-2**31], dtype=torch.int32).div(-1, rounding_mode='trunc')"
    status = subprocess.run([sys.executable, "-c", code], capture_output=True).returncode
    return f"signal {-status}" if status < 0 else "no signal", "no signal"


def addcdiv_half_gradient() -> Shown:
    zero, a, b = (tensor(value, dtype=torch.float16) for value in (0.0, 1024.0, 512.0))
    return gradient(lambda divisor: torch.addcdiv(zero, a, divisor), b), -1024 / 512**2


def conv_beside_infinity() -> Shown:
    x, w = (torch.ones(shape, dtype=torch.bfloat16) for shape in ((1, 1, 2, 4), (2, 1, 2, 2)))
    x[0, 0, 0, 3] = math.inf
    return functional.conv2d(x, w)[0, 0, 0, 1].item(), 4.0


DEMONSTRATIONS = (
    hardsigmoid_slope,
    gelu_tanh_gradient,
    gelu_of_infinity,
    fmod_large_quotient,
    remainder_large_quotient,
    sign_of_nan,
    adam_first_moment,
    pixel_unshuffle_empty,
    batch_norm_no_channels,
    conv_transpose_zero_dilation,
    index_add_into_empty,
    div_overflow_crash,
    addcdiv_half_gradient,
    conv_beside_infinity,
)
