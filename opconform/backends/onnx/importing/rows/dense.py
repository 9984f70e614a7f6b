"""Dense linear algebra."""

from opconform.backends.onnx.importing.calls import (
    OurCall,
    Row,
    as_indices,
    call,
)
from opconform.spec.dtypes import Array


def _gemm(
    a: Array, b: Array, c: Array | None = None, *, alpha: float, beta: float, transA: int, transB: int
) -> OurCall:
    return call("gemm", a, b, c=c, alpha=alpha, beta=beta, transA=bool(transA), transB=bool(transB))


def _grouped_matmul(x: Array, w: Array, indices: Array, bias: Array | None = None, *, transB: int) -> OurCall:
    return call("grouped_matmul", x, w, as_indices(indices), bias=bias, transB=bool(transB))


ROWS: dict[str, Row] = {
    "Det": lambda x: call("det", x),
    "Einsum": lambda *operands, equation: call("einsum", *operands, equation=equation),
    "Gemm": _gemm,
    "GroupedMatMul": _grouped_matmul,
}
