"""Sampling on grids. The ops on boxes are torchvision's, not PyTorch's."""

from torch import Tensor
from torch.nn import functional

from opconform.backends.torch.binding import TorchBinding
from opconform.spec.dtypes import Shape

MODES = {"linear": "bilinear", "nearest": "nearest", "cubic": "bicubic"}


def _grid_sample(x: Tensor, grid: Tensor, mode: str, padding_mode: str, align_corners: bool) -> Tensor:
    return functional.grid_sample(x, grid, MODES[mode], padding_mode, align_corners)


def _affine_grid(theta: Tensor, size: Shape, align_corners: bool) -> Tensor:
    return functional.affine_grid(theta, list(size), align_corners)


BINDINGS = [
    # The CPU kernels compute coordinates in the input's dtype, and add the gradient into a tensor of it.
    TorchBinding(
        "grid_sample",
        "grid_sample",
        _grid_sample,
        conventions={"cubic_border": "taps"},
        narrow_sums=("forward", "gradient"),
        options=("mode=cubic", "volumes"),
    ),
    TorchBinding("affine_grid", "affine_grid", _affine_grid, options=("volumes",)),
]
