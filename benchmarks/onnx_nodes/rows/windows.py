"""The rows for convolutions and pools."""

import math
from typing import Any

from benchmarks.onnx_nodes.calls import OurCall, Row, call, ints, outside_if
from opconform.spec.dtypes import Array, Shape


def _window(x: Array, kernel: Shape, strides: Shape | None, pads: Shape | None, auto_pad: str) -> Any:
    outside_if(x.ndim != 4, "a 1-D or 3-D window")
    strides = strides or (1, 1)
    if auto_pad.startswith("SAME"):
        sizes = zip(x.shape[2:], kernel, strides, strict=True)
        totals = [max((math.ceil(n / stride) - 1) * stride + size - n, 0) for n, size, stride in sizes]
        less, more = [total // 2 for total in totals], [total - total // 2 for total in totals]
        pads = ints(less + more if auto_pad == "SAME_UPPER" else more + less)
    return {"strides": strides, "pads": pads or (0, 0, 0, 0)}


def _conv(
    x: Array,
    w: Array,
    bias: Array | None = None,
    *,
    kernel_shape: Any,
    strides: Any,
    pads: Any,
    dilations: Any,
    group: int,
    auto_pad: str,
) -> OurCall:
    outside_if(bias is not None, "a bias")
    dilations = dilations or (1,) * (x.ndim - 2)
    span = tuple((size - 1) * step + 1 for size, step in zip(w.shape[2:], dilations, strict=True))
    window = _window(x, span, strides, pads, auto_pad)
    return call("conv2d", x, w, dilations=dilations, groups=group, **window)


def _conv_transpose(
    *inputs: Array,
    kernel_shape: Any,
    strides: Any,
    pads: Any,
    dilations: Any,
    group: int,
    output_padding: Any,
) -> OurCall:
    window = {"kernel_shape": kernel_shape, "strides": strides, "pads": pads, "dilations": dilations}
    conv = _conv(*inputs, **window, group=group, auto_pad="NOTSET")
    return call("conv2d_transpose", *conv.inputs, **conv.attrs, output_padding=output_padding or (0, 0))


def _pool(
    x: Array, *, kernel_shape: Shape, strides: Any, pads: Any, auto_pad: str, count_include_pad: int | None
) -> OurCall:
    window = {"kernel_shape": kernel_shape, **_window(x, kernel_shape, strides, pads, auto_pad)}
    if count_include_pad is None:
        return call("max_pool2d", x, **window)
    return call("avg_pool2d", x, **window, count_include_pad=bool(count_include_pad))


ROWS: dict[str, Row] = {
    "AveragePool": _pool,
    "Conv": _conv,
    "ConvTranspose": _conv_transpose,
    "MaxPool": _pool,
}
