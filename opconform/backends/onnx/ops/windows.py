"""Convolutions and pools."""

from opconform.backends.onnx.binding import OnnxBinding

_WINDOW = "strides pads dilations group=groups"


BINDINGS = (
    OnnxBinding("conv2d", "Conv", _WINDOW, static=True),
    OnnxBinding("conv2d_transpose", "ConvTranspose", f"{_WINDOW} output_padding", static=True),
    OnnxBinding("max_pool2d", "MaxPool", "kernel_shape strides pads", static=True),
    OnnxBinding("avg_pool2d", "AveragePool", "kernel_shape strides pads count_include_pad", static=True),
)
