"""The rows for the losses on class labels."""

from functools import partial

import numpy as np

from benchmarks.onnx_nodes.calls import OurCall, Row, call
from opconform.spec.dtypes import Array


def _loss(
    op: str, x: Array, labels: Array, weight: Array | None = None, *, reduction: str, ignore_index: int | None
) -> OurCall:
    return call(op, x, labels.astype(np.int64), weight=weight, reduction=reduction, ignore_index=ignore_index)


ROWS: dict[str, Row] = {
    "NegativeLogLikelihoodLoss": partial(_loss, "nll_loss"),
    "SoftmaxCrossEntropyLoss": partial(_loss, "softmax_cross_entropy"),
}
