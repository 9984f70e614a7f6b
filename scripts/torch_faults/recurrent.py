"""The CTC loss."""

import math

import torch
from showing import Shown
from torch.nn import functional


def ctc_gradient_of_a_masked_class() -> Shown:
    logits = torch.tensor([[[0.0, 0.0, -math.inf]]], requires_grad=True)
    functional.ctc_loss(logits.log_softmax(2), torch.tensor([[1]]), (1,), (1,)).backward()
    return logits.grad.flatten().tolist(), [0.5, -0.5, 0.0]


DEMONSTRATIONS = (ctc_gradient_of_a_masked_class,)
