"""Dense linear algebra."""

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.protocol import Limit
from opconform.backends.torch.binding import NUMBERS, SCALAR_AXIS, TorchBinding
from opconform.spec.dtypes import DTYPES, FLOATS

NOT_A_MATRIX = Limit("trace takes one matrix", lambda call: call.inputs[0].ndim > 2)


def _addmm(
    a: Tensor,
    b: Tensor,
    *,
    c: Tensor | None = None,
    alpha: float = 1,
    beta: float = 1,
    transA: bool = False,
    transB: bool = False,
) -> Tensor:
    if c is None:
        c, beta = a.new_zeros(()), 0
    return torch.addmm(c, a.t() if transA else a, b.t() if transB else b, alpha=alpha, beta=beta)


def _matmul_and_add(
    a: Tensor,
    b: Tensor,
    *,
    c: Tensor | None = None,
    alpha: float = 1,
    beta: float = 1,
    transA: bool = False,
    transB: bool = False,
) -> Tensor:
    product = alpha * functional.linear(a.mT if transA and a.ndim > 1 else a, b if transB else b.t())
    return product if c is None else product + beta * (c if beta else c.nan_to_num())


def _grouped_matmul(
    x: Tensor, w: Tensor, indices: Tensor, *, bias: Tensor | None = None, transB: bool = False
) -> Tensor:
    y = torch.einsum("mk,msnk->msn" if transB else "mk,mskn->msn", x, w[indices])
    return y if bias is None else y + bias[indices]


def _cdist(a: Tensor, b: Tensor, *, p: float = 2) -> Tensor:
    # Past 25 rows it is documented to expand the square, which cancels.
    return torch.cdist(a, b, p, compute_mode="donot_use_mm_for_euclid_dist")


def _diagonal_sum(x: Tensor, *, offset: int = 0) -> Tensor:
    return torch.linalg.diagonal(x, offset=offset).sum(-1, dtype=x.dtype)


BINDINGS = [
    TorchBinding("gemm", "addmm", _addmm),
    TorchBinding("gemm", "linear, add", _matmul_and_add, checks_rules=False, options=("any_rank",)),
    # The gradient of indexing adds each row into a tensor of the input's dtype.
    TorchBinding(
        "grouped_matmul", "index, einsum", _grouped_matmul, checks_rules=False, narrow_sums=("gradient",)
    ),
    # An integer sum over one operand's own label is promoted to int64.
    TorchBinding(
        "einsum",
        "einsum",
        lambda *operands, equation: torch.einsum(equation, *operands),
        (*FLOATS, "int64"),
    ),
    TorchBinding(
        "tensordot",
        "tensordot",
        lambda a, b, a_axes, b_axes: torch.tensordot(a, b, (a_axes, b_axes)),
        NUMBERS,
    ),
    TorchBinding(
        "vecdot", "vecdot", lambda a, b, axis: torch.linalg.vecdot(a, b, dim=axis), limits=(SCALAR_AXIS,)
    ),
    TorchBinding("cdist", "cdist", _cdist, ("float32", "float64")),
    TorchBinding("det", "det", torch.linalg.det, ("float32", "float64")),
    TorchBinding(
        "diagonal", "diagonal", lambda x, *, offset=0: torch.linalg.diagonal(x, offset=offset), DTYPES
    ),
    TorchBinding("trace", "diagonal, sum", _diagonal_sum, NUMBERS),
    TorchBinding(
        "trace", "trace", lambda x: torch.trace(x), ("float32", "float64", "int64"), (NOT_A_MATRIX,)
    ),
]
