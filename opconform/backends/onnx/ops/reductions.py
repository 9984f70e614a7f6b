"""Reductions, scans, ordering and softmax."""

from opconform.backends.onnx.binding import OnnxBinding, fixed, int64

_FIRST = {"tie_index": "first"}
_REDUCTIONS = {
    "reduce_sum": "ReduceSum",
    "reduce_mean": "ReduceMean",
    "reduce_prod": "ReduceProd",
    "reduce_max": "ReduceMax",
    "reduce_min": "ReduceMin",
    "reduce_l1": "ReduceL1",
    "reduce_l2": "ReduceL2",
    "reduce_log_sum": "ReduceLogSum",
    "reduce_logsumexp": "ReduceLogSumExp",
    "reduce_sum_square": "ReduceSumSquare",
    # ONNX orders False before True.
    "reduce_any": "ReduceMax",
    "reduce_all": "ReduceMin",
}


def _reduction(op: str, op_type: str, opset: int | None = None) -> OnnxBinding:
    # Without the flag, an empty list of axes means all of them.
    flag = fixed(noop_with_empty_axes=1)
    return OnnxBinding(op, op_type, "keepdims", flag, lambda x, axes, keepdims: [x, int64(axes)], opset=opset)


BINDINGS = (
    # At opset 28 the runtime computes this op in another way, with other results.
    _reduction("reduce_logsumexp", "ReduceLogSumExp", opset=18),
    *(_reduction(op, op_type) for op, op_type in _REDUCTIONS.items()),
    *(
        OnnxBinding(op, name, "exclusive reverse", inputs=lambda x, axis, **_: [x, int64(axis)])
        for op, name in (("cumulative_sum", "CumSum"), ("cumulative_prod", "CumProd"))
    ),
    OnnxBinding(
        "top_k",
        "TopK",
        "axis largest",
        inputs=lambda x, k, **_: [x, int64([k])],
        outputs=lambda **_: 2,
        conventions=_FIRST,
    ),
    OnnxBinding("hardmax", "Hardmax", "axis"),
    OnnxBinding("softmax", "Softmax", "axis"),
    OnnxBinding("log_softmax", "LogSoftmax", "axis"),
)
