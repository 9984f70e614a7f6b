"""Losses and optimiser steps."""

import numpy as np

from opconform.backends.nd4j.arguments import Constant
from opconform.backends.nd4j.binding import Args, Custom, Graph, Nd4jBinding, Updater, bind
from opconform.backends.nd4j.representation import CHANNELS_LAST, Representation
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import FLOATS, Array

# In the order of LossReduce, whose ordinal the native ops take.
_REDUCTIONS = {"none": "NONE", "sum": "SUM", "mean": "MEAN_BY_WEIGHT"}
# MEAN_BY_WEIGHT divides by the sum of the weights, which would cancel them.
_WEIGHTED_REDUCTIONS = {**_REDUCTIONS, "mean": "MEAN_BY_NONZERO_WEIGHT_COUNT"}


def _loss(op: str, name: str, class_name: str, *constants: float) -> Nd4jBinding:
    """A loss with a weight of 1. For its gradient, through SameDiff, the weights are dy."""

    def args(prediction: Array, target: Array, reduction: str, **attrs: float) -> Args:
        weight = np.ones((), prediction.dtype)
        return Args(
            [prediction, weight, target],
            i=[list(_REDUCTIONS).index(reduction)],
            t=[*constants, *attrs.values()],
        )

    def node(
        prediction: Array, target: Array, reduction: str, weights: Array | None = None, **attrs: float
    ) -> tuple[object, ...]:
        modes = _WEIGHTED_REDUCTIONS
        if weights is None:
            modes, weights = _REDUCTIONS, np.ones((), prediction.dtype)
        mode = Constant("org.nd4j.autodiff.loss.LossReduce", modes[reduction])
        return mode, prediction, weights, target, *constants, *attrs.values()

    graph = Graph(f"impl.loss.{class_name}", node, arity=2, weighted_loss=True)
    return bind(op, FLOATS, Custom(name, args), graph)


def _adam(_param: Array, grad: Array, m: Array, v: Array, step: int, **rates: float) -> Args:
    # The second moment comes first, and steps count from 0.
    return Args([grad, v, m], [step - 1], [rates[name] for name in ("lr", "beta1", "beta2", "epsilon")])


def _rmsprop(_param: Array, grad: Array, mean_square: Array, **rates: float) -> Args:
    return Args([grad, mean_square], t=[rates[name] for name in ("lr", "decay", "epsilon")])


def _adagrad(_param: Array, grad: Array, sum_square: Array, lr: float, epsilon: float) -> Args:
    return Args([grad, sum_square], t=[lr, epsilon])


def _optimiser(op: str, step: Updater, **conventions: str) -> Nd4jBinding:
    empty = Limit("arithmetic in place takes no empty array", lambda call: call.inputs[0].size == 0)
    return bind(op, FLOATS, step, limits=(empty,), conventions=conventions)


BINDINGS = (
    _loss("mse_loss", "mean_sqerr_loss", "MeanSquaredErrorLoss"),
    _loss("huber_loss", "huber_loss", "HuberLoss"),
    # The constant is an epsilon inside the logarithms.
    _loss("binary_cross_entropy", "log_loss", "LogLoss", 0.0),
    # The constant is the label smoothing.
    _loss("bce_with_logits", "sigm_cross_entropy_loss", "SigmoidCrossEntropyLoss", 0.0),
    bind(
        "softmax_cross_entropy",
        FLOATS,
        Custom(
            "sparse_softmax_cross_entropy_loss_with_logits",
            lambda logits, labels, **_: Args([labels, logits]),
        ),
        Graph("impl.loss.SparseSoftmaxCrossEntropyLossWithLogits", arity=2, differentiable=False),
        limits=(
            Limit("the loss on class labels has no reduction", lambda c: c.attrs["reduction"] != "none"),
        ),
        held=Representation({0: CHANNELS_LAST}),
    ),
    _optimiser("adam_step", Updater("adam_updater", _adam), adam_epsilon="uncorrected"),
    _optimiser("adagrad_step", Updater("ada_grad_updater", _adagrad), adagrad_epsilon="outside_root"),
    _optimiser("rmsprop_step", Updater("rms_prop_updater", _rmsprop), rmsprop_epsilon="outside_root"),
)
