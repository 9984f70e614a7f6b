"""The rows for the losses on class labels."""

from functools import partial

from opconform.backends.onnx.importing.calls import (
    OurCall,
    Row,
    as_indices,
    call,
)
from opconform.spec.dtypes import Array


def _loss(
    op: str, x: Array, labels: Array, weight: Array | None = None, *, reduction: str, ignore_index: int | None
) -> OurCall:
    return call(op, x, as_indices(labels), weight=weight, reduction=reduction, ignore_index=ignore_index)


ROWS: dict[str, Row] = {
    "NegativeLogLikelihoodLoss": partial(_loss, "nll_loss"),
    "SoftmaxCrossEntropyLoss": partial(_loss, "softmax_cross_entropy"),
}
