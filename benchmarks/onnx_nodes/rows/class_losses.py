"""The rows for the losses on class labels."""

from functools import partial

import numpy as np

from benchmarks.onnx_nodes.calls import OurCall, Row, call, outside_if
from opconform.spec.dtypes import Array


def _loss(op: str, x: Array, labels: Array, weights: Array | None = None, *, reduction: str) -> OurCall:
    outside_if(weights is not None, "class weights")
    return call(op, x, labels.astype(np.int64), reduction=reduction)


ROWS: dict[str, Row] = {
    "NegativeLogLikelihoodLoss": partial(_loss, "nll_loss"),
    "SoftmaxCrossEntropyLoss": partial(_loss, "softmax_cross_entropy"),
}
