"""The losses on class labels."""

from opconform.backends.onnx.binding import OnnxBinding

BINDINGS = (
    OnnxBinding("nll_loss", "NegativeLogLikelihoodLoss", "reduction", body=("Neg", "ReduceMean")),
    OnnxBinding(
        "softmax_cross_entropy", "SoftmaxCrossEntropyLoss", "reduction", body=("LogSoftmax", "ReduceMean")
    ),
)
