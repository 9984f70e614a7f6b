"""Dense linear algebra."""

from opconform.backends.onnx.binding import OnnxBinding, single_precision

BINDINGS = (
    OnnxBinding(
        "gemm",
        "Gemm",
        "alpha beta transA transB",
        inputs=lambda a, b, c=None, **_: [a, b] if c is None else [a, b, c],
        static=True,
        limits=(single_precision("alpha"), single_precision("beta")),
    ),
    OnnxBinding("det", "Det"),
)
