"""Optimiser steps."""

import math
from collections.abc import Sequence

from opconform.backends.onnx.importing.calls import (
    Operand,
    OurCall,
    Row,
    call,
    constant,
    outside_if,
)
from opconform.spec.dtypes import Array


def _decayed(tensors: Sequence[Array], count: int, norm_coefficient: float) -> list[Operand]:
    """An optimiser's inputs, with ONNX's weight decay added to the gradient."""
    outside_if(len(tensors) != count, "several parameters in one step")
    param, grad, *state = tensors
    decay = call("multiply", constant(norm_coefficient, param.dtype), param)
    return [param, call("add", decay, grad) if norm_coefficient else grad, *state]


def _momentum(
    lr: Array, step: Array, *tensors: Array, alpha: float, beta: float, mode: str, norm_coefficient: float
) -> OurCall:
    outside_if(step > 0 and beta != 1, "`beta`")
    inputs = _decayed(tensors, 3, norm_coefficient)
    return call("sgd_momentum_step", *inputs, lr=lr.item(), momentum=alpha, nesterov=mode == "nesterov")


def _adam(
    lr: Array,
    step: Array,
    *tensors: Array,
    alpha: float,
    beta: float,
    epsilon: float,
    norm_coefficient: float,
) -> OurCall:
    # ONNX's step 0 has no bias correction: it is our step 1, at a rate that undoes the correction.
    rate = lr.item() * (1 if step > 0 else (1 - alpha) / math.sqrt(1 - beta))
    attrs = {"lr": rate, "beta1": alpha, "beta2": beta, "epsilon": epsilon, "step": max(step.item(), 1)}
    inputs = _decayed(tensors, 4, norm_coefficient)
    return call("adam_step", *inputs, **attrs).following(adam_epsilon="uncorrected")


def _adagrad(
    lr: Array, step: Array, *tensors: Array, decay_factor: float, epsilon: float, norm_coefficient: float
) -> OurCall:
    outside_if(step * decay_factor != 0, "`decay_factor`")
    inputs = _decayed(tensors, 3, norm_coefficient)
    return call("adagrad_step", *inputs, lr=lr.item(), epsilon=epsilon).following(
        adagrad_epsilon="outside_root"
    )


ROWS: dict[str, Row] = {"Adagrad": _adagrad, "Adam": _adam, "Momentum": _momentum}
