"""Ops on the bits of a number, on its class, and plain copies."""

import torch
from torch import Tensor

from opconform.backends.torch.binding import TorchBinding
from opconform.spec.dtypes import DTYPES, SIGNED, Shape

SHIFTED = (*SIGNED, "uint8")


def _unsqueeze(x: Tensor, axes: Shape) -> Tensor:
    rank = x.ndim + len(axes)
    for axis in sorted(axis % rank for axis in axes):
        x = x.unsqueeze(axis)
    return x


BINDINGS = [
    TorchBinding("bitwise_not", "bitwise_not", torch.bitwise_not, (*SHIFTED, "bool")),
    *(
        TorchBinding(op, op, getattr(torch, op), SHIFTED, options=("any_count",))
        for op in ("bitwise_left_shift", "bitwise_right_shift")
    ),
    TorchBinding("copysign", "copysign", torch.copysign),
    TorchBinding("bitcast", "view", lambda x, dtype: x.view(getattr(torch, dtype)), DTYPES),
    TorchBinding("isposinf", "isposinf", torch.isposinf),
    TorchBinding("isneginf", "isneginf", torch.isneginf),
    TorchBinding("identity", "clone", torch.clone, DTYPES),
    TorchBinding("unsqueeze", "unsqueeze", _unsqueeze, DTYPES, checks_rules=False),
]
