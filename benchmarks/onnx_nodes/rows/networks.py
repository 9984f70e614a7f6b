"""The rows for layers, losses and optimisers."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from benchmarks.onnx_nodes.calls import OurCall, Row, by_axis, call, ints, outside_if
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


def _layer_norm(x: Array, scale: Array, bias: Array | None = None, *, axis: int, epsilon: float) -> OurCall:
    return call("layer_norm", x, scale, 0 * scale if bias is None else bias, axis=axis, epsilon=epsilon)


def _lp_normalization(x: Array, *, axis: int, p: int) -> OurCall:
    outside_if(p != 2, "`p` other than 2")
    return call("l2_normalize", x, axis=axis)


def _resize(
    x: Array,
    roi: Any = None,
    scales: Any = None,
    sizes: Any = None,
    *,
    axes: Any,
    mode: str,
    coordinate_transformation_mode: str,
    nearest_mode: str,
) -> OurCall:
    coordinates = coordinate_transformation_mode
    outside_if(mode not in ("nearest", "linear"), f"the mode `{mode}`")
    outside_if(
        coordinates not in ("half_pixel", "align_corners", "asymmetric"), f"the coordinates `{coordinates}`"
    )
    if sizes is None:
        sizes = np.multiply(by_axis(x, axes, scales, [1] * x.ndim), x.shape)
        outside_if((sizes % 1).any(), "scales that give a fractional size")
    else:
        sizes = by_axis(x, axes, sizes, x.shape)
    outside_if(x.ndim != 4 or ints(sizes[:2]) != x.shape[:2], "axes other than an image's height and width")
    attrs = {"sizes": ints(sizes[2:]), "coordinate_transformation_mode": coordinates}
    if mode == "linear":
        return call("resize_bilinear", x, **attrs)
    return call("resize_nearest", x, **attrs, nearest_mode=nearest_mode)


def _loss(op: str, x: Array, labels: Array, weights: Array | None = None, *, reduction: str) -> OurCall:
    outside_if(weights is not None, "class weights")
    return call(op, x, labels.astype(np.int64), reduction=reduction)


def _decayed(tensors: Sequence[Array], count: int, norm_coefficient: float) -> list[Array]:
    """An optimiser's inputs, with ONNX's weight decay added to the gradient."""
    outside_if(len(tensors) != count, "several parameters in one step")
    param, grad, *state = tensors
    return [param, norm_coefficient * param + grad, *state]


def _momentum(
    lr: Array, step: Array, *tensors: Array, alpha: float, beta: float, mode: str, norm_coefficient: float
) -> OurCall:
    outside_if(step > 0 and beta != 1, "`beta`")
    inputs = _decayed(tensors, 3, norm_coefficient)
    return call("sgd_momentum_step", *inputs, lr=lr.item(), momentum=alpha, nesterov=mode == "nesterov")


def _adam(
    lr: Array,
    step: Array,
    *tensors: Array,
    alpha: float,
    beta: float,
    epsilon: float,
    norm_coefficient: float,
) -> OurCall:
    # ONNX's step 0 has no bias correction: it is our step 1, at a rate that undoes the correction.
    rate = lr.item() * (1 if step > 0 else (1 - alpha) / math.sqrt(1 - beta))
    attrs = {"lr": rate, "beta1": alpha, "beta2": beta, "epsilon": epsilon, "step": max(step.item(), 1)}
    inputs = _decayed(tensors, 4, norm_coefficient)
    return call("adam_step", *inputs, **attrs).following(adam_epsilon="uncorrected")


ROWS: dict[str, Row] = {
    "Adam": _adam,
    "AveragePool": _pool,
    "BatchNormalization": lambda *inputs, epsilon: call("batch_norm", *inputs, epsilon=epsilon),
    "Conv": _conv,
    "ConvTranspose": _conv_transpose,
    "LayerNormalization": _layer_norm,
    "LpNormalization": _lp_normalization,
    "MaxPool": _pool,
    "Momentum": _momentum,
    "NegativeLogLikelihoodLoss": partial(_loss, "nll_loss"),
    "Resize": _resize,
    "SoftmaxCrossEntropyLoss": partial(_loss, "softmax_cross_entropy"),
}
