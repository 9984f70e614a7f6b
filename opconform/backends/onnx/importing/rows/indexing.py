"""Gathers and scatters, padding, ops whose size depends on the data, and those that make a tensor."""

from functools import partial
from typing import Any

import numpy as np
from onnx import TensorProto, numpy_helper
from onnx.helper import tensor_dtype_to_np_dtype

from opconform.backends.onnx.importing.calls import (
    Constant,
    OurCall,
    Row,
    as_indices,
    by_axis,
    call,
    constant,
    in_dtype,
    ints,
)
from opconform.spec.dtypes import Array


def _arg(op: str, x: Array, *, axis: int, keepdims: int, select_last_index: int) -> OurCall:
    return call(op, x, axis=axis, keepdims=bool(keepdims), select_last_index=bool(select_last_index))


def _pad(x: Array, pads: Array, value: Array | None = None, axes: Any = None, *, mode: str) -> OurCall:
    begins, ends = (by_axis(x, axes, side, [0] * x.ndim) for side in np.split(pads, 2))
    # Adding 0 makes a number of a bool.
    constant_value = 0 if value is None or not value.size else value.item() + 0
    return call("pad", x, pads=ints(begins + ends), mode=mode, constant_value=constant_value)


def _center_crop_pad(x: Array, shape: Array, *, axes: Any) -> OurCall:
    changes = [wanted - size for wanted, size in zip(by_axis(x, axes, shape, x.shape), x.shape, strict=True)]
    # The end takes the odd one, whether it is cropped or padded.
    begins = [int(change / 2) for change in changes]
    return call("pad", x, pads=ints([*begins, *np.subtract(changes, begins)]))


def _scatter(x: Array, indices: Array, updates: Array, *, axis: int, reduction: str | None) -> OurCall:
    return call("scatter_elements", x, as_indices(indices), updates, axis=axis, reduction=reduction)


def _constant_of_shape(shape: Array, *, value: TensorProto | None) -> OurCall:
    fill_value = np.zeros((), np.float32) if value is None else numpy_helper.to_array(value).reshape(())
    return call("full", Constant(fill_value), shape=ints(shape))


def _eye_like(x: Array, *, k: int, dtype: int | None) -> OurCall:
    return call("eye", x if dtype is None else in_dtype(x, tensor_dtype_to_np_dtype(dtype).name), k=k)


ROWS: dict[str, Row] = {
    "ArgMax": partial(_arg, "argmax"),
    "ArgMin": partial(_arg, "argmin"),
    "CenterCropPad": _center_crop_pad,
    "Compress": lambda x, condition, *, axis: call("compress", x, condition, axis=axis),
    "ConstantOfShape": _constant_of_shape,
    "EyeLike": _eye_like,
    "Flatten": lambda x, *, axis: call("flatten", x, axis=axis),
    "GatherElements": lambda x, indices, *, axis: call("gather_elements", x, as_indices(indices), axis=axis),
    "GatherND": lambda x, indices, *, batch_dims: call(
        "gather_nd", x, as_indices(indices), batch_dims=batch_dims
    ),
    "NonZero": lambda x: call("nonzero", x),
    "Pad": _pad,
    "Range": lambda start, limit, delta: call("arange", start, limit, delta),
    "ReverseSequence": lambda x, lengths, *, batch_axis, time_axis: call(
        "reverse_sequence", x, lengths, batch_axis=batch_axis, time_axis=time_axis
    ),
    "Scatter": _scatter,
    "ScatterElements": _scatter,
    "ScatterND": lambda x, indices, updates, *, reduction: call(
        "scatter_nd", x, as_indices(indices), updates, reduction=reduction
    ),
    "Shape": lambda x, *, start, end: (constant(x.shape[start:end], np.int64),),
    "Size": lambda x: (constant(x.size, np.int64),),
    "Unique": lambda x, *, sorted, axis: call("unique", x, sorted=bool(sorted), axis=axis),
}
