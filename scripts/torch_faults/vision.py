"""Resizing and grids."""

import subprocess
import sys

import torch
from showing import Shown, shape_of
from torch.nn import functional


def interpolate_ignores_scale() -> Shown:
    """The first two outputs do not depend on the length, but only the shorter signal keeps its size."""
    short, long = (torch.arange(length * 1.0).view(1, 1, -1) for length in (2, 8))
    got, right = (functional.interpolate(x, scale_factor=1.25, mode="linear") for x in (short, long))
    return round(got[0, 0, 1].item(), 3), round(right[0, 0, 1].item(), 3)


def affine_grid_half_single_pixel() -> Shown:
    theta = torch.ones(1, 2, 3, dtype=torch.float16)
    return shape_of(lambda: functional.affine_grid(theta, [1, 1, 1, 2], False)), [1, 1, 2, 2]


def grid_sample_gradient_crash() -> Shown:
    code = (
        "import torch; x = torch.ones(1, 1, 2, 2, dtype=torch.float64, requires_grad=True);"
        "grid = x.new_full((1, 1, 1, 2), torch.nan);"
        "torch.nn.functional.grid_sample(x, grid, 'bilinear', 'border', False).backward()"
    )
    status = subprocess.run([sys.executable, "-c", code], capture_output=True).returncode
    return f"signal {-status}" if status < 0 else "no signal", "no signal"


DEMONSTRATIONS = (interpolate_ignores_scale, affine_grid_half_single_pixel, grid_sample_gradient_crash)
