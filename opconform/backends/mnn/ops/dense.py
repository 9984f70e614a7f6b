"""Dense linear algebra."""

from opconform.backends.mnn.binding import EVERY_INPUT, UNPACKED, MnnBinding
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Var
from opconform.backends.protocol import Limit

_BIAS_ROW = Limit(
    "the bias of MatMul has one element for each column",
    lambda call: "c" in call.given and call.inputs[2].shape != call.outputs[0].shape[-1:],
)


def _with_bias(a: Var, b: Var, *, c: Var = None, transA: bool = False, transB: bool = False) -> list[Var]:
    return load_op("MatMul", [a, b] if c is None else [a, b, c], transposeA=transA, transposeB=transB)


BINDINGS = (
    MnnBinding(
        "gemm",
        "expr.matmul",
        lambda a, b, *, transA=False, transB=False: F.matmul(a, b, transA, transB),
        layouts=UNPACKED,
        gradients=EVERY_INPUT,
        limits=(Limit("matmul takes a vector or a batch as b too", lambda call: call.broken == "ranks_fit"),),
    ),
    # MatMulGrad has no gradient for the bias.
    model("gemm", "MatMul", _with_bias, layouts=("NCHW",), gradients=slice(2), limits=(_BIAS_ROW,)),
    model("det", "Det", lambda x: load_op("Det", [x]), layouts=("NCHW",)),
)
