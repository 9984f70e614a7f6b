"""Dense linear algebra."""

from opconform.backends.onnx.binding import OnnxBinding, single_precision
from opconform.backends.protocol import Call, Limit
from opconform.spec.equations import ELLIPSIS, letters, parsed


def _has_uneven_ellipses(call: Call) -> bool:
    if call.broken:
        return False
    pairs = zip(parsed(call.attrs["equation"]).inputs, call.inputs, strict=True)
    return len({x.ndim - len(letters(term)) for term, x in pairs if ELLIPSIS in term}) > 1


BINDINGS = (
    OnnxBinding(
        "gemm",
        "Gemm",
        "alpha beta transA transB",
        inputs=lambda a, b, c=None, **_: [a, b] if c is None else [a, b, c],
        static=True,
        limits=(single_precision("alpha"), single_precision("beta")),
    ),
    OnnxBinding(
        "einsum",
        "Einsum",
        "equation",
        limits=(Limit("every ellipsis must stand for the same number of axes", _has_uneven_ellipses),),
    ),
    OnnxBinding("det", "Det"),
)
