"""Convolutions and pools."""

from collections.abc import Iterator
from typing import Any

from opconform.backends.onnx.binding import OnnxBinding, int64
from opconform.spec.dtypes import Array, Shape

_WINDOW = "strides pads dilations group=groups"
_POOL = "kernel_shape strides pads dilations ceil_mode"
_WIDE = ("wide_window",)


def _with_bias(x: Array, w: Array, bias: Array | None = None, **_: Any) -> list[Array]:
    return [x, w] if bias is None else [x, w, bias]


def _unpooled(x: Array, indices: Array, output_shape: Shape | None = None, **_: Any) -> list[Array]:
    return [x, indices] if output_shape is None else [x, indices, int64(output_shape)]


def _of_rank(axes: int) -> Iterator[OnnxBinding]:
    yield OnnxBinding(f"conv{axes}d", "Conv", _WINDOW, inputs=_with_bias, static=True)
    yield OnnxBinding(
        f"conv{axes}d_transpose", "ConvTranspose", f"{_WINDOW} output_padding", inputs=_with_bias, static=True
    )
    yield OnnxBinding(f"max_pool{axes}d", "MaxPool", _POOL, static=True, options=_WIDE)
    yield OnnxBinding(
        f"avg_pool{axes}d", "AveragePool", f"{_POOL} count_include_pad", static=True, options=_WIDE
    )
    yield OnnxBinding(f"lp_pool{axes}d", "LpPool", f"{_POOL} p", options=_WIDE)


BINDINGS = (
    *(binding for axes in (1, 2, 3) for binding in _of_rank(axes)),
    OnnxBinding("global_avg_pool", "GlobalAveragePool", static=True),
    OnnxBinding("global_max_pool", "GlobalMaxPool", static=True),
    OnnxBinding("global_lp_pool", "GlobalLpPool", "p"),
    OnnxBinding("global_lp_pool", "GlobalLpPool", "p", opset=21),
    OnnxBinding("max_unpool2d", "MaxUnpool", "kernel_shape strides pads", inputs=_unpooled, variable="T1"),
    OnnxBinding(
        "col2im",
        "Col2Im",
        "strides pads dilations",
        inputs=lambda x, image_shape, block_shape, **_: [x, int64(image_shape), int64(block_shape)],
        options=("other_ranks",),
    ),
)
