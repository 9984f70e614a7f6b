"""The layers of transformers."""

import torch
from showing import Shown
from torch.nn import functional


def rms_norm_large_gradient() -> Shown:
    """The result does not depend on the size of x, so the gradient along x is zero."""
    x = torch.tensor([1e16], requires_grad=True)
    functional.rms_norm(x, [1], eps=0.0).backward(torch.tensor([1e16]))
    return round(x.grad.item(), 3) + 0.0, 0.0


DEMONSTRATIONS = (rms_norm_large_gradient,)
