"""The int8 kernels of a quantised model.

Such a model has the ops of a float one, and a scale and a zero point for each tensor. MNN picks an int8
kernel where an op's inputs and output all have them. Its API shows those tensors as the reals that their
levels stand for, so levels go in and out as reals.
"""

from collections.abc import Callable
from functools import partial
from math import prod
from typing import Any

import numpy as np

from opconform.backends.mnn.binding import MnnBinding
from opconform.backends.mnn.model_ops import Fields, load_op, model
from opconform.backends.mnn.ops.convolution import window_fields
from opconform.backends.mnn.ops.pooling import pool_fields
from opconform.backends.mnn.variables import F, Ints, Var, constant, elements
from opconform.backends.protocol import Call, Limit

# From the schema's BinaryOpOperation and PoolType, and its types of IDSTQuan.
_ADD, _MUL = 0, 2
_AVERAGE = 1
_PLAIN_INT8 = 4


def _quant_info(scale: Var, zero_point: Var) -> Fields:
    return {"scale": elements(scale)[0], "zero": elements(zero_point)[0]}


def _scalar(value: float) -> Var:
    return constant(np.array(value, np.float32))


def _reals(levels: Var, scale: Var, zero_point: Var) -> Var:
    info = _quant_info(scale, zero_point)
    steps = F.subtract(F.cast(levels, F.float), _scalar(info["zero"]))
    return load_op("BinaryOp", [steps, _scalar(info["scale"])], opType=_MUL, quantInfo=info)[0]


def _levels_of(name: str, inputs: list[Var], scale: Var, zero_point: Var, **parameters: Any) -> Var:
    """The kernel has rounded to a level already. This rounding only undoes the scale."""
    info = _quant_info(scale, zero_point)
    reals = load_op(name, inputs, quantInfo=info, **parameters)[0]
    steps = F.round(F.divide(reals, _scalar(info["scale"])))
    return F.cast(F.add(steps, _scalar(info["zero"])), F.int)


def _binary(operation: int, *inputs: Var) -> Var:
    a, b = _reals(*inputs[:3]), _reals(*inputs[3:6])
    return _levels_of("BinaryOp", [a, b], inputs[6], inputs[7], opType=operation)


def _softmax(x: Var, x_scale: Var, x_zero_point: Var, y_scale: Var, y_zero_point: Var, axis: int) -> Var:
    return _levels_of("Softmax", [_reals(x, x_scale, x_zero_point)], y_scale, y_zero_point, axis=axis)


def _average_pool(
    x: Var,
    x_scale: Var,
    x_zero_point: Var,
    y_scale: Var,
    y_zero_point: Var,
    kernel_shape: Ints,
    strides: Ints,
    pads: Ints,
    count_include_pad: bool,
) -> Var:
    fields = {**pool_fields(kernel_shape, strides, pads), "ceilModel": False, "countType": count_include_pad}
    return _levels_of(
        "Pooling", [_reals(x, x_scale, x_zero_point)], y_scale, y_zero_point, type=_AVERAGE, **fields
    )


def _stored_weights(w: Var, scales: Any, zero_points: Any) -> Fields:
    fields = {"buffer": elements(w), "type": _PLAIN_INT8, "quantScale": 1}
    if not zero_points.any():
        return {**fields, "alpha": scales.tolist()}
    # Each filter has the real that level 0 stands for, and its scale. A positive aMin leaves them as given.
    pairs = np.stack([-zero_points * scales, scales], axis=1)
    return {**fields, "alpha": pairs.ravel().tolist(), "readType": len(scales), "aMin": 1}


def _convolution(
    x: Var,
    x_scale: Var,
    x_zero_point: Var,
    w: Var,
    w_scale: Var,
    w_zero_point: Var,
    y_scale: Var,
    y_zero_point: Var,
    strides: Ints,
    pads: Ints,
    dilations: Ints,
    groups: int,
    bias: Var | None = None,
) -> Var:
    """As MNN's converter writes TensorFlow Lite's int8 convolutions, with the bias as reals."""
    outputs, inputs, *kernel = w.shape
    scales, zero_points = (np.broadcast_to(elements(each), outputs) for each in (w_scale, w_zero_point))
    offsets = np.zeros(outputs) if bias is None else elements(bias) * scales * elements(x_scale)[0]
    counts = {"group": groups, "inputCount": inputs * groups, "outputCount": outputs}
    return _levels_of(
        "ConvolutionDepthwise" if groups > 1 else "Convolution",
        [_reals(x, x_scale, x_zero_point)],
        y_scale,
        y_zero_point,
        common={**window_fields(kernel, strides, pads, dilations), **counts},
        bias=offsets.tolist(),
        quanParameter=_stored_weights(w, scales, zero_points),
    )


def _broadcasts_one_operand(call: Call) -> bool:
    sizes = [call.inputs[0].size, call.inputs[3].size]
    return 1 not in sizes and sizes.count(prod(call.outputs[0].shape)) == 1


def _requantises(call: Call) -> bool:
    x_scale, x_zero_point, y_scale, y_zero_point = (each.item() for each in call.inputs[1:])
    return (x_scale, x_zero_point) != (y_scale, y_zero_point)


def _is_grouped(call: Call) -> bool:
    groups = call.attrs["groups"]
    return groups > 1 and call.inputs[3].shape[:2] != (groups, 1)


def _layer(op: str, name: str, build: Callable[..., Var], **options: Any) -> MnnBinding:
    defaults = {"dtypes": ("int8",), "layouts": ("NCHW",), "operands": 1, "represents": {0: "int8"}}
    return model(op, name, build, **defaults | options)


_FLOAT_LOOP = Limit("broadcasting one operand is a loop, which runs in float", _broadcasts_one_operand)

_HALF_AWAY = {"rounding": "half_away"}
_BINARY: dict[str, Any] = {"limits": (_FLOAT_LOOP,), "conventions": _HALF_AWAY}

BINDINGS = (
    _layer("qlinear_add", "BinaryOp", partial(_binary, _ADD), **_BINARY),
    _layer("qlinear_multiply", "BinaryOp", partial(_binary, _MUL), **_BINARY),
    _layer(
        "qlinear_avg_pool2d",
        "Pooling",
        _average_pool,
        limits=(Limit("a pool that changes the scale or the zero point runs in float", _requantises),),
        conventions=_HALF_AWAY,
    ),
    _layer("qlinear_softmax", "Softmax", _softmax),
    _layer(
        "qlinear_conv",
        "Convolution",
        _convolution,
        dtypes=("int8+int8",),
        limits=(Limit("MNN's converter splits groups into separate ops", _is_grouped),),
    ),
)
