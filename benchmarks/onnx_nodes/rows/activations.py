"""Activations and scans that pick or follow the largest element."""

from benchmarks.onnx_nodes.calls import Row, call

ROWS: dict[str, Row] = {
    "Hardmax": lambda x, *, axis: call("hardmax", x, axis=axis),
    "LogCumSumExp": lambda x, *, axis: call("cumulative_logsumexp", x, axis=axis),
    "ThresholdedRelu": lambda x, *, alpha: call("thresholded_relu", x, alpha=alpha),
}
