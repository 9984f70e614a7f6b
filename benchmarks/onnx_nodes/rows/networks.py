"""The rows for normalisation."""

from benchmarks.onnx_nodes.calls import OurCall, Row, call, outside_if
from opconform.spec.dtypes import Array


def _layer_norm(x: Array, scale: Array, bias: Array | None = None, *, axis: int, epsilon: float) -> OurCall:
    return call("layer_norm", x, scale, 0 * scale if bias is None else bias, axis=axis, epsilon=epsilon)


def _lp_normalization(x: Array, *, axis: int, p: int) -> OurCall:
    outside_if(p not in (1, 2), "`p` other than 1 or 2")
    return call(f"l{p}_normalize", x, axis=axis)


ROWS: dict[str, Row] = {
    "LayerNormalization": _layer_norm,
    "LpNormalization": _lp_normalization,
}
