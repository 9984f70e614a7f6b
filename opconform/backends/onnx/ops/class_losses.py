"""The losses on class labels."""

from typing import Any

from opconform.backends.onnx.binding import OnnxBinding
from opconform.spec.dtypes import Array


def _inputs(x: Array, labels: Array, *, weight: Array | None = None, **_: Any) -> list[Array]:
    return [x, labels] if weight is None else [x, labels, weight]


def _loss(op: str, op_type: str, first_step: str) -> OnnxBinding:
    return OnnxBinding(op, op_type, "reduction ignore_index", inputs=_inputs, body=(first_step, "ReduceMean"))


BINDINGS = (
    _loss("nll_loss", "NegativeLogLikelihoodLoss", "Neg"),
    _loss("softmax_cross_entropy", "SoftmaxCrossEntropyLoss", "LogSoftmax"),
)
