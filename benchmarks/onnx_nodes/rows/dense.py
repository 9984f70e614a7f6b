"""Dense linear algebra."""

import numpy as np

from benchmarks.onnx_nodes.calls import OurCall, Row, call
from opconform.spec.dtypes import Array


def _gemm(
    a: Array, b: Array, c: Array | None = None, *, alpha: float, beta: float, transA: int, transB: int
) -> OurCall:
    return call("gemm", a, b, c=c, alpha=alpha, beta=beta, transA=bool(transA), transB=bool(transB))


def _grouped_matmul(x: Array, w: Array, indices: Array, bias: Array | None = None, *, transB: int) -> OurCall:
    return call("grouped_matmul", x, w, indices.astype(np.int64), bias=bias, transB=bool(transB))


ROWS: dict[str, Row] = {
    "Det": lambda x: call("det", x),
    "Einsum": lambda *operands, equation: call("einsum", *operands, equation=equation),
    "Gemm": _gemm,
    "GroupedMatMul": _grouped_matmul,
}
