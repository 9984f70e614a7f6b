"""Products of matrices."""

from functools import partial

from opconform.backends.ncnn.binding import FOUR_DIMS, NcnnBinding, plain
from opconform.backends.ncnn.network import Run, raw, tagged
from opconform.backends.ncnn.switches import FLOAT16
from opconform.spec.dtypes import Array

ALPHA_SCALES_C = {"Gemm's alpha scales c as well": "not given(c) or alpha == 1"}


def gemm(
    constant: str,
    run: Run,
    a: Array,
    b: Array,
    c: Array | None = None,
    alpha: float = 1,
    beta: float = 1,
    transA: bool = False,
    transB: bool = False,
) -> list[Array]:
    """`constant` names the operand that is a weight, which the layer packs as it loads."""
    rows, inner = a.shape[::-1] if transA else a.shape
    params = {0: float(alpha), 1: float(beta), 2: transA, 3: transB, 4: constant == "a", 5: constant == "b"}
    params |= {7: rows, 8: b.shape[0 if transB else 1], 9: inner}
    operands = {"a": a, "b": b} if c is None else {"a": a, "b": b, "c": c}
    weights = tagged(operands.pop(constant)) if constant else b""
    return run("Gemm", params, list(operands.values()), weights)


def inner_product(run: Run, a: Array, b: Array, c: Array | None = None, transB: bool = False) -> list[Array]:
    w = b if transB else b.T
    params = {0: len(w), 1: c is not None, 2: w.size}
    return run("InnerProduct", params, [a], tagged(w) + raw(c), batched=a.ndim == 3)


def einsum(run: Run, *operands: Array, equation: str) -> list[Array]:
    """The layer's letters are i, j, k and so on, with those of the result first."""
    terms, arrow, result = equation.replace(" ", "").partition("->")
    letters = terms.replace(",", "")
    if not arrow:
        result = "".join(sorted(letter for letter in letters if letters.count(letter) == 1))
    codes = {letter: ord("i") + i for i, letter in enumerate(dict.fromkeys(result + letters))}
    return run("Einsum", {0: [codes.get(each, ord(each)) for each in f"{terms}->{result}"]}, operands)


def diagonal(run: Run, x: Array, offset: int = 0) -> list[Array]:
    return run("Diag", {0: offset}, [x], batched=x.ndim == 3)


BINDINGS = (
    plain("matmul", "MatMul", only_if=FOUR_DIMS),
    NcnnBinding("gemm", "Gemm", partial(gemm, ""), ALPHA_SCALES_C),
    NcnnBinding("gemm", "Gemm:constantA", partial(gemm, "a"), ALPHA_SCALES_C),
    NcnnBinding("gemm", "Gemm:constantB", partial(gemm, "b"), ALPHA_SCALES_C),
    NcnnBinding(
        "gemm",
        "InnerProduct",
        inner_product,
        {
            "InnerProduct takes a vector, or a batch of matrices": "rank(a) <= 3",
            "there is one bias for each output": "not given(c) or shape(c) == [shape(b)[0 if transB else 1]]",
        },
        options=("any_rank",),
        further=(FLOAT16,),
    ),
    NcnnBinding(
        "einsum",
        "Einsum",
        einsum,
        {
            "Einsum has no ellipsis": "'...' not in equation",
            "each term of Einsum has 1 to 4 letters": "all(1 <= rank(each) <= 4 for each in [*operands, y])",
        },
    ),
    plain(
        "trace",
        "Einsum",
        {0: list(b"ii")},
        only_if={
            "Einsum takes the trace of one square matrix": "rank(x) == 2 and shape(x)[0] == shape(x)[1]"
        },
    ),
    NcnnBinding("diagonal", "Diag", diagonal, {"Diag takes a batch of matrices": "rank(x) <= 3"}),
)
