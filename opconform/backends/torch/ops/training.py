"""Losses and optimiser steps."""

from functools import partial

import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.adagrad import adagrad
from torch.optim.adam import adam
from torch.optim.rmsprop import rmsprop
from torch.optim.sgd import sgd

from opconform.backends.torch.binding import TorchBinding

LOSSES = {
    "mse_loss": "mse_loss",
    "huber_loss": "huber_loss",
    "kl_divergence": "kl_div",
    "binary_cross_entropy": "binary_cross_entropy",
    "bce_with_logits": "binary_cross_entropy_with_logits",
}


def _sgd(param: Tensor, grad: Tensor, velocity: Tensor, **attrs: float) -> list[Tensor]:
    param, velocity = param.clone(), velocity.clone()
    # On a GPU the default is the foreach kernels, which autograd cannot follow.
    foreach = False if grad.requires_grad else None
    sgd([param], [grad], [velocity], foreach=foreach, weight_decay=0, dampening=0, maximize=False, **attrs)
    return [param, velocity]


def _adam(
    param: Tensor, grad: Tensor, m: Tensor, v: Tensor, epsilon: float, step: int, **attrs: float
) -> list[Tensor]:
    param, m, v = param.clone(), m.clone(), v.clone()
    # The count is of the steps already taken. In float32, it would round the bias corrections.
    taken = torch.tensor(step - 1, dtype=torch.float64)
    adam(
        [param],
        [grad],
        [m],
        [v],
        [],
        [taken],
        differentiable=grad.requires_grad,
        amsgrad=False,
        decoupled_weight_decay=True,
        eps=epsilon,
        maximize=False,
        **{"weight_decay": 0, **attrs},
    )
    return [param, m, v]


def _rmsprop(
    param: Tensor, grad: Tensor, mean_square: Tensor, lr: float, decay: float, epsilon: float
) -> list[Tensor]:
    param, mean_square = param.clone(), mean_square.clone()
    plain = {"weight_decay": 0, "momentum": 0, "centered": False, "differentiable": grad.requires_grad}
    rmsprop(
        [param], [grad], [mean_square], [], [], [torch.tensor(0.0)], lr=lr, alpha=decay, eps=epsilon, **plain
    )
    return [param, mean_square]


def _adagrad(param: Tensor, grad: Tensor, sum_square: Tensor, lr: float, epsilon: float) -> list[Tensor]:
    param, sum_square = param.clone(), sum_square.clone()
    plain = {"weight_decay": 0, "lr_decay": 0, "maximize": False, "differentiable": grad.requires_grad}
    adagrad([param], [grad], [sum_square], [torch.tensor(0.0)], lr=lr, eps=epsilon, **plain)
    return [param, sum_square]


# The functions behind the optimiser classes update in place, and leave all checking to those classes.
_step = partial(TorchBinding, checks_rules=False)

BINDINGS = [
    *(TorchBinding(op, name, getattr(functional, name)) for op, name in LOSSES.items()),
    _step("sgd_momentum_step", "optim.sgd", _sgd),
    _step("adam_step", "optim.adam", _adam, conventions={"adam_epsilon": "corrected"}),
    _step("adamw_step", "optim.adam", _adam, conventions={"adam_epsilon": "corrected"}),
    _step("adagrad_step", "optim.adagrad", _adagrad, conventions={"adagrad_epsilon": "outside_root"}),
    _step("rmsprop_step", "optim.rmsprop", _rmsprop, conventions={"rmsprop_epsilon": "outside_root"}),
]
