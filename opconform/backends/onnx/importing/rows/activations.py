"""Activations and scans that pick or follow the largest element."""

import math
from functools import partial

from opconform.backends.onnx.importing.calls import (
    OurCall,
    Row,
    call,
)
from opconform.spec.dtypes import Array


def _along_axis(op: str, x: Array, *, axis: int, opset: int) -> OurCall:
    """Before op set 13, these ops took all the axes from `axis` on as one."""
    if opset >= 13 or math.prod(x.shape[axis:]) == x.shape[axis]:
        return call(op, x, axis=axis)
    return call("reshape", call(op, call("flatten", x, axis=axis), axis=1), shape=x.shape)


ROWS: dict[str, Row] = {
    "Hardmax": partial(_along_axis, "hardmax"),
    "LogSoftmax": partial(_along_axis, "log_softmax"),
    "Softmax": partial(_along_axis, "softmax"),
    "LogCumSumExp": lambda x, *, axis: call("cumulative_logsumexp", x, axis=axis),
    "ThresholdedRelu": lambda x, *, alpha: call("thresholded_relu", x, alpha=alpha),
}
