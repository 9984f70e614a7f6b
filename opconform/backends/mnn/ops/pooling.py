"""Pools."""

from functools import partial
from typing import Any

from opconform.backends.mnn.binding import (
    EVERY_INPUT,
    PACKED,
    MnnBinding,
)
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Ints, Var
from opconform.backends.protocol import Call, Limit

_EVERY_TIE = {"extreme_gradient": "all"}
_CLIPPED = {"ceil_mode_divisor": "clipped"}


def _pool(function: Any, x: Var, kernel_shape: Ints, strides: Ints, pads: Ints, **_: bool) -> Var:
    # Everything is (x, y). VALID rounds the output size down but takes no pads.
    return function(x, kernel_shape[::-1], strides[::-1], F.CAFFE if any(pads) else F.VALID, pads[:2][::-1])


def pool_fields(kernel_shape: Ints, strides: Ints, pads: Ints) -> dict[str, Any]:
    """A window as the fields of a Pool. A signal is one column."""
    return {
        "kernelY": kernel_shape[0],
        "kernelX": (*kernel_shape, 1)[1],
        "strideY": strides[0],
        "strideX": (*strides, 1)[1],
        "padY": pads[0],
        "padX": pads[1] if len(pads) > 2 else 0,
        "pads": pads,
    }


def _pooling(
    average: bool,
    x: Var,
    kernel_shape: Ints,
    strides: Ints,
    pads: Ints,
    count_include_pad: bool = False,
    ceil_mode: bool = False,
) -> list[Var]:
    """The op that MNN's converter writes for ONNX's MaxPool and AveragePool."""
    window = pool_fields(kernel_shape, strides, pads)
    return load_op("Pooling", [x], type=average, **window, ceilModel=ceil_mode, countType=count_include_pad)


def _pooling3d(average: bool, x: Var, kernel_shape: Ints, strides: Ints, pads: Ints, **_: bool) -> list[Var]:
    """The op that it writes for those with three spatial axes."""
    return load_op("Pooling3D", [x], type=average, kernels=kernel_shape, strides=strides, pads=pads[:3])


def _global_pooling(average: bool, x: Var) -> list[Var]:
    """The op that it writes for GlobalMaxPool and GlobalAveragePool, whatever the rank."""
    return load_op("Pooling3D", [x], type=average, isGlobal=True)


def _has_uneven_pads(call: Call) -> bool:
    pads = call.attrs["pads"]
    return bool(pads[: len(pads) // 2] != pads[len(pads) // 2 :])


def _needs_floor_with_pads(call: Call) -> bool:
    pads = call.attrs["pads"]
    axes = zip(
        call.inputs[0].shape[2:], call.attrs["kernel_shape"], call.attrs["strides"], pads, strict=False
    )
    return any(pads) and any(
        stride > 0 and (size + 2 * pad - kernel) % stride for size, kernel, stride, pad in axes
    )


_UNEVEN_PADS = Limit("both ends of an axis share one pad", _has_uneven_pads)
_NO_DIVISOR = Limit(
    "Pooling3D has no choice of divisor",
    lambda call: call.attrs["count_include_pad"] and any(call.attrs["pads"]),
)
_POOL_LIMITS = (
    _UNEVEN_PADS,
    Limit("with pads, the output size is rounded up, as in Caffe", _needs_floor_with_pads),
)
_COUNTS_PADS = Limit(
    "pads always count, as in Caffe",
    lambda call: any(call.attrs["pads"]) and not call.attrs["count_include_pad"],
)


BINDINGS = (
    MnnBinding(
        "max_pool2d",
        "expr.max_pool",
        partial(_pool, F.max_pool),
        conventions=_EVERY_TIE,
        image=True,
        gradients=EVERY_INPUT,
        limits=_POOL_LIMITS,
    ),
    MnnBinding(
        "avg_pool2d",
        "expr.avg_pool",
        partial(_pool, F.avg_pool),
        image=True,
        gradients=EVERY_INPUT,
        limits=(*_POOL_LIMITS, _COUNTS_PADS),
    ),
    model(
        "max_pool2d",
        "Pooling",
        partial(_pooling, False),
        conventions=_EVERY_TIE,
        layouts=PACKED,
        gradients=EVERY_INPUT,
        options=("wide_window",),
    ),
    model(
        "avg_pool2d",
        "Pooling",
        partial(_pooling, True),
        conventions=_CLIPPED,
        layouts=PACKED,
        gradients=EVERY_INPUT,
        options=("wide_window",),
    ),
    model("max_pool1d", "Pooling", partial(_pooling, False), layouts=PACKED),
    model("avg_pool1d", "Pooling", partial(_pooling, True), conventions=_CLIPPED, layouts=PACKED),
    model("max_pool3d", "Pooling3D", partial(_pooling3d, False), layouts=PACKED, limits=(_UNEVEN_PADS,)),
    model(
        "avg_pool3d",
        "Pooling3D",
        partial(_pooling3d, True),
        layouts=PACKED,
        limits=(_UNEVEN_PADS, _NO_DIVISOR),
    ),
    model("global_max_pool", "Pooling3D", partial(_global_pooling, False), layouts=PACKED),
    model("global_avg_pool", "Pooling3D", partial(_global_pooling, True), layouts=PACKED),
)
