"""The rows for convolutions and pools."""

import math
from functools import partial
from typing import Any

from opconform.backends.onnx.importing.calls import (
    OurCall,
    Row,
    call,
    ints,
    outside_if,
)
from opconform.spec.dtypes import Array, Shape
from opconform.spec.windows import covered_sizes, window_spans


def _steps(axes: int, strides: Shape | None, pads: Shape | None, dilations: Shape | None) -> dict[str, Shape]:
    outside_if(not 1 <= axes <= 3, "other than one to three spatial axes")
    ones = (1,) * axes
    return {"strides": strides or ones, "pads": pads or (0,) * 2 * axes, "dilations": dilations or ones}


def _shared_out(totals: list[int], auto_pad: str) -> Shape:
    less, more = [total // 2 for total in totals], [total - total // 2 for total in totals]
    return ints(less + more if auto_pad == "SAME_UPPER" else more + less)


def window(
    x: Array, kernel: Shape, strides: Any, pads: Any, dilations: Any, auto_pad: str
) -> dict[str, Shape]:
    """The strides, pads and dilations, with `auto_pad` written out."""
    steps = _steps(len(kernel), strides, pads, dilations)
    if auto_pad.startswith("SAME"):
        sizes = zip(x.shape[2:], window_spans(kernel, steps["dilations"]), steps["strides"], strict=True)
        totals = [max((math.ceil(n / stride) - 1) * stride + span - n, 0) for n, span, stride in sizes]
        steps["pads"] = _shared_out(totals, auto_pad)
    return steps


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
    steps = window(x, w.shape[2:], strides, pads, dilations, auto_pad)
    return call(f"conv{x.ndim - 2}d", x, w, bias=bias, groups=group, **steps)


def _conv_transpose(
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
    output_padding: Any,
    output_shape: Any,
) -> OurCall:
    axes, image = x.ndim - 2, x.shape[2:]
    steps, extra = _steps(axes, strides, pads, dilations), output_padding or (0,) * axes
    if not output_shape and auto_pad.startswith("SAME"):
        output_shape = [size * stride for size, stride in zip(image, steps["strides"], strict=True)]
    if output_shape:
        spans = window_spans(w.shape[2:], steps["dilations"])
        covered = covered_sizes(image, spans, steps["strides"], (0,) * 2 * axes)
        # An output that is larger than the kernels reach is extended at its end.
        extra = [
            max(more, wanted - size) for more, wanted, size in zip(extra, output_shape, covered, strict=True)
        ]
        totals = [
            size + more - wanted for more, wanted, size in zip(extra, output_shape, covered, strict=True)
        ]
        steps["pads"] = _shared_out(totals, auto_pad)
    return call(f"conv{axes}d_transpose", x, w, bias=bias, groups=group, output_padding=ints(extra), **steps)


def _pool(
    kind: str,
    x: Array,
    *,
    kernel_shape: Shape,
    strides: Any,
    pads: Any,
    dilations: Any,
    auto_pad: str,
    ceil_mode: int | None,
    count_include_pad: int | None,
    p: int | None,
    storage_order: int | None,
) -> OurCall:
    """`storage_order` bears only on MaxPool's second output."""
    steps = window(x, kernel_shape, strides, pads, dilations, auto_pad)
    own: dict[str, Any] = {"avg": {"count_include_pad": bool(count_include_pad)}, "lp": {"p": p}}
    op = f"{kind}_pool{x.ndim - 2}d"
    ours = call(op, x, kernel_shape=kernel_shape, ceil_mode=bool(ceil_mode), **steps, **own.get(kind, {}))
    return ours.following(ceil_mode_divisor="whole") if kind == "avg" else ours


def _max_unpool(
    x: Array,
    indices: Array,
    output_shape: Array | None = None,
    *,
    kernel_shape: Shape,
    strides: Any,
    pads: Any,
) -> OurCall:
    outside_if(x.ndim != 4, "other than two spatial axes")
    attrs = {"kernel_shape": kernel_shape, "strides": strides or (1, 1), "pads": pads or (0, 0, 0, 0)}
    if output_shape is not None:
        attrs["output_shape"] = ints(output_shape)
    return call("max_unpool2d", x, indices, **attrs)


def _col2im(x: Array, image: Array, block: Array, *, strides: Any, pads: Any, dilations: Any) -> OurCall:
    steps = _steps(len(image), strides, pads, dilations)
    return call("col2im", x, image_shape=ints(image), block_shape=ints(block), **steps)


ROWS: dict[str, Row] = {
    "AveragePool": partial(_pool, "avg"),
    "Col2Im": _col2im,
    "Conv": _conv,
    "ConvTranspose": _conv_transpose,
    "GlobalAveragePool": lambda x: call("global_avg_pool", x),
    "GlobalLpPool": lambda x, *, p: call("global_lp_pool", x, p=p),
    "GlobalMaxPool": lambda x: call("global_max_pool", x),
    "LpPool": partial(_pool, "lp"),
    "MaxPool": partial(_pool, "max"),
    "MaxUnpool": _max_unpool,
}
