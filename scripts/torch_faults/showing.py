"""What the demonstrations share."""

from collections.abc import Callable
from typing import Any

from torch import Tensor

REFUSED = "an error"
# What PyTorch gives, and the right answer.
Shown = tuple[Any, Any]


def gradient(function: Callable[[Tensor], Tensor], x: Tensor) -> float:
    function(x.requires_grad_()).backward()
    return x.grad.item()


def shape_of(compute: Callable[[], Tensor]) -> list[int] | str:
    try:
        return list(compute().shape)
    except (RuntimeError, IndexError):
        return REFUSED
